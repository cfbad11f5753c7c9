#include <GeographicLib/PolarStereographic.hpp>
#include <GeographicLib/TransverseMercator.hpp>
#include <glm/geometric.hpp>

#include <random>

#include "geo/ellipsoid.h"
#include "testing/support.h"
#include "tiles/cell_map.h"
#include "tiles/test_grids.h"

namespace tellurion {
namespace {

using Projection = MemoryGrid<float>::Projection;

// 30 m cells in zone 32, failing 60° from its meridian as PROJ does.
glm::dvec2 utmCells(LatLon place) {
  if (std::abs(std::remainder(place.lon.degrees - 9, 360)) > 60) return glm::dvec2(NAN);
  glm::dvec2 metres;
  GeographicLib::TransverseMercator::UTM().Forward(9, place.lat.degrees, place.lon.degrees,
                                                   metres.x, metres.y);
  return glm::dvec2(metres.x - 150'000, 5'300'000 - metres.y) / 30.0;
}

glm::dvec2 polarCells(LatLon place) {
  glm::dvec2 metres;
  GeographicLib::PolarStereographic::UPS().Forward(false, place.lat.degrees, place.lon.degrees,
                                                   metres.x, metres.y);
  return glm::dvec2(metres.x, -metres.y) / 2000.0 + 200.0;
}

glm::dvec2 wrappingCells(LatLon place) {
  return glm::dvec2(std::remainder(place.lon.degrees, 360) + 180, 90 - place.lat.degrees) * 10.0;
}

template <class Pixel>
Patch<Pixel> readTile(const Layer<Pixel>& layer, const TileKey& key,
                      Fidelity fidelity = Fidelity::kExact) {
  return layer.source->read(key, tileArea(kTileBorder), fidelity, {});
}

// Calls `check(place, texel)` for each texel of the patch.
template <class Pixel, class Check>
void forEachTexel(const TileKey& key, const Patch<Pixel>& patch, Check check) {
  for (int y = 0; y < patch.area.height; ++y) {
    for (int x = 0; x < patch.area.width && !testing::Test::HasFailure(); ++x) {
      check(placeOfTexel(key, patch.area.x + x + kTileBorder, patch.area.y + y + kTileBorder),
            patch.texels.at(x, y));
    }
  }
}

TEST(CellMap, StaysWithinATenthOfACellOrTexel) {
  const LatLon alps = latLon(47.5, 11.5), pole = latLon(-89.9, 30);
  const std::vector<std::pair<TileKey, Projection>> cases{
      {tileAt(alps, 12), utmCells},  {tileAt(alps, 6), utmCells},
      {tileAt(alps, 2), utmCells},   {tileAt(pole, 0), polarCells},
      {tileAt(pole, 2), polarCells}, {tileAt(pole, 0), wrappingCells},
      {{0, 0, 0}, wrappingCells},    {{4, 15, 5}, wrappingCells}};
  for (const auto& [key, project] : cases) {
    const CellMap map =
        mapTexels(key, tileArea(kTileBorder), [&, &project = project](auto places, auto cells) {
          std::ranges::transform(places, cells.begin(), project);
        });
    for (int y = 0; y < kTileSpan; y += 3) {
      for (int x = 0; x < kTileSpan; x += 3) {
        const auto exact = [&, &key = key, &project = project](int dx, int dy) {
          return project(placeOfTexel(key, x + dx, y + dy));
        };
        if (std::isnan(exact(0, 0).x)) {
          ASSERT_TRUE(std::isnan(map.at(x, y).x));
          continue;
        }
        const double texel = std::fmin(glm::distance(exact(0, 0), exact(1, 0)),
                                       glm::distance(exact(0, 0), exact(0, 1)));
        ASSERT_LE(glm::distance(map.at(x, y), exact(0, 0)), 0.1 * std::max(1.0, texel))
            << toString(key) << " " << x << " " << y;
      }
    }
  }
}

TEST(GridTiles, AMarkedCellOfAProjectedGridLandsInItsPlace) {
  Raster<float> cells(2000, 2000);
  const LatLon mark = latLon(47.6, 11.4);
  const glm::ivec2 cell(utmCells(mark));
  cells.at(cell.x, cell.y) = 100;
  const auto grid = std::make_shared<MemoryGrid<float>>(
      cells, GridLayout{2000, 2000, {10.9, 47.2, 11.9, 47.9}, 30}, utmCells);
  const TileKey key = tileAt(mark, 13);
  glm::dvec2 moment(0);
  double sum = 0;
  forEachTexel(key, readTile(layerOf(grid), key), [&](LatLon place, float height) {
    if (height == 0) return;
    moment += utmCells(place) * double{height};
    sum += height;
  });
  EXPECT_LT(glm::distance(moment / sum, glm::dvec2(cell) + 0.5), 0.1);
  EXPECT_LT(grid->located, 500);
}

TEST(GridTiles, ARampIsKeptAtEveryLevel) {
  const auto ramp = [](LatLon place) {
    return static_cast<float>(3000 + 100 * (place.lat.degrees - 47) +
                              100 * (place.lon.degrees - 11));
  };
  const ElevationLayer layer = layerOf(gridInDegrees({11, 47, 12, 48}, 512, 512, ramp));
  for (std::uint32_t level = 5; level <= 20; level += 3) {
    const TileKey key = tileAt(latLon(47.5, 11.5), level);
    int checked = 0;
    forEachTexel(key, readTile(layer, key), [&](LatLon place, float height) {
      if (!Bounds{11.1, 47.1, 11.9, 47.9}.contains(place)) return;
      ASSERT_NEAR(height, ramp(place), 0.1) << level;
      ++checked;
    });
    EXPECT_GT(checked, 50);
  }
}

TEST(GridTiles, AGlobalGridIsSmoothAcrossTheAntimeridianAndThePoles) {
  const auto field = [](LatLon place) {
    return static_cast<float>(glm::dot(upAt(place), {300, 800, 500}));
  };
  const ElevationLayer layer = layerOf(gridInDegrees({}, 1024, 512, field));
  for (const TileKey& key :
       {kRootTiles[0], kRootTiles[1], kRootTiles[2], TileKey{5, 31, 9}, TileKey{5, 0, 0},
        tileAt(latLon(90, 0), 3), tileAt(latLon(-88, 180), 2)}) {
    const Patch<float> patch = readTile(layer, key);
    ASSERT_EQ(patch.texels.pixels.size(), kTileSpan * kTileSpan) << toString(key);
    // The field changes by up to 17 in a degree, and positions are good to a tenth of a texel.
    const double tolerance = std::max(0.5, 1.7 * texelMetres(key) / 111'320);
    // Nearer to a pole than the first row's centres, that row's values hold.
    forEachTexel(key, patch, [&](LatLon place, float height) {
      ASSERT_NEAR(height, field(place), std::abs(place.lat.degrees) > 89.8 ? 3 : tolerance)
          << toString(key);
    });
  }
}

TEST(GridTiles, AGridAcrossTheAntimeridianShowsOnBothSides) {
  const ElevationLayer layer =
      layerOf(gridInDegrees({170, -30, 190, -10}, 64, 64,
                            [](LatLon place) { return static_cast<float>(place.lon.degrees); }));
  for (const std::uint32_t level : {0U, 4U, 9U}) {
    for (const double lon : {176.0, 184.0}) {
      const TileKey key = tileAt(latLon(-20, lon), level);
      const Patch<float> patch = readTile(layer, key);
      const glm::ivec2 texel(uvInTile(key, latLon(-20, lon)) * 256.0);
      EXPECT_NEAR(patch.texels.at(texel.x - patch.area.x, texel.y - patch.area.y), lon, 1);
    }
  }
}

TEST(GridTiles, CliffsDoNotRingAndVoidsDoNotBleed) {
  std::mt19937 random(3);
  const ElevationLayer layer = layerOf(gridInDegrees({0, 0, 1, 1}, 64, 64, [&](LatLon) {
    return std::array{500.0F, 500.0F, 2500.0F, 2500.0F, kVoidHeight}[random() % 5];
  }));
  const TileKey key = tileAt(latLon(0.5, 0.5), 10);
  const Patch<float> patch = readTile(layer, key);
  for (const float height : patch.texels.pixels) {
    ASSERT_FALSE(height < 499.9F || height > 2500.1F) << height;
  }
  const auto voids =
      std::ranges::count_if(patch.shares.pixels, [](float share) { return share < 0; });
  EXPECT_NEAR(static_cast<double>(voids) / (kTileSpan * kTileSpan), 0.15, 0.07);
}

TEST(GridTiles, ColoursAreAveragedInLinearLightWithoutTransparentOnes) {
  int cell = 0;
  const std::array stripes{Rgba{0, 0, 0, 255}, Rgba{255, 255, 255, 255}, Rgba{255, 0, 0, 0},
                           Rgba{255, 0, 0, 0}};
  const ImageryLayer layer =
      layerOf(gridInDegrees({0, 0, 1, 1}, 512, 512, [&](LatLon) { return stripes[cell++ % 4]; }));
  const Patch<Rgba> patch = readTile(layer, tileAt(latLon(0.5, 0.5), 6));
  const Rgba mean = patch.texels.at(patch.area.width / 2, patch.area.height / 2);
  EXPECT_NEAR(mean.r, 188, 1);
  EXPECT_EQ(mean.r, mean.g);
  EXPECT_NEAR(mean.a, 128, 1);
}

TEST(GridTiles, TheFinestLevelHasTexelsNoLargerThanCells) {
  const ElevationLayer layer =
      layerOf(gridInDegrees({11, 47, 11.1, 47.1}, 100, 100, [](LatLon) { return 0.0F; }));
  std::uint32_t level = 0;
  while (layer.source->refines(tileAt(latLon(47.05, 11.05), level + 1))) ++level;
  const double cellsPerFinestTexel =
      texelMetres(tileAt(latLon(47.05, 11.05), level)) / layer.source->resolutionMetres();
  EXPECT_LE(cellsPerFinestTexel, 1);
  EXPECT_GT(cellsPerFinestTexel, 0.5);
  EXPECT_FALSE(layer.source->refines(tileAt(latLon(-47, 11), 3)));
}

TEST(GridTiles, SamplesBilinearlyOnTheGridsOwnCells) {
  int cell = 0;
  const std::array values{10.0F, 20.0F, kVoidHeight, 40.0F, 80.0F, 60.0F};
  const auto source =
      layerOf(gridInDegrees({0, 0, 3, 2}, 3, 2, [&](LatLon) { return values[cell++]; })).source;
  EXPECT_FLOAT_EQ(valueOf(source->sample(latLon(1.25, 0.75))).value, 12.5F * 0.75F + 50 * 0.25F);
  EXPECT_FLOAT_EQ(valueOf(source->sample(latLon(1.5, 1.9))).value, 20);
  EXPECT_FLOAT_EQ(valueOf(source->sample(latLon(0, 0))).nearest, 40);
  EXPECT_TRUE(std::isnan(valueOf(source->sample(latLon(1.5, 2.1))).nearest));
  EXPECT_EQ(valueOf(source->sample(latLon(1, 3.1))).nearest, kOutsideHeight);
}

TEST(GridTiles, AFaultIsAVoidAndOneWarning) {
  const auto grid = gridInDegrees({0, 0, 1, 1}, 64, 64, [](LatLon) { return 5.0F; });
  grid->broken = true;
  std::vector<std::string> warnings;
  const ElevationLayer layer{
      .source = tilesOfGrid(grid, [&](const std::string& text) { warnings.push_back(text); })};
  for (const std::uint32_t level : {11U, 12U}) {
    EXPECT_TRUE(std::isnan(readTile(layer, tileAt(latLon(0.5, 0.5), level)).texels.at(100, 100)));
  }
  EXPECT_EQ(warnings, std::vector<std::string>{"memory.tif is broken"});
  EXPECT_FALSE(layer.source->sample(latLon(0.5, 0.5)));
}

}  // namespace
}  // namespace tellurion
