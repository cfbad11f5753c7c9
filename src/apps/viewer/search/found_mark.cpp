#include "apps/viewer/search/found_mark.h"

#include <QPainterPath>

#include "apps/viewer/area_outline.h"
#include "apps/viewer/painting.h"
#include "apps/viewer/theme.h"

namespace tellurion::viewer {
namespace {

constexpr double kPlateHeight = 22, kPinHeight = 32, kHeadRadius = 9;
constexpr QColor kPin(234, 67, 53);

// Its point is the middle of its bottom edge.
std::shared_ptr<const Image> pinImage(const QString& name, double pixelRatio) {
  const QString text = QFontMetrics(plateFont()).elidedText(name, Qt::ElideRight, 260);
  const QSizeF size(std::max(widthOf(text) + 16, 24.0), kPlateHeight + kPinHeight);
  return painted(size, pixelRatio, [&](QPainter& painter, const QRectF& box) {
    const QRectF plate(0, 0, box.width(), kPlateHeight);
    painter.drawRoundedRect(plate, 5, 5);
    painter.setPen(theme::kText);
    painter.drawText(plate, Qt::AlignCenter, text);

    const QPointF point(box.center().x(), box.bottom() - 1.5), head = point - QPointF(0, 17);
    QPainterPath pin(point);
    pin.arcTo(QRectF(head - QPointF(kHeadRadius, kHeadRadius), QSizeF(2, 2) * kHeadRadius), -32,
              244);
    pin.closeSubpath();
    painter.setPen(QPen(Qt::white, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(kPin);
    painter.drawPath(pin);
    painter.setBrush(Qt::white);
    painter.drawEllipse(head, 2.5, 2.5);
  });
}

}  // namespace

FoundMark::FoundMark(MapView& map) : map_(map) {
  map.annotation = [this, other = map.annotation] {
    const Overlay first = other();
    return first.image ? first : overlay();
  };
}

void FoundMark::set(std::optional<Finding> finding) {
  if (finding || finding_) map_.restyle();
  finding_ = std::move(finding);
  image_ = nullptr;
}

Overlay FoundMark::overlay() {
  if (!finding_) return {};
  const Stage& stage = map_.navigator().stage();
  if (stage.away()) return {};
  const auto pixel = groundPixelOf(finding_->place, map_.navigator().camera(), stage);
  if (!pixel || !QRectF(0, 0, stage.size.x, stage.size.y).contains(pixel->x, pixel->y)) return {};
  if (!image_ || pixelRatio_ != map_.devicePixelRatio()) {
    pixelRatio_ = map_.devicePixelRatio();
    image_ = pinImage(QString::fromStdString(finding_->name), pixelRatio_);
  }
  return {image_, {qRound(pixel->x - image_->width / 2.0), qRound(pixel->y) - image_->height}};
}

}  // namespace tellurion::viewer
