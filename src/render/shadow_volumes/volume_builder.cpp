#include "render/shadow_volumes/volume_builder.h"

#include <limits>

#include "render/lamps/shadow_atlas.h"

namespace tellurion {
namespace {

constexpr float kNear = 0, kFar = 1;
// As in a map, the bulb round a lamp casts no shadow.
constexpr auto kBulbMetres = static_cast<float>(ShadowFace::kNearMetres);

}  // namespace

void VolumeBuilder::build(const assets::Model& model, const assets::Piece& piece,
                          const Adjacency& adjacency, std::span<const glm::mat4> pose,
                          const glm::mat3& axes, const glm::vec4& light, ShadowVolume& volume) {
  const std::vector<assets::ModelVertex>& vertices = model.meshes[piece.mesh].vertices;
  const glm::mat4x3 rigid(glm::mat4(axes) * pose[assets::poseIndexOf(model, piece)]);
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  points_.clear();
  for (const std::uint32_t index : adjacency.points) {
    const assets::ModelVertex& vertex = vertices[index];
    points_.push_back(piece.skin < 0 ? rigid * glm::vec4(vertex.position, 1)
                                     : axes * assets::posedPoint(model, piece, vertex, pose));
    low = glm::min(low, points_.back());
    high = glm::max(high, points_.back());
  }
  const glm::vec3 lamp(light);
  const float apart = glm::distance(lamp, glm::min(glm::max(lamp, low), high));
  const bool outside = light.w == 0 || apart > kBulbMetres;
  volume.clearance = std::max(kLeastClearance, apart);

  // A ray from outside leaves a closed mesh as often as it enters, so half of its triangles do.
  const int outward = glm::determinant(glm::mat3(rigid)) < 0 ? -1 : 1;
  volume.corners.clear();
  addCaps(adjacency, light, adjacency.closed && outside ? outward : 0, !outside, volume.corners);
  addSides(adjacency, outside, volume.corners);
}

// Each triangle, turned to face the light, has a volume of its own. Their sum is right for any
// mesh, and in it the sides that neighbours share cancel.
void VolumeBuilder::addCaps(const Adjacency& adjacency, const glm::vec4& light, int onlyFacing,
                            bool farToo, std::vector<glm::vec4>& corners) {
  const auto isInBulb = [&](const glm::vec3& point) {
    return glm::distance(point, glm::vec3(light)) < kBulbMetres;
  };
  windings_.assign(adjacency.edges.size(), 0);
  for (const Adjacency::Triangle& triangle : adjacency.triangles) {
    const glm::vec3 a = points_[triangle.points[0]];
    glm::vec3 b = points_[triangle.points[1]], c = points_[triangle.points[2]];
    if (farToo && isInBulb(a) && isInBulb(b) && isInBulb(c)) continue;
    const int facing =
        glm::dot(glm::cross(b - a, c - a), glm::vec3(light) - a * light.w) > 0 ? 1 : -1;
    if (facing == -onlyFacing) continue;
    for (std::size_t side = 0; side < 3; ++side) {
      windings_[triangle.edges[side]] += facing * senseOf(triangle, side);
    }
    if (facing < 0) std::swap(b, c);
    corners.insert(corners.end(), {{a, kNear}, {b, kNear}, {c, kNear}});
    if (farToo) corners.insert(corners.end(), {{a, kFar}, {c, kFar}, {b, kFar}});
  }
}

// Unless the caster surrounds the light, a fan over the outline closes the far end.
void VolumeBuilder::addSides(const Adjacency& adjacency, bool closeFarEnd,
                             std::vector<glm::vec4>& corners) const {
  for (std::size_t edge = 0; edge < windings_.size(); ++edge) {
    const int winding = windings_[edge];
    if (winding == 0) continue;
    const glm::vec3& a = points_[adjacency.edges[edge][winding > 0 ? 0 : 1]];
    const glm::vec3& b = points_[adjacency.edges[edge][winding > 0 ? 1 : 0]];
    for (int left = std::abs(winding); left > 0; --left) {
      corners.insert(corners.end(),
                     {{b, kNear}, {a, kNear}, {a, kFar}, {b, kNear}, {a, kFar}, {b, kFar}});
      if (closeFarEnd) corners.insert(corners.end(), {{points_[0], kFar}, {b, kFar}, {a, kFar}});
    }
  }
}

}  // namespace tellurion
