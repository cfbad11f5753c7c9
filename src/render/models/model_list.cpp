#include "render/models/model_list.h"

#include <glm/gtc/matrix_access.hpp>

#include <algorithm>
#include <bit>

#include "render/shading/shading.h"

namespace tellurion {
namespace {

using Alpha = assets::Material::Alpha;

constexpr float kErrorPixels = 0.7F;
constexpr double kLeastRadiusPixels = 0.25;
// Instances are batched by the power of two of their radius in pixels, and by their handedness.
constexpr int kSizes = 16;
constexpr std::size_t kSlotsPerModel = std::size_t{2} * kSizes;

bool isInside(const std::array<glm::dvec4, 4>& sides, const glm::dvec3& centre, double radius) {
  return std::ranges::all_of(sides, [&](const glm::dvec4& side) {
    return glm::dot(glm::dvec3(side), centre) + side.w > -radius;
  });
}

// On the nearest part of a sphere.
double pixelAt(const ModelView& view, double distance, double radius) {
  return view.pixelMetres + view.pixelRadians * std::max(distance - radius, 0.01);
}

// A camera keeps the way that triangles wind, and its image in a mirror reverses it.
bool reversesWinding(const glm::dmat4& clip) {
  const glm::dvec3 ahead =
      glm::dvec3(glm::row(clip, 3)) == glm::dvec3(0) ? -glm::row(clip, 2) : glm::row(clip, 3);
  return glm::dot(glm::cross(glm::dvec3(glm::row(clip, 0)), glm::dvec3(glm::row(clip, 1))), ahead) <
         0;
}

// As std::ilogb of a positive number, without the call.
int exponentOf(double number) {
  return static_cast<int>(std::bit_cast<std::uint64_t>(number) >> 52) - 1023;
}

float longestAxis(const glm::mat4& matrix) {
  return std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
}

std::uint32_t levelFor(const StoredModel::Mesh& mesh, float pixel) {
  std::uint32_t level = 0;
  while (level + 1 < mesh.levels.size() && mesh.levels[level + 1].error <= kErrorPixels * pixel) {
    ++level;
  }
  return level;
}

std::int32_t materialOf(const scene::PlacedNode& node, const Shading* shading) {
  if (node.plain || !shading) return -1;
  const auto index = shading->materialNamed(node.node().model->material);
  return index && shading->shaders[*index].enabled ? static_cast<std::int32_t>(*index) : -1;
}

}  // namespace

void ModelList::gather(const scene::Stage& stage, const ModelStore& store, const ModelView& view,
                       const Shading* shading) {
  shading_ = shading;
  for (int side = 0; side < 4; ++side) {
    const glm::dvec4 plane = glm::row(view.clipFromEye, 3) +
                             glm::row(view.clipFromEye, side / 2) * (side % 2 - 0.5) * 2.;
    sides_[side] = plane / glm::length(glm::dvec3(plane));
  }
  sortIntoBatches(stage, store, view);

  std::uint32_t count = 0;
  for (Batch& batch : batches_) {
    batch.first = count;
    count += std::exchange(batch.count, 0);
  }
  instances_.resize(count);
  for (const auto [index, batchIndex] : seen_) {
    const scene::PlacedNode& node = stage.nodes[index];
    Batch& batch = batches_[batchIndex];
    scene::Frame eyeFromNode = node.ecefFromNode;
    eyeFromNode[3] -= view.eye;
    instances_[batch.first + batch.count++] = {
        glm::transpose(glm::mat4x3(eyeFromNode)), node.tint, node.glow,
        node.pose == scene::PlacedNode::kAtRest ? batch.stored->restPose : node.pose, index};
  }

  draws_.clear();
  for (const Batch& batch : batches_) addDraws(batch, stage, view);
  std::ranges::sort(draws_, {}, [&](const Draw& draw) {
    const float rank = draw.order == Order::kOpaque  ? draw.distance
                       : draw.order == Order::kClear ? -draw.distance
                                                     : 0;
    return std::tuple(draw.order, rank, instances_[draw.firstInstance].node, draw.piece);
  });
  joinClearDraws();
}

void ModelList::sortIntoBatches(const scene::Stage& stage, const ModelStore& store,
                                const ModelView& view) {
  seen_.clear();
  batches_.clear();
  const std::size_t slotsPerMaterial = stage.models.size() * kSlotsPerModel;
  slots_.assign(slotsPerMaterial * (shading_ ? shading_->shaders.size() + 1 : 1), 0);
  const bool reversed = reversesWinding(view.clipFromEye);
  const StoredModel* stored = nullptr;
  for (std::uint32_t index = 0; index < stage.nodes.size(); ++index) {
    const scene::PlacedNode& node = stage.nodes[index];
    if (!node.model || !node.shown || node.tint.a == 0) continue;
    if (view.casters && !isAmongCasters(node.shadow, *view.casters)) continue;
    const assets::Sphere& bounds = node.model->bounds;
    const glm::dvec3 centre = node.ecefFromNode * glm::dvec4(bounds.centre, 1) - view.eye;
    const double radius = bounds.radius * node.scale;
    if (!isInside(sides_, centre, radius)) continue;
    const double distance = glm::length(centre);
    if (distance - radius > view.furthestMetres) continue;
    const double pixels = radius / pixelAt(view, distance, radius);
    if (!(pixels >= kLeastRadiusPixels)) continue;

    if (!stored || stored->model.get() != node.model) stored = &store[node.model];
    const int size = std::clamp(exponentOf(pixels) + 2, 0, kSizes - 1);
    const bool decal = !node.plain && node.node().model->decal;
    const std::int32_t material = materialOf(node, shading_);
    std::uint32_t alone = 0;
    std::uint32_t& slot =
        !decal && node.tint.a == 255
            ? slots_[(material + 1) * slotsPerMaterial + stored->index * kSlotsPerModel + size +
                     (node.mirrored ? kSizes : 0)]
            : alone;
    if (slot == 0) {
      // The same for any instance of this size, so that each part of a poster draws it alike.
      batches_.push_back({stored, size == kSizes - 1 ? 0 : std::ldexp(bounds.radius, 1 - size),
                          static_cast<float>(distance), node.mirrored != reversed, decal,
                          material});
      slot = gpu::countOf(batches_);
    }
    ++batches_[slot - 1].count;
    Seen& seen = seen_.emplace_back();
    seen.node = index;
    seen.batch = slot - 1;
  }
}

void ModelList::addDraws(const Batch& batch, const scene::Stage& stage, const ModelView& view) {
  const assets::Model& model = *batch.stored->model;
  const scene::PlacedNode& first = stage.nodes[instances_[batch.first].node];
  const std::optional<Alpha> alpha =
      batch.material < 0 ? std::nullopt : shading_->shaders[batch.material].alpha();
  // Where a model fills much of the picture, its pieces are worth culling one by one.
  const bool large = batch.pixel * 128 < model.bounds.radius;

  for (std::uint32_t index = 0; index < model.pieces.size(); ++index) {
    const assets::Piece& piece = model.pieces[index];
    const assets::Mesh& mesh = model.meshes[piece.mesh];
    const bool clear = alpha.value_or(model.materials[mesh.material].alpha) == Alpha::kBlended ||
                       first.tint.a < 255;
    if (clear && view.casters) continue;
    const std::uint32_t matrix = assets::poseIndexOf(model, piece);
    const glm::mat4& rest = model.restPose[matrix];
    const float stretch = longestAxis(rest);
    const StoredModel::Mesh& stored = batch.stored->meshes[piece.mesh];
    Draw draw{batch.stored,
              index,
              levelFor(stored, batch.pixel / stretch),
              batch.first,
              batch.count,
              batch.decal ? Order::kDecal
              : clear     ? Order::kClear
                          : Order::kOpaque,
              batch.mirrored != (glm::determinant(glm::mat3(rest)) < 0),
              batch.distance,
              batch.material};
    if (!clear && (!large || piece.skin >= 0)) {
      draws_.push_back(draw);
      continue;
    }
    for (std::uint32_t instance = batch.first; instance < batch.first + batch.count; ++instance) {
      const scene::PlacedNode& node = stage.nodes[instances_[instance].node];
      const glm::mat4& pose = stage.poseOf(node)[matrix];
      const glm::dvec3 centre =
          pose * glm::vec4(mesh.bounds.centre, 1) * instances_[instance].eyeFromNode;
      const float scale = longestAxis(pose) * node.scale;
      const double radius = mesh.bounds.radius * scale;
      if (piece.skin < 0 && !isInside(sides_, centre, radius)) continue;
      if (piece.skin < 0 && glm::length(centre) - radius > view.furthestMetres) continue;
      draw.firstInstance = instance;
      draw.instances = 1;
      draw.distance = static_cast<float>(glm::length(centre));
      if (large) {
        draw.level =
            levelFor(stored, static_cast<float>(pixelAt(view, draw.distance, radius)) / scale);
      }
      draws_.push_back(draw);
    }
  }
}

// A run of one piece becomes one draw, with its instances copied into that order.
void ModelList::joinClearDraws() {
  auto kept = std::ranges::find(draws_, Order::kClear, &Draw::order);
  const auto start = kept;
  const auto tied = [](const Draw& d) {
    return std::tie(d.stored, d.piece, d.level, d.mirrored, d.material);
  };
  for (auto next = start; next != draws_.end(); ++next) {
    const ModelInstance instance = instances_[next->firstInstance];
    if (kept != start && tied(kept[-1]) == tied(*next)) {
      ++kept[-1].instances;
    } else {
      *kept = *next;
      (kept++)->firstInstance = gpu::countOf(instances_);
    }
    instances_.push_back(instance);
  }
  draws_.erase(kept, draws_.end());
}

std::span<const ModelList::Draw> ModelList::draws(Order order) const {
  return {std::ranges::lower_bound(draws_, order, {}, &Draw::order),
          std::ranges::upper_bound(draws_, order, {}, &Draw::order)};
}

}  // namespace tellurion
