#include "apps/viewer/space/body_marker.h"

#include <QMouseEvent>
#include <glm/geometric.hpp>

#include <algorithm>

#include "apps/viewer/painting.h"
#include "apps/viewer/space/body_facts.h"
#include "apps/viewer/theme.h"
#include "engine/space_source.h"

namespace tellurion::viewer {
namespace {

// Lengths are in the display's points.
constexpr double kSlack = 12, kMargin = 12, kPadding = 10, kLine = 18, kScaleBarRoom = 34;
constexpr double kLargestRing = 48;
// Under a sky, a fainter body cannot have been what was meant.
constexpr double kFaintest = 6;

std::shared_ptr<const Image> ringImage(double radius, double pixelRatio) {
  return painted(QSizeF(2, 2) * (radius + 2), pixelRatio,
                 [&](QPainter& painter, const QRectF& box) {
                   painter.setBrush(Qt::NoBrush);
                   painter.setPen(QPen(theme::kAccent, 1.5));
                   painter.drawEllipse(box.center(), radius, radius);
                 });
}

// `lines` has the name and the kind, and then names and values in turn.
std::shared_ptr<const Image> cardImage(const QStringList& lines, double pixelRatio) {
  double names = 0, values = 0;
  for (qsizetype i = 2; i < lines.size(); i += 2) {
    names = std::max(names, widthOf(lines[i]));
    values = std::max(values, widthOf(lines[i + 1]));
  }
  const double width = std::min(
      std::max({names + kPadding + values, 1.15 * widthOf(lines[0]), widthOf(lines[1]), 150.0}),
      280.0);
  const double rows = static_cast<double>(lines.size()) / 2 + 1;
  const QSizeF size(width + 2 * kPadding, rows * kLine + 2 * kPadding);
  return painted(size, pixelRatio, [&](QPainter& painter, const QRectF& box) {
    painter.drawRoundedRect(box, 5, 5);
    QRectF row(kPadding, kPadding - 3, width, kLine);
    const auto write = [&](const QString& text, const QColor& colour, int alignment) {
      painter.setPen(colour);
      painter.drawText(row, alignment | Qt::AlignVCenter, text);
    };
    QFont bold = plateFont();
    bold.setBold(true);
    painter.setFont(bold);
    write(lines[0], theme::kText, Qt::AlignLeft);
    painter.setFont(plateFont());
    row.translate(0, kLine);
    write(lines[1], theme::kAccent, Qt::AlignLeft);
    row.translate(0, 5);
    for (qsizetype i = 2; i < lines.size(); i += 2) {
      row.translate(0, kLine);
      write(lines[i], theme::kQuietText, Qt::AlignLeft);
      write(lines[i + 1], theme::kText, Qt::AlignRight);
    }
  });
}

}  // namespace

BodyMarker::BodyMarker(MapView& map) : map_(map) {
  map.cards = [this] { return overlays(); };
  map.installEventFilter(this);
}

BodyMarker::~BodyMarker() {
  map_.cards = [] { return std::vector<Overlay>(); };
}

void BodyMarker::select(const std::string& name) {
  if (std::exchange(selected_, name) == name) return;
  map_.restyle();
  onSelect();
}

void BodyMarker::click(glm::dvec2 pixel) {
  select(bodyAt(pixel));
}

const SpaceView* BodyMarker::space() {
  const Navigator& navigator = map_.navigator();
  const View view = navigator.stage().view(navigator.camera());
  if (!hasHeavens(view, map_.picture())) return nullptr;
  space_ = spaceViewFor(map_.world(), view, map_.picture(), space_).value_or(nullptr);
  return space_.get();
}

std::string BodyMarker::bodyAt(glm::dvec2 pixel) {
  const Navigator& navigator = map_.navigator();
  const SpaceView* seen = space();
  if (!seen || (!navigator.far() && navigator.stage().pointAt(navigator.camera(), pixel)))
    return {};
  const auto& markers = map_.lastFrame().markers;
  if (!navigator.far() && markers && !markers->at(pixel).empty()) return {};
  const SeenBody* body = seen->bodyAt(navigator.stage().view(navigator.camera()), pixel,
                                      kSlack * map_.devicePixelRatio());
  if (!body || (body == seen->home && !navigator.far())) return {};
  return seen->aloft() < 0.5 && body->magnitude > kFaintest ? "" : body->body->name;
}

// Only a pointer that has moved chooses afresh, so that bodies which drift under it do not.
void BodyMarker::aimWheel(glm::dvec2 pixel) {
  const auto last = std::exchange(wheeled_, pixel);
  const Navigator& navigator = map_.navigator();
  const double slack = kSlack * map_.devicePixelRatio();
  if (!navigator.far() || navigator.following() ||
      (last && glm::distance(*last, pixel) < slack / 4))
    return;
  const auto own = navigator.stage().view(navigator.camera()).project(Ecef(0));
  if (own && glm::distance(*own, pixel) < slack) return;
  if (const std::string name = bodyAt(pixel); !name.empty()) map_.navigate().centreOn(name);
}

bool BodyMarker::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Wheel) {
    const auto& wheel = *static_cast<QWheelEvent*>(event);
    const glm::dvec2 pixel = map_.pixelAt(wheel.position());
    if (wheel.angleDelta().y() > 0) aimWheel(pixel);
    wheeled_ = pixel;
  } else if (event->type() == QEvent::KeyPress) {
    if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) select({});
  } else if (event->type() == QEvent::MouseButtonDblClick) {
    const auto& mouse = *static_cast<QMouseEvent*>(event);
    const glm::dvec2 pixel = map_.pixelAt(mouse.position());
    if (mouse.button() != Qt::LeftButton || map_.instruments().onCompass(pixel)) return false;
    const std::string name = bodyAt(pixel);
    if (name.empty()) return false;
    select(name);
    map_.navigate().flyToBody(name);
    return true;
  }
  return false;
}

