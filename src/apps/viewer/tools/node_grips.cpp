#include "apps/viewer/tools/node_grips.h"

#include <numbers>

#include "apps/viewer/tools/node_view.h"
#include "scene/node_edits.h"

namespace tellurion::viewer {
namespace {

constexpr double kRingRadius = 58, kRaiserLength = 76, kReach = 8;  // Points.
constexpr int kRingPoints = 72;
// Seen more nearly from above than this, up is taken as up the screen.
constexpr double kLeastForeshortening = 0.3;

}  // namespace

scene::Frame carrierOf(const scene::Stage& stage, const scene::PlacedNode& node) {
  if (const scene::PlacedNode* parent = stage.find(node.node().parent))
    return carrierFrame(stage, *parent, node.node().socket);
  scene::Frame level(
      ecefFromLocal(stage.scene->settings.home.ellipsoid.toGeodetic(node.origin()).place));
  level[3] = node.origin();
  return level;
}

std::optional<NodeGrips> NodeGrips::of(const Canvas& canvas) {
  const scene::IdSet& selection = *canvas.plan().selection();
  const scene::PlacedNode* node =
      selection.size() == 1 ? placedOn(canvas.map(), *selection.begin()) : nullptr;
  if (!node || node->locked || !node->shown || node->item->shape) return std::nullopt;
  const View view = viewNow(canvas.map());
  const Ecef origin = node->origin();
  glm::dmat3 axes(carrierOf(*canvas.map().lastFrame().stage, *node));
  const auto middle = view.project(origin);
  if (!middle || !std::isnormal(glm::determinant(axes))) return std::nullopt;
  for (int axis = 0; axis < 3; ++axis) axes[axis] = glm::normalize(axes[axis]);

  const double pixel = view.pixelMetres(glm::dot(origin - view.eye, view.ecefFromView[2]));
  glm::dvec2 up = view.project(origin + axes[2] * pixel).value_or(*middle) - *middle;
  if (glm::length(up) < kLeastForeshortening) up = {0, -1};
  NodeGrips grips{.origin = origin,
                  .axes = axes,
                  .middle = *middle,
                  .raiser = *middle + glm::normalize(up) * canvas.pixels(kRaiserLength),
                  .metresPerPixel = pixel / glm::length(up),
                  .reach = canvas.pixels(kReach)};
  const double radius = canvas.pixels(kRingRadius);
  if (node->model) grips.scaler = *middle + glm::dvec2(0.9, -0.9) * radius;
  const auto& lamp = node->node().lamp;
  const bool turns = node->model != nullptr || (lamp && lamp->kind != scene::Lamp::Kind::kOmni);
  for (int i = 0; turns && i <= kRingPoints; ++i) {
    const double angle = 2 * std::numbers::pi * i / kRingPoints;
    const glm::dvec3 out = axes * glm::dvec3(std::cos(angle), std::sin(angle), 0);
    grips.ring.push_back(view.project(origin + out * radius * pixel).value_or(*middle));
  }
  return grips;
}

std::optional<NodeGrips::Kind> NodeGrips::at(glm::dvec2 pixel) const {
  const auto near = [&](glm::dvec2 point) { return glm::distance(point, pixel) <= reach; };
  if (near(middle)) return Kind::kMove;
  if (near(raiser)) return Kind::kRaise;
  if (scaler && near(*scaler)) return Kind::kScale;
  if (std::ranges::any_of(ring, near)) return Kind::kTurn;
  return std::nullopt;
}

}  // namespace tellurion::viewer
