#include "render/drape/drape_pass.h"

#include "shaders/drape.frag.h"
#include "shaders/ground_image.frag.h"

namespace tellurion {
namespace {

// On a skirt or a cliff, a pixel covers no ground at all one way.
constexpr double kLeastFootprint = 1.0 / 32;

}  // namespace

DrapePass::DrapePass(const gpu::Device& device)
    : device_(device),
      store_(device),
      pictures_(device),
      shapes_(device, GroundPipeline::overGround(
                          kDrapeFrag, {"kHdrTarget", "kSegments", "kBounds", "kPatterns"})) {}

void DrapePass::prepare(const SceneFrame& frame, const ShapeList& shapes) {
  pictures_.trim();
  const auto load = [&](const std::shared_ptr<const Bytes>& file) {
    return pictures_.textureOf(frame.commands, file) != nullptr;
  };
  tiles_ = bins_.update(shapes, frame.snapshot, load);
  std::vector<BinnedTile::Sheet*> sheets;
  for (const auto& tile : tiles_) {
    for (BinnedTile::Sheet& sheet : tile->sheets) {
      sheets.push_back(&sheet);
      if (sheet.picture) load(sheet.picture);
    }
  }
  store_.hold(frame.commands, sheets);
}

void DrapePass::record(const SceneFrame& frame, const TilePools& pools) {
  using Sheet = BinnedTile::Sheet;
  gpu::CommandList& commands = frame.commands;
  for (std::size_t depth = 0;; ++depth) {
    const auto sheetOf = [&](const BinnedTile& tile) {
      return depth < tile.sheets.size() && store_.holds(tile.sheets[depth]) ? &tile.sheets[depth]
                                                                            : nullptr;
    };
    // Draws the sheets at this depth that `takes` accepts.
    const auto draw = [&](GroundPipeline& pipeline, const std::vector<vk::Bool32>& options,
                          const auto& takes) {
      pipeline.record(frame, pools, options, {{"store", store_.sampled()}},
                      [&](const DrawnTile& drawn, glsl::TileParams& params) {
                        const BinnedTile& tile = *tiles_[&drawn - frame.snapshot.tiles().data()];
                        const Sheet* sheet = sheetOf(tile);
                        if (!sheet || !takes(*sheet)) return false;
                        const CellGrid& grid = tile.grid;
                        params.own = glm::dvec4(sheet->storeRow, grid.side,
                                                std::min(grid.pixel * kLeastFootprint, grid.reach),
                                                grid.reach);
                        return true;
                      });
    };

    std::vector<Bins::Needs> kinds;
    bool pictured = false;
    for (const auto& tile : tiles_) {
      const Sheet* sheet = sheetOf(*tile);
      if (!sheet) continue;
      pictured |= sheet->picture != nullptr;
      if (!sheet->picture && std::ranges::count(kinds, sheet->cells.needs) == 0) {
        kinds.push_back(sheet->cells.needs);
      }
    }
    if (kinds.empty() && !pictured) return;

    for (const Bins::Needs& needs : kinds) {
      draw(shapes_, {frame.isHdr(), needs.segments, needs.bounds, needs.patterns},
           [&](const Sheet& sheet) { return !sheet.picture && sheet.cells.needs == needs; });
    }
    if (!pictured) continue;
    if (!images_) {
      images_.emplace(device_, GroundPipeline::overGround(kGroundImageFrag, {"kHdrTarget"}));
    }
    const Bytes* bound = nullptr;
    draw(*images_, {frame.isHdr()}, [&](const Sheet& sheet) {
      if (!sheet.picture) return false;
      if (std::exchange(bound, sheet.picture.get()) == sheet.picture.get()) return true;
      const gpu::Pipeline& pipeline = images_->pipeline();
      const auto picture =
          images_->filtered(*pictures_.textureOf(commands, sheet.picture), frame.quality);
      pipeline.use(commands, pipeline.describe(commands, {{"picture", picture}}));
      return true;
    });
  }
}

}  // namespace tellurion
