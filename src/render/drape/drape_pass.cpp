#include "render/drape/drape_pass.h"

#include "scene/validity.h"
#include "shaders/drape.frag.h"
#include "shaders/ground_image.frag.h"
#include "shaders/sight.frag.h"

namespace tellurion {
namespace {

// On a skirt or a cliff, a pixel covers no ground at all one way.
constexpr double kLeastFootprint = 1.0 / 32;

}  // namespace

DrapePass::DrapePass(const gpu::Device& device)
    : device_(device),
      store_(device),
      pictures_(device),
      sightTextures_(device),
      shapes_(device, GroundPipeline::overGround(
                          kDrapeFrag, {"kHdrTarget", "kSegments", "kBounds", "kPatterns"})) {}

void DrapePass::prepare(const SceneFrame& frame, const ShapeList& shapes) {
  pictures_.trim();
  sightTextures_.trim();
  tiles_ = bins_.update(shapes, frame.snapshot, [&](const ShownShape& shape) {
    if (pictures_.textureOf(frame.commands, shape.look.picture)) return true;
    if (const std::string fault = pictures_.takeFault(shape.look.picture); !fault.empty()) {
      frame.state.warnings.push_back(
          fmt::format("Only the border of {} is drawn, because its picture cannot be read: {}.",
                      scene::mention("ground image", shape.item->name), fault));
    }
    return false;
  });
  std::vector<BinnedTile::Sheet*> sheets;
  for (const auto& tile : tiles_) {
    for (BinnedTile::Sheet& sheet : tile->sheets) {
      sheets.push_back(&sheet);
      if (sheet.picture) pictures_.textureOf(frame.commands, sheet.picture);
      if (const auto map = sheet.sight.lock()) sightTextures_.hold(frame.commands, map);
    }
  }
  store_.hold(frame.commands, sheets);
}

void DrapePass::record(const SceneFrame& frame, const TilePools& pools) {
  std::size_t depth = 0;
  while (recordSheets(frame, pools, depth)) ++depth;
}

bool DrapePass::recordSheets(const SceneFrame& frame, const TilePools& pools, std::size_t depth) {
  using Sheet = BinnedTile::Sheet;
  const auto sheetOf = [&](const BinnedTile& tile) {
    return depth < tile.sheets.size() && store_.holds(tile.sheets[depth]) ? &tile.sheets[depth]
                                                                          : nullptr;
  };
  // Draws the sheets that `takes` accepts.
  const auto draw = [&](GroundPipeline& pipeline, const std::vector<vk::Bool32>& options,
                        const auto& takes) {
    pipeline.record(frame, pools, options, {{"store", store_.sampled()}},
                    [&](const DrawnTile& drawn, glsl::TileParams& params) {
                      const BinnedTile& tile = *tiles_[&drawn - frame.snapshot.tiles().data()];
                      const Sheet* sheet = sheetOf(tile);
                      if (!sheet || !takes(*sheet, params)) return false;
                      const CellGrid& grid = tile.grid;
                      params.own = glm::dvec4(sheet->storeRow, grid.side,
                                              std::min(grid.pixel * kLeastFootprint, grid.reach),
                                              grid.reach);
                      return true;
                    });
  };
  const gpu::Texture* bound = nullptr;
  const auto bind = [&](const GroundPipeline& ground, const gpu::Texture& texture) {
    if (std::exchange(bound, &texture) == &texture) return;
    const gpu::Pipeline& pipeline = ground.pipeline();
    pipeline.use(
        frame.commands,
        pipeline.describe(frame.commands, {{"picture", ground.filtered(texture, frame.quality)}}));
  };

  std::vector<Bins::Needs> kinds;
  bool pictured = false, sighted = false, sightsPatterned = false;
  for (const auto& tile : tiles_) {
    const Sheet* sheet = sheetOf(*tile);
    if (!sheet) continue;
    if (sheet->isPlain()) {
      if (std::ranges::count(kinds, sheet->cells.needs) == 0) kinds.push_back(sheet->cells.needs);
    } else if (sheet->picture) {
      pictured = true;
    } else {
      sighted = true;
      sightsPatterned |= sheet->cells.needs.patterns;
    }
  }

  for (const Bins::Needs& needs : kinds) {
    draw(shapes_, {frame.isHdr(), needs.segments, needs.bounds, needs.patterns},
         [&](const Sheet& sheet, glsl::TileParams&) {
           return sheet.isPlain() && sheet.cells.needs == needs;
         });
  }
  if (pictured) {
    if (!images_)
      images_.emplace(device_, GroundPipeline::overGround(kGroundImageFrag, {"kHdrTarget"}));
    draw(*images_, {frame.isHdr()}, [&](const Sheet& sheet, glsl::TileParams&) {
      if (sheet.picture) bind(*images_, *pictures_.textureOf(frame.commands, sheet.picture));
      return sheet.picture != nullptr;
    });
  }
  if (sighted) {
    if (!sights_)
      sights_.emplace(device_, GroundPipeline::overGround(kSightFrag, {"kHdrTarget", "kPatterns"}));
    draw(*sights_, {frame.isHdr(), sightsPatterned},
         [&](const Sheet& sheet, glsl::TileParams& params) {
           const auto map = sheet.sight.lock();
           if (!map) return false;
           bind(*sights_, sightTextures_.of(map));
           params.ownToo = glm::dvec4(map->knownFrom, map->knownTo);
           params.ownLast = {sheet.hatching, 0, 0};
           return true;
         });
  }
  return !kinds.empty() || pictured || sighted;
}

}  // namespace tellurion
