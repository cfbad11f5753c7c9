#include "render/grids/grid_pass.h"

#include "render/grids/grid_labels.h"
#include "shaders/grid.frag.h"
#include "shaders/grid.vert.h"

namespace tellurion {
namespace {

// Lines that are closer than this, all over a tile, have faded away in grid.frag.
constexpr double kFaintestPixels = 8;
// Of 100 km squares. Below this a tile spans so many zones that only they are drawn.
constexpr double kSmallestSquarePixels = 14;
constexpr double kLeastLabelledPixels = 35;
constexpr double kLeastRungPixels = 330;
constexpr double kLeastZoneNamePixels = 44;

gpu::PipelineSpec gridPipeline() {
  gpu::PipelineSpec spec = GroundPipeline::overGround(kGridFrag, {"kHdrTarget"});
  spec.vertex = kGridVert;
  return spec;
}

// Where its meridians are furthest apart.
Latitude nearestEquator(const TileKey& key) {
  const Bounds box = boundsOf(key);
  return Latitude(std::clamp(0.0, box.south, box.north));
}

int strideFor(const GridSpacing& spacing, const AidScale& scale) {
  if (!spacing.hasLines()) {
    return static_cast<int>(
        std::ceil(kLeastZoneNamePixels * scale.pixelMetres / (6 * kMetresPerDegree)));
  }
  const double pixels = spacing.metresApart(scale.latitude).y / scale.pixelMetres;
  for (const int stride : {1, 2, 3, 5}) {
    if (stride * pixels >= kLeastRungPixels) return stride;
  }
  return 10;
}

}  // namespace

GridPass::GridPass(const gpu::Device& device) : ground_(device, gridPipeline()) {}

void GridPass::addLabels(const SceneFrame& frame, const AidScale& scale,
                         std::vector<Caption>& captions) {
  const GridSpacing view = gridSpacingFor(frame.picture.aids.grid, scale);
  labels_.beginFrame();
  for (const DrawnTile& tile : frame.snapshot.tiles()) {
    const double least = kLeastLabelledPixels * frame.picture.pixelRatio *
                         pixelMetresOn(tile, frame.snapshot.view());
    const Latitude latitude = nearestEquator(tile.key);
    const GridSpacing spacing = view.widenedTo(least, latitude);
    if (spacing.hasLines() && spacing.metresApart(latitude).y < least / 2) continue;
    const int stride = strideFor(spacing, scale);
    const auto& labels = labels_.get(tile.key, {spacing, stride},
                                     [&] { return gridLabelsIn(tile.key, spacing, stride); });
    captions.insert(captions.end(), labels.begin(), labels.end());
  }
}

void GridPass::record(const SceneFrame& frame, const TilePools& pools, const AidScale& scale) {
  const GridSpacing view = gridSpacingFor(frame.picture.aids.grid, scale);
  const std::vector<DrawnTile>& tiles = frame.snapshot.tiles();
  struct OfTile {
    std::span<const GridPatch> patches;
    std::size_t first;
  };
  std::vector<OfTile> ofTiles;
  std::vector<glsl::GridPatchParams> all;
  std::size_t most = 0;
  patches_.beginFrame();
  for (const DrawnTile& tile : tiles) {
    const double pixel = frame.picture.pixelRatio * pixelMetresOn(tile, frame.snapshot.view());
    const double least =
        kSmallestSquarePixels * pixel > kGridSquareMetres && view.kind != scene::GridKind::kLatLon
            ? kSmallestSquarePixels * pixel
            : kFaintestPixels * pixel;
    const GridSpacing spacing = view.widenedTo(least, nearestEquator(tile.key));
    const auto& patches = patches_.get(tile.key, {view, spacing}, [&] {
      return gridPatchesOn(tile.key, tile.shape->mesh->centre, view, spacing);
    });
    ofTiles.push_back({patches, all.size()});
    for (const GridPatch& patch : patches) all.push_back(patch.params);
    most = std::max(most, patches.size());
  }
  if (all.empty()) return;

  const vk::DescriptorBufferInfo staged = frame.commands.stage(std::as_bytes(std::span(all)));
  // A tile is drawn once for each region on it.
  for (std::size_t round = 0; round < most; ++round) {
    ground_.record(frame, pools, {frame.isHdr()}, {{"patches", staged}},
                   [&](const DrawnTile& tile, glsl::TileParams& params) {
                     const OfTile& own = ofTiles[&tile - tiles.data()];
                     if (round >= own.patches.size()) return false;
                     const GridPatch& patch = own.patches[round];
                     params.own = patch.region;
                     params.ownToo = patch.limits;
                     params.ownLast = {own.first + round, static_cast<int>(patch.source),
                                       patch.isZoned, patch.linesAreZones};
                     params.imagery.x = static_cast<float>(frame.picture.pixelRatio);
                     return true;
                   });
  }
}

}  // namespace tellurion
