#include "apps/viewer/area_outline.h"

#include <QPainterPath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "apps/viewer/painting.h"
#include "apps/viewer/theme.h"
#include "engine/area.h"

namespace tellurion::viewer {
namespace {

constexpr int kStepsPerSide = 16, kDeepestSplit = 14;
constexpr double kLongestStep = 8;  // In points.
constexpr double kHandleRadius = 4.5;
// Handles that are nearer than this to the centre's would crowd a small box.
constexpr double kHandleRoom = 22;
constexpr QColor kLine(255, 214, 64), kCasing(10, 12, 16, 170);

// Projects the ground along the box's sides, as finely as the picture needs.
class Tracer {
 public:
  struct Spot {
    glm::dvec2 degrees;  // Longitude, latitude.
    std::optional<glm::dvec2> pixel;
    double metres = 0;  // Along the ray through that pixel.
  };

  Tracer(const Camera& camera, const Stage& stage, double pixelRatio)
      : stage_(stage), view_(stage.view(camera)), step_(kLongestStep * pixelRatio) {}

  Spot spotAt(glm::dvec2 degrees) const {
    const LatLon place = latLon(degrees.y, std::remainder(degrees.x, 360));
    const EllipsoidHeight ground = view_.orthographic ? EllipsoidHeight() : stage_.groundAt(place);
    const Ecef point = stage_.body.ellipsoid.toEcef({place, ground});
    const auto pixel = view_.project(point);
    if (!pixel) return {degrees};
    const Ray ray = view_.rayThrough(*pixel);
    const double metres = glm::dot(point - ray.origin, ray.direction);
    const EllipsoidHeight core(std::min(ground.metres, 0.0) - 500);
    const bool farSide = stage_.body.ellipsoid.intersect(ray, core).value_or(metres) < metres;
    return {degrees, farSide ? std::nullopt : pixel, metres};
  }

  void trace(const Spot& from, const Spot& to, int depth = 0) {
    const bool both = from.pixel && to.pixel;
    const bool shows = both && inPicture(*from.pixel, *to.pixel);
    if (depth < kDeepestSplit &&
        (both ? shows && glm::distance(*from.pixel, *to.pixel) > step_ : from.pixel || to.pixel)) {
      const Spot middle = spotAt((from.degrees + to.degrees) / 2.0);
      trace(from, middle, depth + 1);
      trace(middle, to, depth + 1);
      return;
    }
    if (shows && !joined_) add(from, false);
    if (shows) add(to, true);
    joined_ = shows;
  }

  std::vector<AreaOutline::Point> line;

 private:
  bool inPicture(glm::dvec2 a, glm::dvec2 b) const {
    const glm::dvec2 low = glm::min(a, b), high = glm::max(a, b);
    return high.x >= 0 && high.y >= 0 && low.x <= view_.size.x && low.y <= view_.size.y;
  }

  void add(const Spot& spot, bool joined) {
    const Ray ray = view_.rayThrough(*spot.pixel);
    const auto hit =
        stage_.surface && !view_.orthographic ? stage_.surface->cast(ray) : std::nullopt;
    line.push_back({*spot.pixel, joined,
                    hit && glm::distance(hit->position, ray.origin) < 0.97 * spot.metres});
  }

