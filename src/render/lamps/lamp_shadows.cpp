#include "render/lamps/lamp_shadows.h"

#include <glm/ext/matrix_transform.hpp>

#include "render/models/model_pass.h"
#include "render/shadow_volumes/shadow_volume_pass.h"
#include "render/shadows/shadow_pass.h"
#include "shaders/caster.frag.h"
#include "shaders/ground.vert.h"
#include "tiles/water/water_finder.h"

namespace tellurion {
namespace {

// The ground is shaded by finer normals than its triangles have, so it needs more than they give.
constexpr float kGroundSinksTexels = 2.5F;

// Of values that have no padding.
template <class Value>
void mixInto(std::size_t& hash, const Value& value) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a model is known by its address.
  const std::string_view bytes(reinterpret_cast<const char*>(&value), sizeof value);
  hash = hash * 0x9e3779b97f4a7c15 + std::hash<std::string_view>()(bytes) + 1;
}

// Whether a sphere, relative to a lamp, may cast a shadow in a face.
bool shades(const ShadowFace& face, const glm::dvec3& centre, double radius) {
  const glm::dvec3 seen = centre * face.axes;
  return std::max(std::abs(seen.x), std::abs(seen.y)) - face.halfWidth * seen.z <
         radius * std::sqrt(1 + face.halfWidth * face.halfWidth);
}

// Mixes what casts shadows in a lamp's reach into the hash of each face that it shades. A model
// whose parts move counts by its pieces.
void hashObjects(const scene::Stage& stage, scene::ShadowKind casters, const Ecef& origin,
                 const BoundingSphere& reach, std::span<const ShadowFace> faces,
                 std::span<std::size_t> hashes) {
  const auto isInReach = [&](const Ecef& centre, double radius) {
    const glm::dvec3 apart = centre - reach.centre;
    return glm::dot(apart, apart) < (radius + reach.radius) * (radius + reach.radius);
  };
  const auto add = [&](const Ecef& centre, double radius, std::size_t hash) {
    if (!isInReach(centre, radius)) return;
    for (std::size_t i = 0; i < faces.size(); ++i) {
      if (shades(faces[i], centre - origin, radius)) mixInto(hashes[i], hash);
    }
  };
  for (const scene::PlacedNode& node : stage.nodes) {
    if (!node.model || !node.shown || !isAmongCasters(node.shadow, casters)) continue;
    const assets::Model& model = *node.model;
    const Ecef centre = node.ecefFromNode * glm::dvec4(model.bounds.centre, 1);
    const double radius = model.bounds.radius * node.scale;
    if (!isInReach(centre, radius)) continue;
    std::size_t whole = node.tint.a * 2U + (node.plain ? 1 : 0);
    if (!node.plain) mixInto(whole, std::hash<std::string>()(node.node().model->material));
    mixInto(whole, node.model);
    mixInto(whole, model.bounds);
    mixInto(whole, node.ecefFromNode);
    const std::span<const glm::mat4> pose = stage.poseOf(node);
    if (node.pose == scene::PlacedNode::kAtRest || !model.skins.empty()) {
      if (node.pose != scene::PlacedNode::kAtRest) {
        for (const glm::mat4& matrix : pose) mixInto(whole, matrix);
      }
      add(centre, radius, whole);
      continue;
    }
    for (const assets::Piece& piece : model.pieces) {
      const glm::mat4& matrix = pose[assets::poseIndexOf(model, piece)];
      const assets::Sphere& bounds = model.meshes[piece.mesh].bounds;
      const float stretch =
          std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
      std::size_t own = whole;
      mixInto(own, matrix);
      add(node.ecefFromNode * glm::dvec4(matrix * glm::vec4(bounds.centre, 1)),
          bounds.radius * stretch * node.scale, own);
    }
  }
}

// A mesh lies on the surface of any water, which casts no shadow.
bool castsWithin(const DrawnTile& tile, const BoundingSphere& reach) {
  if (tile.box.distanceTo(reach.centre) >= reach.radius) return false;
  const auto& water = tile.shape->heights->water().tile;
  return !water || water->holdsLand;
}

// 0 if there is none. Tiles are in the order of their distance, which does not matter here.
std::size_t hashOfGround(const Snapshot& snapshot, const BoundingSphere& reach) {
  std::size_t sum = 0;
  for (const DrawnTile& tile : snapshot.tiles()) {
    if (!castsWithin(tile, reach)) continue;
    std::size_t hash = 0;
    mixInto(hash, tile.shape->mesh->centre);
    mixInto(hash, tile.shape->heights.get());
    mixInto(hash, snapshot.exaggeration());
    sum += hash;
  }
  return sum;
}

}  // namespace

LampShadows::LampShadows(const gpu::Device& device, ModelPass& models)
    : device_(device),
      models_(models),
      comparing_(gpu::makeSampler(device, {.filter = vk::Filter::eLinear, .compares = true})),
      ground_(device, {.vertex = kGroundVert,
                       .fragment = kCasterFrag,
                       .depth = gpu::Depth::kNearest,
                       .adjust = [](const gpu::FixedState& state) {
                         adjustForCasting(state, kGroundSinksTexels);
                         state.raster.depthClampEnable = VK_FALSE;
                       }}) {}