std::vector<Overlay> BodyMarker::overlays() {
  const SpaceView* all = selected_.empty() ? nullptr : space();
  const SeenBody* seen = all ? all->find(selected_) : nullptr;
  // On its ground, the status bar says more.
  if (!seen || seen->metres < 1.5 * seen->radius()) return {};
  const double ratio = map_.devicePixelRatio();
  const auto refresh = [&](Cached& cached, const QString& key, const auto& paint) {
    const QString whole = key + QString::number(ratio);
    if (cached.key != whole) cached = {whole, paint()};
    return cached.image;
  };

  QStringList lines{QString::fromStdString(selected_),
                    QString::fromStdString(kindText(*seen->body))};
  for (const auto& [name, value] : factsOf(*seen, *all))
    lines << QString::fromStdString(name) << QString::fromStdString(value);
  const auto card = refresh(card_, lines.join('\n'), [&] { return cardImage(lines, ratio); });
  const View view = map_.navigator().stage().view(map_.navigator().camera());
  std::vector<Overlay> result{
      {card,
       {qRound(kMargin * ratio),
        view.size.y - qRound((kMargin + kScaleBarRoom) * ratio) - card->height}}};

  const auto pixel = view.project(seen->centre);
  const double radius = std::round(1.1 * radiusInPixels(*seen, view) / ratio) + 7;
  if (pixel && radius <= kLargestRing && !all->isHidden(*seen) &&
      QRectF(0, 0, view.size.x, view.size.y).contains(pixel->x, pixel->y)) {
    const auto ring =
        refresh(ring_, QString::number(radius), [&] { return ringImage(radius, ratio); });
    result.insert(
        result.begin(),
        {ring, {qRound(pixel->x - ring->width / 2.0), qRound(pixel->y - ring->height / 2.0)}});
  }
  return result;
}

}  // namespace tellurion::viewer