  const Stage& stage_;
  View view_;
  double step_;
  bool joined_ = false;
};

void paintLine(QPainter& painter, const QPainterPath& seen, const QPainterPath& hidden) {
  const auto stroke = [&](const QPainterPath& path, QColor colour, double width) {
    painter.strokePath(path, QPen(colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  };
  painter.setOpacity(0.4);
  stroke(hidden, kLine, 1.5);
  painter.setOpacity(1);
  stroke(seen, kCasing, 4);
  stroke(seen, kLine, 2);
}

}  // namespace

std::optional<glm::dvec2> groundPixelOf(LatLon place, const Camera& camera, const Stage& stage) {
  return Tracer(camera, stage, 1).spotAt({place.lon.degrees, place.lat.degrees}).pixel;
}

AreaOutline outlineOf(const Bounds& area, const Camera& camera, const Stage& stage,
                      double pixelRatio) {
  Tracer tracer(camera, stage, pixelRatio);
  const glm::dvec2 low(area.west, area.south), high(area.east, area.north);
  const std::array<glm::dvec2, 5> corners{{low, {high.x, low.y}, high, {low.x, high.y}, low}};
  Tracer::Spot from = tracer.spotAt(low);
  for (int step = 0; step < 4 * kStepsPerSide; ++step) {
    const int side = step / kStepsPerSide;
    const double along = (step % kStepsPerSide + 1.0) / kStepsPerSide;
    const Tracer::Spot to = tracer.spotAt(glm::mix(corners.at(side), corners.at(side + 1), along));
    tracer.trace(std::exchange(from, to), to);
  }

  AreaOutline outline{.line = std::move(tracer.line),
                      .label = sidesText(area),
                      .pictureSize = stage.size,
                      .pixelRatio = pixelRatio};
  const auto centre = tracer.spotAt((low + high) / 2.0).pixel;
  bool crowded = false;
  for (int i = 0; i < std::ssize(outline.handles); ++i) {
    const auto pixel =
        tracer.spotAt(glm::mix(low, high, glm::dvec2(glm::ivec2(i % 3, i / 3)) / 2.0)).pixel;
    const bool near = i != kCentreHandle && pixel && centre &&
                      glm::distance(*pixel, *centre) < kHandleRoom * pixelRatio;
    crowded = crowded || near;
    if (!near || i % 2 == 0) outline.handles.at(i) = pixel;
  }
  if (crowded) outline.handles[kCentreHandle].reset();
  return outline;
}

Overlay paintOutline(const AreaOutline& outline) {
  if (outline.line.empty()) return {};
  const double ratio = outline.pixelRatio;
  const auto pointOf = [&](glm::dvec2 pixel) { return QPointF(pixel.x, pixel.y) / ratio; };
  QPainterPath seen, hidden;
  for (std::size_t i = 1; i < outline.line.size(); ++i) {
    const AreaOutline::Point &from = outline.line[i - 1], &to = outline.line[i];
    if (!to.joined) continue;
    QPainterPath& path = from.hidden && to.hidden ? hidden : seen;
    if (path.currentPosition() != pointOf(from.pixel)) path.moveTo(pointOf(from.pixel));
    path.lineTo(pointOf(to.pixel));
  }

  const QRectF picture({}, pointOf(outline.pictureSize));
  const QRectF around = seen.boundingRect() | hidden.boundingRect();
  const QString label = QString::fromStdString(outline.label);
  QRectF plate(0, 0, widthOf(label) + 16, 22);
  const double half = plate.width() / 2;
  plate.moveCenter(
      {std::max(half + 4, std::min((around & picture).center().x(), picture.width() - half - 4)),
       std::max(around.top() - 22, 16.0)});
  QRectF used = around | plate;
  if (const auto& centre = outline.handles[kCentreHandle])
    used |= QRectF(pointOf(*centre), QSizeF(1, 1));
  used = used.adjusted(-10, -10, 10, 10) & picture;
  const QRect pixels = QRectF(used.topLeft() * ratio, used.size() * ratio).toAlignedRect();
  if (pixels.isEmpty()) return {};

  const auto paint = [&](QPainter& painter, const QRectF&) {
    painter.translate(-QPointF(pixels.topLeft()) / ratio);
    paintLine(painter, seen, hidden);
    painter.drawRoundedRect(plate, 5, 5);
    painter.setPen(theme::kText);
    painter.drawText(plate, Qt::AlignCenter, label);
    painter.setPen(QPen(kCasing, 1.5));
    for (int i = 0; i < std::ssize(outline.handles); ++i) {
      painter.setBrush(i == kCentreHandle ? kLine : Qt::white);
      if (const auto& at = outline.handles.at(i))
        painter.drawEllipse(pointOf(*at), kHandleRadius, kHandleRadius);
    }
  };
  return {painted(QSizeF(pixels.size()) / ratio, ratio, paint), {pixels.x(), pixels.y()}};
}

}  // namespace tellurion::viewer
