#include "render/water/wave_patches.h"

#include "render/water/patch_params.h"
#include "shaders/patch.frag.h"
#include "shaders/patch.vert.h"
#include "terrain/view_culler.h"

namespace tellurion {
namespace {

// Patches get no smaller, however near the eye is.
constexpr double kSmallestMetres = 0.5;

int cellsAt(Quality quality) {
  return quality == Quality::kHigh ? 32 : 16;
}

glm::vec4 partOf(const glm::vec4& inPool, const SubRectangle& part) {
  return {glm::vec2(inPool) + glm::vec2(part.offset) * inPool.z,
          static_cast<float>(part.scale) * inPool.z, inPool.w};
}

// Cuts tiles into patches. A patch's size depends on its place and the eye's, and not on the tiles.
class Cutter {
 public:
  Cutter(const SunFrame& frame, const WavePatches::Sea& sea)
      : body_(frame.scene.snapshot.body()),
        sea_(sea),
        culler_(frame.view(), body_.ellipsoid, 0, EllipsoidHeight(-1e4)),
        level_(body_.geoid.toEllipsoid(sea.level, culler_.eye().place).metres),
        cells_(static_cast<float>(cellsAt(frame.scene.quality))) {}

  std::vector<glsl::PatchParams> patchesOf(const WavePatches::Tile& tile) const {
    std::vector<glsl::PatchParams> patches;
    const TileKey& key = tile.drawn->key;
    // A tile that is smaller than a patch there takes its share of the grid.
    float stride = 1;
    for (TileKey above = key; above.level > 0 && !splits(above.parent()); above = above.parent()) {
      stride = std::min(2 * stride, cells_);
    }
    std::vector<TileKey> open{key};
    while (!open.empty()) {
      const TileKey node = open.back();
      open.pop_back();
      if (!shows(node)) continue;
      if (splits(node)) {
        for (std::uint32_t quadrant = 0; quadrant < 4; ++quadrant)
          open.push_back(node.child(quadrant));
      } else {
        patches.push_back(patchAt(node, tile, stride));
      }
    }
    std::ranges::sort(patches, {}, [](const auto& patch) { return glm::length(patch.corner); });
    return patches;
  }

 private:
  double sideOf(const TileKey& key) const {
    return widthInRadians(key) * body_.ellipsoid.equatorialRadius;
  }

  double distanceTo(const TileKey& key) const {
    const glm::dvec2 beside = glm::abs(uvInTile(key, culler_.eye().place) - 0.5) - 0.5;
    return std::hypot(glm::length(glm::max(beside, 0.0)) * sideOf(key),
                      culler_.eye().height.metres - level_);
  }

  bool splits(const TileKey& key) const {
    return key.zoom() < kMaxLevel && sideOf(key) > 2 * kSmallestMetres &&
           distanceTo(key) < glsl::kSplitSides * sideOf(key);
  }

  bool shows(const TileKey& key) const {
    if (distanceTo(key) > 1.02 * sea_.reach) return false;
    // The geoid slopes by less than this.
    const double slack = sea_.crestMetres + 5e-4 * (distanceTo(key) + sideOf(key));
    const EllipsoidHeight top(level_ + slack);
    const TileBox box = boxAround(key, EllipsoidHeight(level_ - slack), top, body_.ellipsoid);
    return culler_.test(box, box.distanceTo(culler_.view().eye), top) == Visibility::kInView;
  }

  glsl::PatchParams patchAt(const TileKey& key, const WavePatches::Tile& tile, float stride) const {
    const auto at = [&](double u, double v) {
      const LatLon place = placeInTile(key, {u, v});
      return body_.ellipsoid.toEcef({place, body_.geoid.toEllipsoid(sea_.level, place)}) -
             culler_.view().eye;
    };
    const glm::dvec3 corner = at(0, 0), across = at(1, 0) - corner, down = at(0, 1) - corner;
    const SubRectangle part = rectangleIn(tile.drawn->key, key);
    return {.depths = partOf(tile.params.relief, part),
            .imagery = partOf(tile.params.imagery, part),
            .corner = corner,
            .cells = cells_,
            .across = across,
            .stride = stride,
            .down = down,
            .metres = static_cast<float>(sideOf(key)),
            .twist = at(1, 1) - corner - across - down};
  }

  const Body& body_;
  WavePatches::Sea sea_;
  ViewCuller culler_;
  double level_;  // Above the ellipsoid, under the eye.
  float cells_;
};

}  // namespace

void showBothSides(const gpu::FixedState& state) {
  state.raster.cullMode = vk::CullModeFlagBits::eNone;
}

WavePatches::WavePatches(const gpu::Device& device)
    : device_(device),
      pipeline_(device, {.vertex = kPatchVert,
                         .fragment = kPatchFrag,
                         .blocks = {glsl::FrameParams::layout(), glsl::PatchParams::layout()},
                         .depth = gpu::Depth::kNearest,
                         .adjust = showBothSides}) {}

double WavePatches::reachOf(double wavelength, Quality quality) {
  return glsl::kRaisedWavelengths * wavelength * cellsAt(quality);
}

const gpu::Buffer& WavePatches::gridOf(int cells) {
  const auto [grid, made] =
      grids_.try_emplace(cells, device_, 6 * sizeof(std::uint16_t) * cells * cells,
                         vk::BufferUsageFlagBits::eIndexBuffer, gpu::Memory::kUpload);
  if (made) {
    std::vector<std::uint16_t> indices;
    for (int cell = 0; cell < cells * cells; ++cell) {
      const int top = cell + cell / cells, bottom = top + cells + 1;
      for (const int index : {top, bottom, bottom + 1, top, bottom + 1, top + 1}) {
        indices.push_back(static_cast<std::uint16_t>(index));
      }
    }
    std::ranges::copy(std::as_bytes(std::span(indices)), grid->second.mapped());
  }
  return grid->second;
}

void WavePatches::record(const SunFrame& frame, std::span<const Tile> tiles, const Sea& sea,
                         const DepthPages& depths, const gpu::ImageRef& opaqueDepth) {
  gpu::CommandList& commands = frame.commands;
  const int cells = cellsAt(frame.scene.quality);
  pipeline_.bind(commands);
  pipeline_.use(commands,
                pipeline_.describe(commands, {{"frame", frame.scene.uniforms},
                                              {"opaqueDepths", frame.exact(opaqueDepth)}}));
  commands->bindIndexBuffer(gridOf(cells).handle(), 0, vk::IndexType::eUint16);
  DepthPages::Binder binder(depths, frame, pipeline_);
  const Cutter cutter(frame, sea);
  for (const Tile& tile : tiles) {
    const std::vector<glsl::PatchParams> patches = cutter.patchesOf(tile);
    if (patches.empty()) continue;
    binder.bindFor(*tile.drawn);
    const gpu::Texture& imagery =
        frame.pools.imagery()[tile.drawn->imagerySlot / TilePools::kPageSlots];
    const vk::DescriptorImageInfo colours{frame.linear, imagery.ref().view,
                                          vk::ImageLayout::eGeneral};
    pipeline_.use(commands, pipeline_.describe(commands, {{"imagery", colours}}));
    for (const glsl::PatchParams& patch : patches) {
      pipeline_.push(commands, patch);
      commands.drawIndexed(6 * cells * cells, 0, 0);
    }
  }
}

}  // namespace tellurion
