#include "apps/viewer/tools/node_view.h"

#include "engine/staged_surface.h"

namespace tellurion::viewer {
namespace {

constexpr double kReach = 10;     // Points.
constexpr double kFitting = 0.6;  // Metres that a lamp may be within its housing, and be picked.
constexpr double kRoomRoundPoint = 4;  // Metres, on zooming to what has no model.

bool isHidden(const MapView& map, const View& view, const Ecef& point, glm::dvec2 pixel) {
  const Ray ray = view.rayThrough(pixel);
  const auto cover = map.navigator().stage().surface->cast(ray);
  return cover &&
         glm::distance(ray.origin, cover->position) + kFitting < glm::distance(ray.origin, point);
}

}  // namespace

const scene::PlacedNode* placedOn(const MapView& map, scene::Id item) {
  const auto& stage = map.lastFrame().stage;
  return stage ? stage->find(item) : nullptr;
}

View viewNow(const MapView& map) {
  return map.navigator().stage().view(map.navigator().camera());
}

std::optional<scene::ModelHit> modelAt(const MapView& map, glm::dvec2 pixel,
                                       const scene::NodeTest& test) {
  const FrameReport& frame = map.lastFrame();
  if (!frame.stage) return std::nullopt;
  const Ray ray = viewNow(map).rayThrough(pixel);
  const auto ground = frame.surface->cast(ray);
  return castAt(*frame.stage, ray, ground ? glm::distance(ray.origin, ground->position) : INFINITY,
                test);
}

std::optional<NodeHit> nodeAt(const MapView& map, glm::dvec2 pixel) {
  const auto& stage = map.lastFrame().stage;
  if (!stage) return std::nullopt;
  const View view = viewNow(map);
  std::optional<NodeHit> nearest;
  double least = kReach * map.devicePixelRatio();
  for (const auto* indices : {&stage->lamps, &stage->emitters, &stage->sounds}) {
    for (const std::uint32_t index : *indices) {
      const scene::PlacedNode& node = stage->nodes[index];
      const auto shown = view.project(node.origin());
      if (node.model || node.locked || !node.shown || !shown) continue;
      const double distance = glm::distance(*shown, pixel);
      if (distance >= least || isHidden(map, view, node.origin(), *shown)) continue;
      least = distance;
      nearest = {&node, node.origin()};
    }
  }
  if (nearest) return nearest;
  const auto hit = modelAt(map, pixel, [](const scene::PlacedNode& node) { return !node.locked; });
  if (!hit) return std::nullopt;
  return NodeHit{hit->node, view.rayThrough(pixel).at(hit->metres)};
}

scene::Position standingOf(const MapView& map, const Ecef& point, const scene::PlacedNode& node) {
  const Stage& stage = map.navigator().stage();
  const StagedSurface site(map.lastFrame().surface, map.lastFrame().stage, stage.body,
                           stage.exaggeration);
  return {stage.body.ellipsoid.toGeodetic(point).place,
          {std::round(site.heightOf(point, node).metres * 1000) / 1000, Datum::kSeaLevel}};
}

std::optional<Gaze> gazeOnNodes(const MapView& map, std::span<const scene::Id> items) {
  std::vector<std::pair<Ecef, double>> spheres;
  for (const scene::Id id : items) {
    const scene::PlacedNode* node = placedOn(map, id);
    if (!node || node->item->shape) return std::nullopt;
    const assets::Sphere bounds = node->model ? node->model->bounds : assets::Sphere{};
    spheres.emplace_back(node->ecefFromNode * glm::dvec4(bounds.centre, 1),
                         bounds.radius > 0 ? bounds.radius * node->scale : kRoomRoundPoint);
  }
  if (spheres.empty()) return std::nullopt;
  Ecef low(INFINITY), high(-INFINITY);
  for (const auto& [centre, radius] : spheres) {
    low = glm::min(low, centre - radius);
    high = glm::max(high, centre + radius);
  }
  const Ecef middle = (low + high) / 2.0;
  double reach = 0;
  for (const auto& [centre, radius] : spheres)
    reach = std::max(reach, glm::distance(centre, middle) + radius);
  // Over such distances the map's own framing does better, as it follows the globe.
  constexpr double kWidestSite = 20e3;
  if (reach > kWidestSite) return std::nullopt;

  const Navigator& navigator = map.navigator();
  const glm::dvec2 size = navigator.stage().size;
  const double half =
      std::atan(std::tan(navigator.camera().fov.radians() / 2) * std::min(1.0, size.y / size.x));
  Gaze gaze = gazeOf(navigator.camera(), navigator.stage());
  gaze.target = navigator.stage().body.ellipsoid.toGeodetic(middle);
  gaze.range = 1.15 * reach / std::sin(half);
  gaze.pitch = std::clamp(gaze.pitch, Degrees(-35), Degrees(-15));
  return gaze;
}

}  // namespace tellurion::viewer
