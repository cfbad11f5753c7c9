#include "feeds/fence.h"

#include <glm/geometric.hpp>

#include <algorithm>

#include "base/text.h"
#include "geo/geodesic.h"
#include "scene/figures.h"
#include "scene/geometry/footprint.h"
#include "scene/paths.h"
#include "scene/picking.h"

namespace tellurion::feeds {
namespace {

using Form = scene::Ring::Form;

constexpr double kUsualMarginMetres = 20;
// The least there are in a degree of latitude, less what a dome's straight range can add.
constexpr double kMetresInDegree = 109'000;
// How far scene::boundsOf may fall short.
constexpr double kBoundsErrorMetres = 15;

Bounds grown(const Bounds& box, double metres) {
  const double degrees = metres / kMetresInDegree;
  const double south = std::max(box.south - degrees, -90.0);
  const double north = std::min(box.north + degrees, 90.0);
  const double wider = degrees / std::cos(std::max(-south, north) * kRadiansPerDegree);
  if (box.east - box.west + 2 * wider >= 360) return {-180, south, 180, north};
  return Bounds::between(box.west - wider, south, box.east + wider, north);
}

std::optional<double> numberOf(const scene::Item& item, std::string_view key) {
  const auto value = item.attributes.find(key);
  return value ? numberIn(value->text) : std::nullopt;
}

}  // namespace

double Levels::aboveEllipsoid(const scene::Position& position) const {
  const auto& [place, height] = position;
  if (height.datum == Datum::kEllipsoid) return height.metres;
  const double base = height.datum == Datum::kGround && ground ? ground(place).metres : 0;
  return geoid.toEllipsoid(MslHeight(base + height.metres), place).metres;
}

std::optional<Fence> Fence::of(const scene::ItemPtr& item) {
  const auto value = item->shape ? item->attributes.find("alert") : std::nullopt;
  if (!value) return std::nullopt;
  const std::string when = lowerCase(trimmed(value->text));
  Fence fence;
  fence.item = item;
  fence.onEntry = when == "entry" || when == "both";
  fence.onExit = when == "exit" || when == "both";
  if (!fence.onEntry && !fence.onExit) return std::nullopt;
  fence.margin_ =
      std::clamp(numberOf(*item, "alert_margin_m").value_or(kUsualMarginMetres), 0.0, 1e6);

  if (const auto* ring = item->as<scene::Ring>()) {
    fence.floor_ = ring->floor;
    fence.ceiling_ = ring->ceiling;
    if (ring->form == Form::kCylinder && !ring->ceiling)
      fence.ceiling_ = StatedHeight{ring->outerMetres, Datum::kGround};
  } else if (const auto* drawing = item->as<scene::Drawing>()) {
    fence.figure_.areas = scene::figureOf(*drawing).areas;
    if (fence.figure_.areas.empty()) return std::nullopt;
    fence.box_ = grown(scene::boundsOf({}, *item, {}), fence.margin_ + kBoundsErrorMetres);
    if (drawing->extruded && !item->clamped) {
      scene::forEachVertex(drawing->figure, [&](const scene::Position& vertex) {
        if (!fence.ceiling_ || vertex.height.metres > fence.ceiling_->metres)
          fence.ceiling_ = vertex.height;
      });
    }
  } else {
    return std::nullopt;
  }
  if (const auto metres = numberOf(*item, "alert_floor_m")) fence.floor_ = StatedHeight{*metres};
  if (const auto metres = numberOf(*item, "alert_ceiling_m"))
    fence.ceiling_ = StatedHeight{*metres};
  return fence;
}

Bounds Fence::bounds() const {
  const auto* ring = item->as<scene::Ring>();
  if (ring == nullptr) return box_;
  const double lat = centre.place.lat.degrees, lon = centre.place.lon.degrees;
  return grown(Bounds::between(lon, lat, lon, lat),
               std::max(ring->outerMetres, scene::Footprint(*ring).outer) + margin_);
}

bool Fence::holds(const scene::Position& position, bool wasInside, const Levels& levels) const {
  const double slack = wasInside ? margin_ : 0;
  const auto* ring = item->as<scene::Ring>();
  if (ring ? !ringHolds(*ring, position, slack, levels) : !figureHolds(position.place, slack))
    return false;
  if (!floor_ && !ceiling_) return true;
  const double height = levels.aboveEllipsoid(position);
  const auto levelOf = [&](StatedHeight limit) {
    const bool fromCentre = ring != nullptr && limit.datum == Datum::kGround;
    return levels.aboveEllipsoid({fromCentre ? centre.place : position.place, limit});
  };
  // Sea level slopes, so without this what stands on a floor at ground level would be under it.
  constexpr double kLeastSlack = 1;
  return (!floor_ || height >= levelOf(*floor_) - std::max(slack, kLeastSlack)) &&
         (!ceiling_ || height <= levelOf(*ceiling_) + slack);
}

std::optional<scene::Position> Fence::firstOn(const scene::Position& from,
                                              const scene::Position& to,
                                              const Levels& levels) const {
  constexpr double kStepMetres = 5, kMostSteps = 2000;
  const Bounds box = bounds();
  const glm::dvec2 half((box.east - box.west) / 2, (box.north - box.south) / 2);
  const glm::dvec2 start(from.place.lon.degrees, from.place.lat.degrees);
  const glm::dvec2 run(std::remainder(to.place.lon.degrees - start.x, 360),
                       to.place.lat.degrees - start.y);
  // Only the part of the way that is within the bounds is walked.
  const glm::dvec2 offset(std::remainder(start.x - box.west - half.x, 360),
                          start.y - box.south - half.y);
  double first = 0, last = 1;
  for (int axis = half.x < 90 ? 0 : 1; axis < 2; ++axis) {
    if (run[axis] == 0) continue;
    const double middle = -offset[axis] / run[axis], reach = half[axis] / std::abs(run[axis]);
    first = std::max(first, middle - reach);
    last = std::min(last, middle + reach);
  }
  if (first >= last) return std::nullopt;

  StatedHeight low = from.height, high = to.height;
  if (low.datum != high.datum) {
    low = {levels.aboveEllipsoid(from), Datum::kEllipsoid};
    high = {levels.aboveEllipsoid(to), Datum::kEllipsoid};
  }
  const double narrowing = std::cos(start.y * kRadiansPerDegree);
  const double metres =
      std::hypot(std::hypot(run.x * narrowing, run.y) * kMetresInDegree, high.metres - low.metres);
  const int steps = static_cast<int>(std::min((last - first) * metres / kStepMetres, kMostSteps));
  for (int step = 0; step < steps; ++step) {
    const double share = std::lerp(first, last, (step + 0.5) / steps);
    const glm::dvec2 at = start + run * share;
    const scene::Position position{latLon(at.y, std::remainder(at.x, 360)),
                                   {std::lerp(low.metres, high.metres, share), low.datum}};
    if (holds(position, false, levels)) return position;
  }
  return std::nullopt;
}

bool Fence::ringHolds(const scene::Ring& ring, const scene::Position& position, double slack,
                      const Levels& levels) const {
  const Course course = courseBetween(centre.place, position.place);
  const auto ecefOf = [&](const scene::Position& at) {
    return kWgs84.toEcef({at.place, EllipsoidHeight(levels.aboveEllipsoid(at))});
  };
  const double range =
      ring.form == Form::kDome ? glm::distance(ecefOf(centre), ecefOf(position)) : course.metres;
  if (range < ring.innerMetres - slack || range > ring.outerMetres + slack) return false;
  const double beyond =
      std::abs(std::remainder(course.bearing.degrees - ring.bearing.degrees, 360)) -
      ring.sweep.degrees / 2;
  return beyond <= 0 ||
         course.metres * std::sin(std::min(beyond, 90.0) * kRadiansPerDegree) <= slack;
}

bool Fence::figureHolds(LatLon place, double slack) const {
  bool held = scene::contains(figure_, place);
  if (held || slack == 0) return held;
  scene::forEachPath(figure_, [&](const scene::Path& path, bool closed) {
    held = held || scene::metresTo(path, closed, place) <= slack;
  });
  return held;
}

}  // namespace tellurion::feeds
