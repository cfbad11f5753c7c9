#include "render/grids/grid_patch.h"

#include <glm/matrix.hpp>

namespace tellurion {
namespace {

using Frame = GridRegion::Frame;
using Source = GridPatch::Source;

// Chebyshev's, which spread a cubic's error evenly.
constexpr glm::dvec4 kNodes(-0.92387953, -0.38268343, 0.38268343, 0.92387953);
constexpr std::uint32_t kFirstLevelWithCubicLatitude = 4;
// In half sides of the tile. Further from a pole, longitude is as good as a cubic.
constexpr double kNearPole = 10;
constexpr float kUnlimited = 1e9F;
constexpr double kThinPixels = 1, kZonePixels = 1.4, kHeavyPixels = 2;

glm::dmat4 coefficientsFromValues() {
  return glm::inverse(glm::dmat4(glm::dvec4(1), kNodes, kNodes * kNodes, kNodes * kNodes * kNodes));
}

// Coordinates from -1 to 1 over a tile. A cap's tile is seen from the pole's centre of curvature,
// where all its verticals meet, and projected on the plane that touches it.
class Chart {
 public:
  Chart(const TileKey& key, const Ecef& centre, const Ellipsoid& on)
      : on_(on),
        key_(key),
        centre_(centre),
        axes_(ecefFromLocal(placeInTile(key, {0.5, 0.5}))),
        halfSide_(widthInRadians(key) * on_.equatorialRadius / 2) {}

  LatLon placeAt(glm::dvec2 point) const {
    if (key_.face == Face::kMercator) return placeInTile(key_, (point + 1.0) / 2.0);
    return on_.toGeodetic(centre_ + axes_ * glm::dvec3(point * halfSide_, 0)).place;
  }

  glm::dmat4 matrix() const {
    if (key_.face == Face::kMercator) return {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, -1, -1, 0, 1};
    const double radius = on_.equatorialRadius / (1 - on_.flattening);
    return glm::transpose(glm::dmat4({axes_[0] / halfSide_, 0}, {axes_[1] / halfSide_, 0},
                                     glm::dvec4(0), {axes_[2] / radius, 1}));
  }

  bool isNearPole() const { return glm::length(glm::dvec2(centre_)) < kNearPole * halfSide_; }

 private:
  Ellipsoid on_;
  TileKey key_;
  Ecef centre_;
  glm::dmat3 axes_;
  double halfSide_;
};

Source sourceFor(const TileKey& key, const Chart& chart, const GridRegion& region) {
  if (key.face != Face::kMercator) {
    return region.isInDegrees() && chart.isNearPole() ? Source::kAroundPole : Source::kPosition;
  }
  return region.isInDegrees() && key.level < kFirstLevelWithCubicLatitude ? Source::kTileUvAndUp
                                                                          : Source::kTileUv;
}

// Sets the polynomials, and returns the coordinates that they count from.
glm::dvec2 fit(const Chart& chart, const GridRegion& region, GridPatch& patch) {
  static const glm::dmat4 kFit = coefficientsFromValues();
  glm::dvec2 origin = region.toGrid(chart.placeAt({0, 0}));
  if (patch.source == Source::kTileUvAndUp) origin.y = 0;
  if (patch.source == Source::kAroundPole) origin = {0, std::copysign(90.0, origin.y)};
  glm::dmat4 east, north;
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 4; ++row) {
      const LatLon place = chart.placeAt({kNodes[column], kNodes[row]});
      glm::dvec2 value = region.toGrid(place) - origin;
      if (patch.source == Source::kAroundPole) {
        const double turn = place.lon.radians();
        value = std::abs(value.y) * glm::dvec2(std::cos(turn), std::sin(turn));
      } else if (region.isInDegrees()) {
        value.x = std::remainder(value.x, 360);
      }
      east[column][row] = value.x;
      north[column][row] = value.y;
    }
  }
  patch.params.east = kFit * east * glm::transpose(kFit);
  patch.params.north = kFit * north * glm::transpose(kFit);
  return origin;
}

void setLines(const GridRegion& region, glm::dvec2 origin, const GridSpacing& view,
              const GridSpacing& tile, glsl::GridPatchParams& params) {
  const bool zones = region.frame == Frame::kZones;
  if (zones) origin -= glm::dvec2(region.bounds.west, region.bounds.south);
  for (int tier = 0; tier < 3; ++tier) {
    const glm::dvec2 apart = zones ? region.zoneSize : tile.apart(tier);
    const auto widthOn = [&](int axis) {
      if (zones) return kZonePixels;
      const bool square = !region.isInDegrees() && apart[axis] == kGridSquareMetres;
      return square || apart[axis] > 5.5 * view.apart()[axis] ? kHeavyPixels : kThinPixels;
    };
    const glm::vec2 perUnit = 1.0 / apart;
    const glm::vec2 phase = origin / apart - glm::round(origin / apart);
    params.eastPerUnit[tier] = perUnit.x;
    params.eastPhase[tier] = phase.x;
    params.eastWidth[tier] = static_cast<float>(widthOn(0));
    params.northPerUnit[tier] = perUnit.y;
    params.northPhase[tier] = phase.y;
    params.northWidth[tier] = static_cast<float>(widthOn(1));
  }
}

// Edges far off the tile are brought closer, to keep them finite.
glm::vec4 uvOf(const Bounds& region, const TileKey& key) {
  if (key.face != Face::kMercator) return {-1, -1, 2, 2};
  const Bounds tile = boundsOf(key);
  const auto corner = [&](double lat, double lon) {
    const double v = uvInTile(key, latLon(std::clamp(lat, -89.0, 89.0), 0)).y;
    return glm::clamp(glm::dvec2((lon - tile.west) / (tile.east - tile.west), v), -1.0, 2.0);
  };
  return {corner(region.north, region.west), corner(region.south, region.east)};
}

}  // namespace

std::vector<GridPatch> gridPatchesOn(const TileKey& key, const Ecef& meshCentre,
                                     const GridSpacing& view, const GridSpacing& tile,
                                     const Ellipsoid& on) {
  const Chart chart(key, meshCentre, on);
  std::vector<GridRegion> regions = gridRegionsIn(boundsOf(key), tile);
  // The two halves of UPS are one grid, and a cap's tile cannot be cut along a meridian.
  if (key.face != Face::kMercator && regions.size() > 1) regions.resize(1);
  std::vector<GridPatch> patches;
  for (const GridRegion& region : regions) {
    GridPatch patch{.params = {.chart = chart.matrix()},
                    .source = sourceFor(key, chart, region),
                    .isZoned = region.frame == Frame::kZones || region.frame == Frame::kUtm,
                    .linesAreZones = region.frame == Frame::kZones,
                    .region = region.frame == Frame::kDegrees ? glm::vec4(-1, -1, 2, 2)
                                                              : uvOf(region.bounds, key),
                    .limits = glm::vec4(-1, -1, 1, 1) * kUnlimited};
    const glm::dvec2 origin = fit(chart, region, patch);
    setLines(region, origin, view, tile, patch.params);
    if (region.frame == Frame::kBritish) patch.limits = {-origin, glm::dvec2(7e5, 13e5) - origin};
    patches.push_back(patch);
  }
  return patches;
}

}  // namespace tellurion
