#include "apps/viewer/instruments.h"

#include <glm/geometric.hpp>

#include <cmath>

#include "apps/viewer/painting.h"
#include "apps/viewer/theme.h"
#include "navigation/camera_limits.h"
#include "navigation/pose.h"
#include "navigation/scale_bar.h"

namespace tellurion::viewer {
namespace {

// Lengths are in the display's points.
constexpr double kMargin = 12;
constexpr double kCompassRadius = 26;
constexpr double kLongestScaleBar = 150;
constexpr double kPlateHeight = 26;
constexpr double kPadding = 10;

constexpr QColor kNorth(239, 92, 80);

std::shared_ptr<const Image> compassImage(double heading, double pixelRatio) {
  const QSizeF size(2 * kCompassRadius, 2 * kCompassRadius);
  return painted(size, pixelRatio, [&](QPainter& painter, const QRectF& box) {
    painter.drawEllipse(box.adjusted(0.5, 0.5, -0.5, -0.5));
    painter.translate(box.center());
    painter.rotate(-heading);
    painter.setBrush(kNorth);
    painter.drawPolygon(QPolygonF({{0, -12}, {4.5, 1}, {-4.5, 1}}));
    painter.setBrush(theme::kText);
    painter.drawPolygon(QPolygonF({{0, 14}, {4.5, 1}, {-4.5, 1}}));

    // The N is drawn as a line, because small text blurs when it is turned.
    painter.setPen(QPen(theme::kText, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF({{-2.5, -15.5}, {-2.5, -22}, {2.5, -15.5}, {2.5, -22}}));
    painter.setPen(QPen(theme::kQuietText, 1.2));
    for (int quarter = 1; quarter < 4; ++quarter) {
      painter.rotate(90);
      painter.drawLine(QLineF(0, -18, 0, -22));
    }
  });
}

std::shared_ptr<const Image> scaleBarImage(const QString& label, double pixels, double pixelRatio) {
  const QSizeF size(pixels / pixelRatio + widthOf(label) + 3 * kPadding, kPlateHeight);
  return painted(size, pixelRatio, [&](QPainter& painter, const QRectF& box) {
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(theme::kText);
    painter.drawText(box.adjusted(0, 0, -kPadding, 0), Qt::AlignRight | Qt::AlignVCenter, label);

    // In whole pixels, to be sharp at any scale.
    painter.resetTransform();
    const auto whole = [&](double points) { return std::floor(points * pixelRatio); };
    const double line = whole(2);
    const QRectF bar(whole(kPadding), whole(9), pixels, whole(8));
    painter.fillRect(QRectF(bar.left(), bar.bottom() - line, pixels, line), theme::kText);
    painter.fillRect(QRectF(bar.left(), bar.top(), line, bar.height()), theme::kText);
    painter.fillRect(QRectF(bar.right() - line, bar.top(), line, bar.height()), theme::kText);
  });
}

std::shared_ptr<const Image> nameImage(const QString& name, double pixelRatio) {
  const QString text = QFontMetrics(plateFont()).elidedText(name, Qt::ElideRight, 160);
  const QSizeF size(std::max(widthOf(text) + 1.5 * kPadding, 2 * kCompassRadius), 22);
  return painted(size, pixelRatio, [&](QPainter& painter, const QRectF& box) {
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(theme::kText);
    painter.drawText(box, Qt::AlignCenter, text);
  });
}

// Looking down, a roll is most of the heading.
int headingShown(const Camera& camera) {
  if (camera.projection == Projection::kMap) return 0;
  const bool rolled = camera.roll != Degrees(0) && camera.pitch < Degrees(-45);
  return qRound(
      (rolled ? levelled(camera, camera.position, ecefFromView(camera)) : camera).heading.degrees);
}

// It does not spin, since that would take a timer and a frame for each turn.
std::shared_ptr<const Image> activityImage(const QString& activity, double pixelRatio) {
  const QString text = QFontMetrics(plateFont()).elidedText(activity + "…", Qt::ElideMiddle, 320);
  const QSizeF size(widthOf(text) + 4 * kPadding, kPlateHeight);
  return painted(size, pixelRatio, [&](QPainter& painter, const QRectF& box) {
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(QPen(theme::kAccent, 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawArc(QRectF(kPadding, 7, 12, 12), 90 * 16, -270 * 16);
    painter.setPen(theme::kText);
    painter.drawText(box.adjusted(3 * kPadding, 0, 0, 0), Qt::AlignVCenter, text);
  });
}

}  // namespace

std::vector<Overlay> Instruments::overlays(const Camera& camera, const Stage& stage,
                                           const QString& activity, double pixelRatio) {
  if (pixelRatio != pixelRatio_) *this = {};
  pixelRatio_ = pixelRatio;
  const auto refresh = [](Cached& cached, const QString& key, const auto& paint) {
    if (cached.key != key) cached = {key, paint()};
    return cached.image;
  };
  const int margin = qRound(kMargin * pixelRatio);

  const int heading = headingShown(camera);
  const auto compass = refresh(compass_, QString::number(heading),
                               [&] { return compassImage(heading, pixelRatio); });
  std::vector<Overlay> result{{compass, {stage.size.x - margin - compass->width, margin}}};
  compassCentre_ = glm::dvec2(result[0].topLeft) + compass->width / 2.0;
  if (!stage.body.isEarth() || isFar(camera, stage.body.ellipsoid)) {
    const QString name = QString::fromStdString(stage.body.name);
    const auto image = refresh(body_, name, [&] { return nameImage(name, pixelRatio); });
    result.push_back(
        {image, {stage.size.x - margin - image->width, margin * 3 / 2 + compass->height}});
  }

  if (const auto bar = scaleBarOf(camera, stage, kLongestScaleBar * pixelRatio)) {
    const QString label = QString::fromStdString(bar->label);
    const int pixels = qRound(bar->pixels);
    const auto image = refresh(scaleBar_, label + QString::number(pixels),
                               [&] { return scaleBarImage(label, pixels, pixelRatio); });
    result.push_back({image, {margin, stage.size.y - margin - image->height}});
  }
  if (!activity.isEmpty()) {
    result.push_back(
        {refresh(activity_, activity, [&] { return activityImage(activity, pixelRatio); }),
         {margin, margin}});
  }
  return result;
}

bool Instruments::onCompass(glm::dvec2 pixel) const {
  return glm::distance(pixel, compassCentre_) < kCompassRadius * pixelRatio_;
}

}  // namespace tellurion::viewer
