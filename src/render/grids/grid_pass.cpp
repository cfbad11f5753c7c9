#include "render/grids/grid_pass.h"

#include "shaders/grid.frag.h"
#include "shaders/grid.vert.h"

namespace tellurion {
namespace {

// Lines that are closer than this, all over a tile, have faded away in grid.frag.
constexpr double kFaintestPixels = 8;
// Of 100 km squares. Below this a tile spans so many zones that only they are drawn.
constexpr double kSmallestSquarePixels = 14;

gpu::PipelineSpec gridPipeline() {
  gpu::PipelineSpec spec = GroundPipeline::overGround(kGridFrag, {"kHdrTarget"});
  spec.vertex = kGridVert;
  return spec;
}

// Spacings are chosen for the Earth, so a pixel counts as what its angle would span there.
double asOnEarth(double metres, const Snapshot& snapshot) {
  return metres * (kWgs84.equatorialRadius / snapshot.body().ellipsoid.equatorialRadius);
}

AidScale asOnEarth(AidScale scale, const Snapshot& snapshot) {
  scale.pixelMetres = asOnEarth(scale.pixelMetres, snapshot);
  return scale;
}

}  // namespace

GridPass::GridPass(const gpu::Device& device) : ground_(device, gridPipeline()) {}

void GridPass::addLabels(const SceneFrame& frame, const AidScale& scale,
                         std::vector<Caption>& captions) {
  labels_.beginFrame();
  for (const DrawnTile& tile : frame.snapshot.tiles()) {
    const double pixel = frame.picture.pixelRatio *
                         asOnEarth(pixelMetresOn(tile, frame.snapshot.view()), frame.snapshot);
    const auto rungs =
        rungsOn(tile.key, pixel, frame.picture.aids.grid, asOnEarth(scale, frame.snapshot));
    if (!rungs) continue;
    const auto& labels =
        labels_.get(tile.key, *rungs, [&] { return gridLabelsIn(tile.key, *rungs); });
    captions.insert(captions.end(), labels.begin(), labels.end());
  }
}

void GridPass::record(const SceneFrame& frame, const TilePools& pools, const AidScale& scale) {
  const GridSpacing view =
      gridSpacingFor(frame.picture.aids.grid, asOnEarth(scale, frame.snapshot));
  const std::vector<DrawnTile>& tiles = frame.snapshot.tiles();
  struct OfTile {
    std::span<const GridPatch> patches;
    std::size_t first;
  };
  std::vector<OfTile> ofTiles;
  std::vector<glsl::GridPatchParams> all;
  std::size_t most = 0;
  if (on_ != frame.snapshot.body().ellipsoid) patches_ = {};
  on_ = frame.snapshot.body().ellipsoid;
  patches_.beginFrame();
  for (const DrawnTile& tile : tiles) {
    const double pixel = frame.picture.pixelRatio *
                         asOnEarth(pixelMetresOn(tile, frame.snapshot.view()), frame.snapshot);
    const double least =
        kSmallestSquarePixels * pixel > kGridSquareMetres && view.kind != scene::GridKind::kLatLon
            ? kSmallestSquarePixels * pixel
            : kFaintestPixels * pixel;
    const GridSpacing spacing = view.widenedTo(least, nearestEquator(tile.key));
    const auto& patches = patches_.get(tile.key, {view, spacing}, [&] {
      return gridPatchesOn(tile.key, tile.shape->mesh->centre, view, spacing, on_);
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
