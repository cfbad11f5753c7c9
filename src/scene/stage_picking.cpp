#include "scene/stage_picking.h"

#include <mutex>

namespace tellurion::scene {
namespace {

using Corners = std::array<glm::dvec3, 3>;

// The stage keeps the model, and so the tree, alive.
const TriangleTree& treeOf(const Stage& stage, const assets::Model& model,
                           const assets::Mesh& mesh) {
  struct Kept {
    std::weak_ptr<const assets::Model> owner;
    TriangleTree tree;
  };
  static std::mutex mutex;
  static std::unordered_map<const assets::Mesh*, Kept> trees;
  const std::scoped_lock lock(mutex);
  const auto found = trees.find(&mesh);
  if (found != trees.end() && !found->second.owner.expired()) return found->second.tree;
  std::erase_if(trees, [](const auto& entry) { return entry.second.owner.expired(); });
  const auto owner =
      std::ranges::find_if(stage.models, [&](const auto& each) { return each.get() == &model; });
  return trees.emplace(&mesh, Kept{*owner, TriangleTree(mesh)}).first->second.tree;
}

// A piece's triangles, in the frame where they are cheapest: the mesh's, or if it is bent by a skin
// the model's.
class PosedPiece {
 public:
  PosedPiece(const Stage& stage, const PlacedNode& node, const assets::Piece& piece)
      : stage_(stage), model_(*node.model), mesh_(model_.meshes[piece.mesh]) {
    const std::span<const glm::mat4> pose = stage.poseOf(node);
    if (piece.skin < 0) {
      modelFromPiece = pose[poseIndexOf(model_, piece)];
      return;
    }
    bent_.reserve(mesh_.vertices.size());
    for (const assets::ModelVertex& vertex : mesh_.vertices) {
      bentExtent_.take(bent_.emplace_back(posedPoint(model_, piece, vertex, pose)));
    }
  }

  const ModelBox& extent() const { return bent_.empty() ? tree().extent() : bentExtent_; }

  template <class Enters, class Visit>
  void search(const Enters& enters, const Visit& visit) const {
    const std::vector<std::uint32_t>& indices = mesh_.levels.front().indices;
    const auto visitAt = [&](std::size_t triangle) {
      const std::uint32_t* corner = &indices[3 * triangle];
      visit(Corners{pointAt(corner[0]), pointAt(corner[1]), pointAt(corner[2])});
    };
    if (bent_.empty()) {
      // So that a mesh that is never reached is never indexed.
      const auto& [centre, radius] = mesh_.bounds;
      if (enters(ModelBox{centre - radius, centre + radius})) tree().search(enters, visitAt);
    } else if (enters(bentExtent_)) {
      for (std::size_t triangle = 0; triangle < indices.size() / 3; ++triangle) visitAt(triangle);
    }
  }

  glm::dmat4 modelFromPiece{1};

 private:
  const TriangleTree& tree() const { return treeOf(stage_, model_, mesh_); }
  glm::dvec3 pointAt(std::uint32_t vertex) const {
    return bent_.empty() ? mesh_.vertices[vertex].position : bent_[vertex];
  }

  const Stage& stage_;
  const assets::Model& model_;
  const assets::Mesh& mesh_;
  std::vector<glm::vec3> bent_;
  ModelBox bentExtent_;
};

// Between a piece's frame and the Earth's.
struct Placing {
  Placing(const PlacedNode& node, const PosedPiece& piece)
      : frame(node.ecefFromNode * piece.modelFromPiece), inverse(glm::inverse(glm::dmat3(frame))) {}

  // It has been scaled to nothing.
  bool flat() const { return glm::determinant(glm::dmat3(frame)) == 0; }
  glm::dvec3 toPiece(const Ecef& point) const { return inverse * (point - frame[3]); }

