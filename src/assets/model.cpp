#include "assets/model.h"

#include <algorithm>
#include <limits>

#include "assets/placement.h"

namespace tellurion::assets {
namespace {

glm::quat rotationOf(const glm::vec4& value) {
  return {value.w, value.x, value.y, value.z};
}

void drive(const Clip::Curve& curve, float seconds, Placement& placement) {
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(curve.seconds, seconds) -
                                             curve.seconds.begin());
  const std::size_t from = next == 0 ? 0 : next - 1;
  const std::size_t to = std::min(next, curve.seconds.size() - 1);
  const float share =
      from == to ? 0 : (seconds - curve.seconds[from]) / (curve.seconds[to] - curve.seconds[from]);
  const glm::vec4& a = curve.values[from];
  const glm::vec4& b = curve.values[to];
  using enum Clip::Curve::Drives;
  if (curve.drives == kRotation) {
    placement.rotation = glm::normalize(glm::slerp(rotationOf(a), rotationOf(b), share));
  } else {
    (curve.drives == kScale ? placement.scale : placement.translation) = glm::mix(a, b, share);
  }
}

// Round the middle of their box. `forEach` gives its argument each point and how far it reaches.
template <class ForEach>
Sphere sphereAround(const ForEach& forEach) {
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  forEach([&](const glm::vec3& point, float reach) {
    low = glm::min(low, point - reach);
    high = glm::max(high, point + reach);
  });
  Sphere sphere{(low + high) / 2.0F};
  forEach([&](const glm::vec3& point, float reach) {
    sphere.radius = std::max(sphere.radius, glm::distance(point, sphere.centre) + reach);
  });
  return sphere;
}

}  // namespace

glm::mat4 matrixOf(const Placement& placement) {
  glm::mat4 matrix = glm::mat4_cast(placement.rotation);
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= placement.scale[axis];
  matrix[3] = {placement.translation, 1};
  return matrix;
}

void poseAt(const Model& model, const Clip* clip, double seconds, std::span<glm::mat4> pose) {
  // Kept, so that a crowd is posed without allocating.
  thread_local std::vector<Placement> placements;
  placements.clear();
  for (const Part& part : model.parts) placements.push_back(part.rest);
  if (clip) {
    for (const Clip::Curve& curve : clip->curves) {
      drive(curve, static_cast<float>(seconds), placements[curve.part]);
    }
  }
  std::size_t next = 0;
  for (const Part& part : model.parts) {
    const glm::mat4 own = matrixOf(placements[next]);
    pose[next++] = part.parent < 0 ? own : pose[part.parent] * own;
  }
  for (const Skin& skin : model.skins) {
    for (const Skin::Joint& joint : skin.joints) {
      pose[next++] = pose[joint.part] * joint.partFromMesh;
    }
  }
}

std::uint32_t poseIndexOf(const Model& model, const Piece& piece) {
  if (piece.skin < 0) return piece.part;
  std::size_t index = model.parts.size();
  for (int skin = 0; skin < piece.skin; ++skin) index += model.skins[skin].joints.size();
  return static_cast<std::uint32_t>(index);
}

glm::vec3 posedPoint(const Model& model, const Piece& piece, const ModelVertex& vertex,
                     std::span<const glm::mat4> pose) {
  const glm::vec4 point(vertex.position, 1);
  pose = pose.subspan(poseIndexOf(model, piece));
  if (piece.skin < 0) return pose[0] * point;
  glm::vec4 sum(0);
  for (int i = 0; i < 4; ++i) {
    sum += pose[vertex.joints[i]] * point * (static_cast<float>(vertex.weights[i]) / 65535);
  }
  return sum;
}

Model withBounds(Model model) {
  for (Mesh& mesh : model.meshes) {
    mesh.bounds = sphereAround([&](const auto& take) {
      for (const ModelVertex& vertex : mesh.vertices) take(vertex.position, 0.0F);
    });
  }
  std::size_t matrices = model.parts.size();
  for (const Skin& skin : model.skins) matrices += skin.joints.size();
  model.restPose.resize(matrices);
  poseAt(model, nullptr, 0, model.restPose);

  constexpr int kMoments = 24;
  constexpr float kBetweenMoments = 1.1F;
  std::vector<glm::mat4> pose(matrices);
  model.bounds = sphereAround([&](const auto& take) {
    for (const Piece& piece : model.pieces) {
      for (const ModelVertex& vertex : model.meshes[piece.mesh].vertices) {
        take(posedPoint(model, piece, vertex, model.restPose), 0.0F);
      }
    }
    for (const Clip& clip : model.clips) {
      for (int moment = 0; moment <= kMoments; ++moment) {
        poseAt(model, &clip, clip.seconds * moment / kMoments, pose);
        for (const Piece& piece : model.pieces) {
          // Some hundreds of points tell well enough where a mesh has gone.
          const std::vector<ModelVertex>& vertices = model.meshes[piece.mesh].vertices;
          for (std::size_t i = 0; i < vertices.size(); i += 1 + vertices.size() / 256) {
            take(posedPoint(model, piece, vertices[i], pose), 0.0F);
          }
        }
      }
    }
  });
  if (!model.clips.empty()) model.bounds.radius *= kBetweenMoments;
  return model;
}

}  // namespace tellurion::assets