void LampShadows::prepare(const SunFrame& frame, const LampList& list) {
  using Usage = vk::ImageUsageFlagBits;
  using DepthUse = gpu::Targets::DepthUse;
  gpu::CommandList& commands = frame.commands;
  const int side = frame.scene.quality == Quality::kLow ? 2048 : 4096;
  const gpu::ImageRef image = image_.fit(
      device_, commands,
      {vk::Format::eD32Sfloat, glm::ivec2(side), Usage::eDepthStencilAttachment | Usage::eSampled});
  bool drawing = std::exchange(side_, side) != side;
  if (drawing) {
    kept_.clear();
    commands.beginDrawing({.depth = image, .depthUse = DepthUse::kStored});
  }

  atlas_.layOut(list, side);
  wanted_.clear();
  for (const ShadowMap& map : atlas_.maps()) {
    const Ecef& origin = list.sources[map.lamp].origin;
    const BoundingSphere reach{origin, list.sources[map.lamp].lamp->rangeMetres};
    const std::span<const ShadowFace> faces = atlas_.facesOf(map);
    std::array<std::size_t, 6> objects{};
    const scene::ShadowKind casters = list.lamps[map.lamp].shadow < ShadowVolumePass::kLamps
                                          ? scene::ShadowKind::kMap
                                          : scene::ShadowKind::kVolume;
    hashObjects(*frame.scene.picture.stage, casters, origin, reach, faces, objects);
    for (std::size_t& hash : objects) {
      if (hash != 0) hash += models_.castingVersion();
    }
    const std::size_t ground = hashOfGround(frame.scene.snapshot, reach);
    for (std::size_t i = 0; i < faces.size(); ++i) {
      Drawn& wanted = wanted_.emplace_back(Drawn{faces[i], origin, objects.at(i), ground, casters});
      const auto kept = std::ranges::find(kept_, wanted.face, &Drawn::face);
      // A part of a picture has only some of the ground, and keeps what the whole had.
      if (kept != kept_.end() && frame.view().partOf) wanted.ground = kept->ground;
      if (kept != kept_.end() && *kept == wanted) continue;
      if (!std::exchange(drawing, true)) {
        commands.beginDrawing({.depth = image, .depthUse = DepthUse::kKept});
      }
      draw(frame, wanted, reach);
    }
  }
  std::swap(kept_, wanted_);
  if (drawing) {
    commands.finishDrawing();
    commands.mark("lamp shadows");
  }
  publish(frame, list);
}

void LampShadows::draw(const SunFrame& frame, const Drawn& drawn, const BoundingSphere& reach) {
  gpu::CommandList& commands = frame.commands;
  const ShadowFace& face = drawn.face;
  const auto side = static_cast<std::uint32_t>(face.side);
  const vk::Rect2D area{{face.corner.x, face.corner.y}, {side, side}};
  const glm::vec3 exact(face.corner, face.side);
  commands->setViewport(0, vk::Viewport{exact.x, exact.y, exact.z, exact.z, 0, 1});
  commands->setScissor(0, area);
  commands->clearAttachments(vk::ClearAttachment{.aspectMask = vk::ImageAspectFlagBits::eDepth},
                             vk::ClearRect{area, 0, 1});
  if (drawn.objects != 0) {
    models_.drawCasters(commands, {.eye = drawn.origin,
                                   .clipFromEye = face.clipFromLamp(),
                                   .pixelRadians = face.texelRadians(),
                                   .casters = drawn.casters,
                                   .furthestMetres = reach.radius});
  }
  if (drawn.ground == 0) return;
  SceneFrame fromLamp = frame.scene;
  const glsl::FrameParams params{
      .viewFromEcef = glm::mat4(1),
      .clipFromView = glm::translate(face.clipFromLamp(), frame.view().eye - drawn.origin),
      .exaggeration = static_cast<float>(fromLamp.snapshot.exaggeration())};
  fromLamp.uniforms = commands.stage(std::as_bytes(std::span(&params, 1)));
  ground_.record(
      fromLamp, frame.pools, {}, {}, [&](const DrawnTile& tile, glsl::TileParams& placed) {
        placed.skirtMetres = 0;
        return castsWithin(tile, reach) &&
               shades(face, tile.box.centre - drawn.origin, glm::length(tile.box.halfSize));
      });
}

// Each shadowed lamp has six faces for the shader, which for a spot are all the same.
void LampShadows::publish(const SunFrame& frame, const LampList& list) {
  shaderFaces_.assign(6 * list.shadowed.size(), glm::mat3x4(0));
  for (const ShadowMap& map : atlas_.maps()) {
    const std::span<const ShadowFace> faces = atlas_.facesOf(map);
    for (std::size_t i = 0; i < 6; ++i) {
      const ShadowFace& face = faces[i % faces.size()];
      const double scale = 1 / (face.texelRadians() * side_);
      const glm::dvec2 centre = (glm::dvec2(face.corner) + face.side / 2.0) / double(side_);
      shaderFaces_[6 * static_cast<std::size_t>(list.lamps[map.lamp].shadow) + i] = glm::dmat3x4(
          glm::dvec4(face.axes[0] * scale + face.axes[2] * centre.x, face.texelRadians()),
          glm::dvec4(face.axes[1] * scale + face.axes[2] * centre.y, 1.0 / side_),
          glm::dvec4(face.axes[2], ShadowFace::kNearMetres));
    }
  }
  gpu::Published& published = frame.commands.published();
  published.resource("lampFaces", frame.commands.stage(std::as_bytes(std::span(shaderFaces_))));
  published.resource("lampDepths", gpu::sampled(image_.ref(), *comparing_));
  published.option("kLampShadowTaps", frame.scene.quality == Quality::kLow ? 1 : 4);
}

}  // namespace tellurion
