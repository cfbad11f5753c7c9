#include "terrain/ground_index.h"

namespace tellurion {
namespace {

// The ground's triangles stray by a pixel, and a symbol that stands just behind a crest shows.
constexpr double kSlackPixels = 3;

struct OnFace {
  Face face;
  glm::dvec2 uv;
};

// As uvInTile for the face's root, without the detour through degrees.
// atan2 to 1e-15, in a third of the time: a table, and Gregory's series for the angle that is left.
double angleOf(double y, double x) {
  constexpr int kSteps = 32;
  static const auto kAngles = [] {
    std::array<double, kSteps + 1> angles{};
    for (int i = 0; i <= kSteps; ++i) angles[i] = std::atan(static_cast<double>(i) / kSteps);
    return angles;
  }();
  const double small = std::min(std::abs(x), std::abs(y));
  const double large = std::max(std::abs(x), std::abs(y));
  const double tangent = small / large;
  if (!(tangent <= 1)) return std::atan2(y, x);
  const int step = (static_cast<int>(tangent * 2 * kSteps) + 1) / 2;
  const double known = static_cast<double>(step) / kSteps;
  const double rest = (tangent - known) / (1 + tangent * known), square = rest * rest;
  double angle =
      kAngles[step] + rest * (1 - square * (1. / 3 - square * (1. / 5 - square * (1. / 7))));
  if (std::abs(y) > std::abs(x)) angle = std::numbers::pi / 2 - angle;
  return std::copysign(x < 0 ? std::numbers::pi - angle : angle, y);
}

OnFace onFace(const glm::dvec3& up) {
  static const double kLimit = std::sin(kMercatorLimit.radians());
  constexpr double kTurn = 2 * std::numbers::pi;
  if (std::abs(up.z) <= kLimit) {
    return {Face::kMercator,
            {0.5 + angleOf(up.y, up.x) * (1 / kTurn),
             0.5 - std::log((1 + up.z) / (1 - up.z)) * (0.5 / kTurn)}};
  }
  const Face cap = up.z > 0 ? Face::kNorthCap : Face::kSouthCap;
  return {cap, uvInTile({.face = cap}, placeWithNormal(up))};
}

struct Elevated {
  glm::dvec3 up;
  double height;
};

// One step towards the normal through a point: good to centimetres at the heights of any ground.
Elevated elevationOf(const Ecef& point, const Ellipsoid& ellipsoid) {
  const double squared = ellipsoid.flattening * (2 - ellipsoid.flattening);
  const double distance = glm::length(point);
  const double sine = point.z / distance;
  const double radius = ellipsoid.equatorialRadius * (1 - ellipsoid.flattening * sine * sine);
  const glm::dvec3 up =
      glm::normalize(glm::dvec3(point.x, point.y, point.z / (1 - squared * radius / distance)));
  return {up, glm::dot(point - ellipsoid.pointWithNormal(up), up)};
}

// Whether the segment stays outside a sphere round the body's centre.
bool staysOutside(const Ecef& from, const Ecef& to, double radius) {
  const glm::dvec3 run = to - from;
  const Ecef nearest = from + run * glm::clamp(-glm::dot(from, run) / glm::dot(run, run), 0.0, 1.0);
  return glm::dot(nearest, nearest) > radius * radius;
}

}  // namespace

GroundIndex::GroundIndex(const Snapshot& snapshot)
    : snapshot_(snapshot), nodes_(kRootTiles.size()) {
  tiles_.reserve(snapshot.tiles().size());
  for (const DrawnTile& tile : snapshot.tiles()) {
    auto node = static_cast<std::size_t>(tile.key.face);
    for (std::uint32_t level = 1; level <= tile.key.level; ++level) {
      const std::uint32_t quadrant = tile.key.ancestorAt(level).quadrant();
      if (nodes_[node].children[quadrant] == 0) {
        nodes_[node].children[quadrant] = static_cast<std::int32_t>(nodes_.size());
        nodes_.emplace_back();
      }
      node = nodes_[node].children[quadrant];
    }
    nodes_[node].tile = static_cast<std::int32_t>(tiles_.size());
    const HeightTile& heights = *tile.shape->heights;
    tiles_.push_back({tile.shape.get(), rectangleIn(heights.key(), tile.key)});

    const HeightRange range = heights.rangeOver(heights.key());
    lowest_ = std::min(lowest_, range.low * snapshot.exaggeration() + heights.seaLevelRange().low);
    highest_ =
        std::max(highest_, range.high * snapshot.exaggeration() + heights.seaLevelRange().high);
  }
}

std::optional<GroundIndex::Sample> GroundIndex::sample(const glm::dvec3& up) const {
  constexpr int kBits = 31;
  constexpr double kSide = 1U << kBits;
  const auto [face, onRoot] = onFace(up);
  const glm::dvec2 scaled = glm::clamp(onRoot * kSide, 0.0, kSide - 0.5);
  const glm::uvec2 bits(scaled);

  const Node* node = &nodes_[static_cast<std::size_t>(face)];
  int below = kBits;
  while (node->tile < 0) {
    --below;
    const std::int32_t child = node->children[(bits.x >> below & 1) + 2 * (bits.y >> below & 1)];
    if (child == 0) return std::nullopt;
    node = &nodes_[child];
  }
  const auto shift = static_cast<std::uint32_t>(below);
  const glm::dvec2 uv = (scaled - glm::dvec2(bits >> shift << shift)) / double(1U << shift);
  const auto& [shape, part] = tiles_[node->tile];
  return Sample{shape->heights->heightAt(part.offset + uv * part.scale),
                shape->mesh->seaLevels.at(uv)};
}

Ecef GroundIndex::placeOver(const glm::dvec3& up, StatedHeight height, Sample ground) const {
  double aboveSea = height.metres;
  if (height.datum == Datum::kGround) aboveSea += ground.height;
  if (height.datum == Datum::kEllipsoid) aboveSea -= ground.seaLevel;
  return snapshot_.body().ellipsoid.pointWithNormal(up) +
         up * (ground.seaLevel + aboveSea * snapshot_.exaggeration());
}

std::optional<Ecef> GroundIndex::place(const glm::dvec3& up, StatedHeight height) const {
  if (height.datum == Datum::kEllipsoid && snapshot_.exaggeration() == 1)
    return placeOver(up, height, {0, 0});
  if (const auto ground = sample(up)) return placeOver(up, height, *ground);
  if (height.datum == Datum::kGround && !snapshot_.view().mercator) return std::nullopt;
  return placeOver(up, height, {0, snapshot_.body().geoid.seaLevel(placeWithNormal(up)).metres});
}

Ecef GroundIndex::placeAnywhere(LatLon spot, StatedHeight height) const {
  const glm::dvec3 up = upAt(spot);
  if (const auto placed = place(up, height)) return *placed;
  return snapshot_.body().ellipsoid.pointWithNormal(up) +
         up * (snapshot_.groundAt(spot).metres + height.metres * snapshot_.exaggeration());
}

bool GroundIndex::isBeyondHorizon(const Ecef& point, const glm::dvec3& up) const {
  const View& view = snapshot_.view();
  if (view.mercator) return false;
  if (view.orthographic) return glm::dot(up, view.ecefFromView[2]) > 0;
  if (glm::dot(up, view.eye - point) >= 0) return false;
  if (staysOutside(view.eye, point, snapshot_.body().ellipsoid.equatorialRadius)) return false;
  const double length = glm::distance(view.eye, point);
  return snapshot_.body()
             .ellipsoid
             .intersect({view.eye, (point - view.eye) / length}, EllipsoidHeight(lowest_ - 100))
             .value_or(length) < length;
}

bool GroundIndex::hides(const Ecef& point) const {
  const View& view = snapshot_.view();
  const Ellipsoid& ellipsoid = snapshot_.body().ellipsoid;
  // As it does for most satellites.
  if (!view.orthographic && staysOutside(view.eye, point, ellipsoid.equatorialRadius + highest_))
    return false;
  const Elevated start = elevationOf(point, ellipsoid);
  if (isBeyondHorizon(point, start.up)) return true;
  if (view.orthographic) return false;

  const auto clearanceOf = [&](const Elevated& at) -> std::optional<double> {
    if (at.height > highest_ + 100) return at.height - highest_;
    const auto ground = sample(at.up);
    if (!ground) return std::nullopt;
    return at.height - ground->seaLevel - ground->height * snapshot_.exaggeration();
  };
  const double buried = std::max(0.0, -clearanceOf(start).value_or(0));
  const Ecef lifted =
      point + start.up * (buried + kSlackPixels * view.pixelMetres(glm::distance(view.eye, point)));
  const double length = glm::distance(view.eye, lifted);
  const Ray toEye{lifted, (view.eye - lifted) / length};

  // Ground is seldom steeper than 45°, so a step as long as the clearance jumps little of it.
  for (double gone = 0; gone < length - kEyeClearanceMetres;) {
    const Elevated at = elevationOf(toEye.at(gone), ellipsoid);
    if (at.height > highest_ && glm::dot(at.up, toEye.direction) > 0) return false;
    const double pixel = view.pixelMetres(length - gone);
    const std::optional<double> clearance = clearanceOf(at);
    if (clearance && *clearance < -pixel) return true;
    gone += std::max({clearance.value_or(0.1 * (length - gone)), kSlackPixels * pixel,
                      0.02 * std::min(gone, length - gone)});
  }
  return false;
}

}  // namespace tellurion