  Frame frame;
  glm::dmat3 inverse;
};

bool isSolid(const PlacedNode& node) {
  return node.model != nullptr && node.shown && node.tint.a > 0;
}

Ecef centreOf(const PlacedNode& node) {
  return node.ecefFromNode * glm::dvec4(node.model->bounds.centre, 1);
}

// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection" (1997). The slack keeps a
// ray from slipping between two triangles.
std::optional<double> meet(const glm::dvec3& origin, const glm::dvec3& run, const Corners& corners,
                           bool twoSided) {
  constexpr double kSlack = 1e-9;
  const glm::dvec3 first = corners[1] - corners[0], second = corners[2] - corners[0];
  const glm::dvec3 across = glm::cross(run, second);
  const double facing = glm::dot(first, across);
  if (facing == 0 || (facing < 0 && !twoSided)) return std::nullopt;
  const glm::dvec3 from = origin - corners[0];
  const glm::dvec3 turned = glm::cross(from, first);
  const double u = glm::dot(from, across) / facing, v = glm::dot(run, turned) / facing;
  if (u < -kSlack || v < -kSlack || u + v > 1 + kSlack) return std::nullopt;
  return glm::dot(second, turned) / facing;
}

void castAtNode(const Stage& stage, const PlacedNode& node, const Ray& ray, double& reach,
                std::optional<ModelHit>& nearest) {
  for (const assets::Piece& piece : node.model->pieces) {
    const PosedPiece posed(stage, node, piece);
    const Placing placing(node, posed);
    if (placing.flat()) continue;
    // Not of unit length, so that distances along it stay metres.
    const glm::dvec3 origin = placing.toPiece(ray.origin), run = placing.inverse * ray.direction;
    const glm::dvec3 pace = 1.0 / glm::mix(run, glm::dvec3(1e-300), glm::equal(run, glm::dvec3(0)));
    const bool twoSided =
        node.model->materials[node.model->meshes[piece.mesh].material].doubleSided;
    posed.search(
        [&](const ModelBox& box) {
          constexpr double kMargin = 1e-7;
          const glm::dvec3 a = (glm::dvec3(box.low) - kMargin - origin) * pace;
          const glm::dvec3 b = (glm::dvec3(box.high) + kMargin - origin) * pace;
          const glm::dvec3 in = glm::min(a, b), out = glm::max(a, b);
          return std::max({in.x, in.y, in.z, 0.0}) <= std::min({out.x, out.y, out.z, reach});
        },
        [&](const Corners& corners) {
          const auto metres = meet(origin, run, corners, twoSided);
          if (!metres || *metres < 0 || *metres >= reach) return;
          reach = *metres;
          const glm::dvec3 normal = glm::normalize(
              glm::cross(corners[1] - corners[0], corners[2] - corners[0]) * placing.inverse);
          nearest = {&node, piece.part, reach,
                     glm::dot(normal, ray.direction) > 0 ? -normal : normal};
        });
  }
}

}  // namespace

std::optional<ModelHit> castAt(const Stage& stage, const Ray& ray, double reach,
                               const NodeTest& test) {
  std::vector<std::pair<double, const PlacedNode*>> crossed;  // With where their spheres begin.
  for (const PlacedNode& node : stage.nodes) {
    if (!isSolid(node)) continue;
    const double radius = node.model->bounds.radius * node.scale;
    const glm::dvec3 toCentre = centreOf(node) - ray.origin;
    const double along = glm::dot(toCentre, ray.direction);
    const glm::dvec3 aside = toCentre - along * ray.direction;
    if (along + radius < 0 || glm::dot(aside, aside) > radius * radius) continue;
    if (!test || test(node)) crossed.emplace_back(along - radius, &node);
  }
  std::ranges::sort(crossed);
  std::optional<ModelHit> nearest;
  for (const auto& [begins, node] : crossed) {
    if (begins < reach) castAtNode(stage, *node, ray, reach, nearest);
  }
  return nearest;
}

std::vector<std::array<Ecef, 3>> trianglesNear(const Stage& stage, const Ecef& point,
                                               double radius) {
  std::vector<std::array<Ecef, 3>> near;
  for (const PlacedNode& node : stage.nodes) {
    if (!isSolid(node) ||
        glm::distance(centreOf(node), point) > radius + node.model->bounds.radius * node.scale) {
      continue;
    }
    for (const assets::Piece& piece : node.model->pieces) {
      const PosedPiece posed(stage, node, piece);
      const Placing placing(node, posed);
      if (placing.flat()) continue;
      const glm::dmat3 rows = glm::transpose(placing.inverse);
      const glm::dvec3 middle = placing.toPiece(point);
      const glm::dvec3 half =
          radius * glm::dvec3(glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2]));
      posed.search(
          [&](const ModelBox& box) {
            return glm::all(glm::lessThanEqual(glm::dvec3(box.low), middle + half)) &&
                   glm::all(glm::greaterThanEqual(glm::dvec3(box.high), middle - half));
          },
          [&](Corners corners) {
            for (glm::dvec3& corner : corners) corner = placing.frame * glm::dvec4(corner, 1);
            near.push_back(corners);
          });
    }
  }
  return near;
}

ModelBox extentOf(const Stage& stage, const PlacedNode& node) {
  ModelBox all;
  for (const assets::Piece& piece : node.model->pieces) {
    const PosedPiece posed(stage, node, piece);
    const ModelBox& own = posed.extent();
    for (int i = 0; i < 8 && !own.empty(); ++i) {
      all.take(glm::vec3(posed.modelFromPiece * glm::dvec4(own.corner(i), 1)));
    }
  }
  return all;
}

}  // namespace tellurion::scene
