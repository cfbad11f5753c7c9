#include "render/shadow_volumes/volume_list.h"

#include <algorithm>

namespace tellurion {
namespace {

// With the error of the mesh that is drawn, it must stay within the lift in volume_depth.frag.
constexpr double kErrorPixels = 0.25;

std::uint32_t levelWithin(const assets::Mesh& mesh, double error) {
  const auto tooCoarse =
      std::find_if(mesh.levels.begin() + 1, mesh.levels.end(),
                   [&](const assets::Mesh::Level& level) { return !(level.error < error); });
  return static_cast<std::uint32_t>(tooCoarse - mesh.levels.begin() - 1);
}

double stretchOf(const glm::mat3& axes) {
  return std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
}

}  // namespace

bool VolumeList::begin(const scene::Stage& stage, const View& view) {
  stage_ = &stage;
  corners.clear();
  draws.clear();
  casters_.clear();
  cache_.use(stage);
  for (std::uint32_t index = 0; index < stage.nodes.size(); ++index) {
    const scene::PlacedNode& node = stage.nodes[index];
    if (node.shadow != scene::ShadowKind::kVolume) continue;
    if (node.model && node.shown && node.tint.a == 255) casters_.push_back(index);
  }
  eye_ = view.eye;
  pixelRadians_ = view.pixelMetres(1);
  sides_ = {glm::dvec3(1, 0, -view.low.x), glm::dvec3(-1, 0, view.high.x),
            glm::dvec3(0, 1, -view.low.y), glm::dvec3(0, -1, view.high.y)};
  for (glm::dvec3& side : sides_) side = view.ecefFromView * glm::normalize(side);
  return !casters_.empty();
}

void VolumeList::add(const VolumeLight& light) {
  for (const std::uint32_t index : casters_) addNode(light, index);
}

std::optional<double> VolumeList::pixelInShadow(const VolumeLight& light, const Ecef& centre,
                                                double radius) const {
  const glm::dvec3 place(light.place), fromEye = centre - eye_;
  const glm::dvec3 away = centre * light.place.w - place;
  for (const glm::dvec3& side : sides_) {
    const bool leadsIn = glm::dot(side, away) + radius * light.place.w > 0;
    if (glm::dot(side, fromEye) < -radius && !leadsIn) return std::nullopt;
  }
  if (light.place.w == 0) {
    const glm::dvec3 nearest = fromEye + away * std::max(-glm::dot(fromEye, away), 0.0);
    return pixelRadians_ * std::max(glm::length(nearest) - radius, 0.0);
  }
  const double clearance = std::max(glm::length(away) - radius, 0.0);
  if (clearance > light.rangeMetres) return std::nullopt;
  return pixelRadians_ * std::max(glm::distance(place, eye_) - light.rangeMetres, 0.0) * clearance /
         light.rangeMetres;
}

void VolumeList::addNode(const VolumeLight& light, std::uint32_t index) {
  const scene::PlacedNode& node = stage_->nodes[index];
  const assets::Model& model = *node.model;
  const double radius = model.bounds.radius * node.scale;
  const Ecef centre = node.ecefFromNode * glm::dvec4(model.bounds.centre, 1);
  const std::optional<double> pixel = pixelInShadow(light, centre, radius);
  if (!pixel || !(radius > kErrorPixels * *pixel)) return;

  const glm::vec4 place(glm::dvec3(light.place) - node.origin() * light.place.w, light.place.w);
  const std::size_t first = corners.size();
  auto clearance = static_cast<float>(light.rangeMetres);
  for (std::uint32_t number = 0; number < model.pieces.size(); ++number) {
    const assets::Piece& piece = model.pieces[number];
    const assets::Mesh& mesh = model.meshes[piece.mesh];
    if (model.materials[mesh.material].alpha == assets::Material::Alpha::kBlended) continue;
    const glm::mat4& matrix = stage_->poseOf(node)[assets::poseIndexOf(model, piece)];
    const double scale = stretchOf(glm::mat3(matrix)) * node.scale;
    const Ecef middle = node.ecefFromNode * glm::dvec4(matrix * glm::vec4(mesh.bounds.centre, 1));
    if (piece.skin < 0 && !pixelInShadow(light, middle, mesh.bounds.radius * scale)) continue;
    const ShadowVolume& volume = cache_.volumeOf(
        {light.source, index, number, levelWithin(mesh, kErrorPixels * *pixel / scale), place});
    corners.insert(corners.end(), volume.corners.begin(), volume.corners.end());
    clearance = std::min(clearance, volume.clearance);
  }
  if (corners.size() == first) return;
  const double stretch = light.place.w == 0
                             ? light.rangeMetres + glm::distance(centre, eye_) + radius
                             : light.rangeMetres / clearance;
  draws.push_back({static_cast<std::uint32_t>(first),
                   static_cast<std::uint32_t>(corners.size() - first), node.origin() - eye_, place,
                   static_cast<float>(stretch)});
}

}  // namespace tellurion
