// Real files, against their publishers' extents and ranges and against surveyed summits.
#include <algorithm>
#include <cmath>

#include "io/test_fixture.h"

namespace tellurion {
namespace {

using PublicData = RastersTest;

struct Expected {
  const char* file;
  Bounds bounds;
  const char* crs = "";
  double lowest = NAN, highest = NAN;
  double rounding = 0.011;  // Of the published bounds.
};

TEST_F(PublicData, ElevationHasItsPlaceAndRange) {
  SKIP_WITHOUT_TEST_DATA();
  const Expected files[] = {
      {"dem/alps.tif", {11, 47, 12, 48}, "", 462, 3457},
      {"dem/mt_everest_90m.tif", {86, 27, 87, 28}, "", 192, 8642},
      {"dem/SainteHelens.dem", {-122.25, 46.12, -122.12, 46.25}, "", 682, 2543},
      {"dem/AST_L1A_00303182012144228_Z.tif", {-73.34, -46.64, -73.13, -46.47}},
      {"dem/fiji_antimeridian.tif", {170, -30, 190, -10}, "", -10234, 610, 0.05},
      {"dem/vanderford_bathymetry_epsg3031.tif", {108, -66.8, 112, -65.1}, "", -2340, -19, 0.5},
      {"dem/LisbonElevation.tif", {-9.24, 38.68, -9.09, 38.80}, "", -6.8, 217.9},
      {"dem/lisbon_scale_offset.tif", {-9.24, 38.68, -9.09, 38.80}, "", -6.8, 217.9},
      {"dem/zion_srtm.tif", {-113.24, 37.13, -112.85, 37.51}},
      {"dem/sba_elev32_wgs84_512x512.tif", {-119.834, 34.429, -119.818, 34.445}, "4326", 2.5, 20.7},
      {"uk/lake_district_terrain50.tif", {-3.55, 54.2, -2.61, 54.75}, "", -2.8, 972.7},
      {"uk/hampstead_dsm_2m.tif", {-0.185, 51.549, -0.125, 51.586}},
      {"uk/lidar", {-0.184, 51.558, -0.154, 51.577}, "EPSG:27700"}};
  for (const Expected& expected : files) {
    SCOPED_TRACE(expected.file);
    options.crs = expected.crs;
    const auto grid = open(testData(expected.file)).heights;
    expectBounds(gridOf(grid).layout().bounds, expected.bounds, expected.rounding);
    if (std::isnan(expected.lowest)) continue;
    std::vector<float> heights = cellsOf(grid).pixels;
    std::erase_if(heights, [](float height) { return std::isnan(height); });
    EXPECT_NEAR(std::ranges::min(heights), expected.lowest, 0.6);
    EXPECT_NEAR(std::ranges::max(heights), expected.highest, 0.6);
  }
}

TEST_F(PublicData, SummitsStandWhereTheyWereSurveyed) {
  SKIP_WITHOUT_TEST_DATA();
  const struct {
    const char* file;
    LatLon place;
    double metres;
  } summits[] = {{"dem/N44W072.hgt", latLon(44.2705, -71.3033), 1917},         // Mount Washington
                 {"dem/N42E001.hgt.zip", latLon(42.5917, 1.4436), 2942},       // Coma Pedrosa
                 {"dem/n00_e006_3arc_v2.dt1", latLon(0.2692, 6.5417), 2024},   // Pico de São Tomé
                 {"dem/alps.tif", latLon(47.3122, 11.3836), 2334},             // Hafelekarspitze
                 {"dem/colorado_feet.tif", latLon(37.5775, -105.4856), 4372},  // Blanca Peak
                 {"uk/terrain50", latLon(54.4542, -3.2116), 978},              // Scafell Pike
                 {"uk/lake_district_terrain50.tif", latLon(54.5272, -3.0162), 950}};  // Helvellyn
  for (const auto& [file, place, metres] : summits) {
    options.metresPerVerticalUnit = std::string(file).ends_with("feet.tif") ? 0.3048 : 1;
    const auto grid = open(testData(file)).heights;
    const glm::ivec2 cell(cellAt(grid, place));
    const auto near = valueOf(grid->read({cell.x - 1, cell.y - 1, 3, 3}, 0, Fidelity::kExact, {}));
    float highest = 0;
    for (const float height : near.cells.pixels) highest = std::fmax(highest, height);
    // A cell of 90 m rounds a sharp summit off by tens of metres.
    EXPECT_NEAR(highest, metres - 25, 35) << file;
  }
}

TEST_F(PublicData, ImageryHasItsPlaceAndShowsContrast) {
  SKIP_WITHOUT_TEST_DATA();
  const Expected files[] = {
      {"imagery/LE71400412000304SGS00_RGB.tif", {86.78, 27.92, 87.02, 28.10}},
      {"imagery/sba_rgb_wgs84_512x512.tif", {-119.834, 34.429, -119.818, 34.445}},
      {"imagery/RGB.byte.tif", {-78.96, 23.57, -76.58, 25.55}},
      {"imagery/quebec_16bit.tif", {-75.99, 44.94, -72.91, 47.09}},
      {"imagery/cog_dateline.tif", {178.0, 50.58, 181.49, 52.78}},
      {"imagery/zion_nlcd2011.tif", {-113.24, 37.13, -112.85, 37.52}},
      {"imagery/SP27GTIF.tiff", {-87.67, 41.83, -87.58, 41.92}}};
  for (const Expected& expected : files) {
    SCOPED_TRACE(expected.file);
    const auto grid = open(testData(expected.file)).colours;
    expectBounds(gridOf(grid).layout().bounds, expected.bounds, expected.rounding);
    const auto [darkest, lightest] = std::ranges::minmax(cellsOf(grid, 2).pixels, {}, &Rgba::g);
    EXPECT_GT(lightest.g - darkest.g, 100);
  }
}

TEST_F(PublicData, WhatAFileLacksIsAskedFor) {
  SKIP_WITHOUT_TEST_DATA();
  for (const char* file : {"dem/sba_elev32_wgs84_512x512.tif", "uk/lidar", "imagery/a39se10.jpg"}) {
    EXPECT_THAT(refusal(testData(file)), testing::HasSubstr("--crs"));
  }
  for (const char* file : {"dem/elev32_sba_512x512.bil", "dem/bigtujunga_1197x643_u16le.raw"}) {
    EXPECT_THAT(refusal(testData(file)), testing::HasSubstr("RAW"));
  }
}

}  // namespace
}  // namespace tellurion
