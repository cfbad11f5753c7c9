#include "render/contours/contour_pass.h"

#include "render/aids/tile_memo.h"
#include "shaders/contour.frag.h"

namespace tellurion {
namespace {

constexpr double kLargestBilinearPixels = 2.5;

glm::dvec2 samplesPerMetre(const DrawnTile& tile, const Ellipsoid& ellipsoid) {
  if (tile.key.face != Face::kMercator) return {0, 0};
  const HeightTile& heights = *tile.shape->heights;
  const double half = 0.5 / (heights.grid().cells * rectangleIn(heights.key(), tile.key).scale);
  const auto metresAlong = [&](glm::dvec2 axis) {
    return glm::distance(ellipsoid.toEcef({placeInTile(tile.key, 0.5 - half * axis)}),
                         ellipsoid.toEcef({placeInTile(tile.key, 0.5 + half * axis)}));
  };
  return {1 / metresAlong({1, 0}), 1 / metresAlong({0, 1})};
}

}  // namespace

bool needsCubicSurface(const DrawnTile& tile, const View& view, const Ellipsoid& on) {
  const HeightTile& heights = *tile.shape->heights;
  // A thinned grid has no border for the spline. It is magnified only until its children load.
  if (heights.grid().cells != kTileSize) return false;
  const double sampleMetres = widthInRadians(heights.key()) * on.equatorialRadius / kTileSize;
  return sampleMetres > kLargestBilinearPixels * pixelMetresOn(tile, view);
}

ContourPass::ContourPass(const gpu::Device& device)
    : ground_(device, GroundPipeline::overGround(
                          kContourFrag, {"kHdrTarget", "kCubic", "kContours", "kSlope"})) {}

void ContourPass::record(const SceneFrame& frame, const TilePools& pools, double intervalMetres) {
  const Snapshot& snapshot = frame.snapshot;
  const bool slope = frame.picture.aids.slope;
  for (const bool cubic : {true, false}) {
    const auto suits = [&](const DrawnTile& tile) {
      const HeightRange range = tile.shape->heights->rangeOver(tile.shape->heights->key());
      return range.high > range.low &&
             needsCubicSurface(tile, snapshot.view(), snapshot.body().ellipsoid) == cubic;
    };
    if (std::ranges::none_of(snapshot.tiles(), suits)) continue;
    ground_.record(frame, pools, {frame.isHdr(), cubic, intervalMetres > 0, slope}, {},
                   [&](const DrawnTile& tile, glsl::TileParams& params) {
                     if (!suits(tile)) return false;
                     params.own = {intervalMetres, frame.picture.pixelRatio,
                                   slope && cubic ? samplesPerMetre(tile, snapshot.body().ellipsoid)
                                                  : glm::dvec2(0)};
                     return true;
                   });
  }
}

}  // namespace tellurion
