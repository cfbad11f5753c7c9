#include "tiles/layer_stack.h"

#include <gmock/gmock.h>

#include "testing/support.h"
#include "tiles/test_grids.h"

namespace tellurion {
namespace {

using testing::ElementsAre;

constexpr Bounds kRegion{11, 47, 12, 48};
constexpr LatLon kMiddle = latLon(47.5, 11.5);
constexpr Rgba kRed{255, 0, 0, 255}, kBlue{0, 0, 255, 255};

template <class Pixel>
Layer<Pixel> plain(Bounds bounds, int cells, Pixel value, const std::string& name = "",
                   LevelRange levels = {}) {
  return layerOf(gridInDegrees(bounds, cells, cells, [&](LatLon) { return value; }), name, levels);
}

// Has a round void in the middle.
template <class Height>
ElevationLayer holed(double radiusDegrees, Height height) {
  return layerOf(gridInDegrees(kRegion, 600, 600,
                               [&](LatLon place) {
                                 const bool inVoid =
                                     std::hypot(place.lat.degrees - 47.5,
                                                place.lon.degrees - 11.5) < radiusDegrees;
                                 return inVoid ? kVoidHeight : static_cast<float>(height(place));
                               }),
                 "holed");
}

std::shared_ptr<const LayerStack> stackOf(StackContents contents) {
  return valueOf(LayerStack::create(std::move(contents)));
}

ElevationTile heightsOf(const LayerStack& stack, const TileKey& key) {
  return *stack.elevation(key, Fidelity::kExact, {});
}

float drawnHeight(const LayerStack& stack, LatLon place, std::uint32_t level) {
  return texelAt(heightsOf(stack, tileAt(place, level)).heights, tileAt(place, level), place);
}

std::uint8_t drawnFlags(const LayerStack& stack, LatLon place, std::uint32_t level) {
  return texelAt(heightsOf(stack, tileAt(place, level)).flags, tileAt(place, level), place) &
         (kSea | kUnknownGround);
}

Rgba drawnColour(const LayerStack& stack, LatLon place, std::uint32_t level) {
  const TileKey key = tileAt(place, level);
  return texelAt(stack.imagery(key, Fidelity::kExact, {})->colours, key, place);
}

// Descends as the streamer does.
std::uint32_t finestImagery(const LayerStack& stack, LatLon place) {
  std::uint32_t level = 0;
  while (stack.imagery(tileAt(place, level), Fidelity::kExact, {})
             ->detail.finer[tileAt(place, level + 1).quadrant()])
    ++level;
  return level;
}

TEST(LayerStack, WithNoLayerIsLevelUnknownAndNeutral) {
  const auto stack = stackOf({.builtInEarth = false});
  EXPECT_EQ(drawnHeight(*stack, kMiddle, 3), 0);
  EXPECT_EQ(drawnFlags(*stack, kMiddle, 3), kUnknownGround);
  const Rgba colour = drawnColour(*stack, kMiddle, 3);
  EXPECT_NEAR(colour.r, colour.b, 10);
  EXPECT_EQ(colour.a, 255);
  EXPECT_FALSE(valueOf(stack->ground(kMiddle)));
  EXPECT_EQ(finestImagery(*stack, kMiddle), 0);
}

TEST(LayerStack, TheTopLayerAnswersAndLeavesOtherMeasurementsAlonePastItsFeather) {
  const auto stack =
      stackOf({.elevation = {plain(kRegion, 300, 900.0F, "dem"),
                             plain({11.49, 47.49, 11.51, 47.51}, 200, 950.0F, "lidar")}});
  for (const auto& [place, name, height] :
       {std::tuple{kMiddle, "lidar", 950.0F}, {latLon(47.5, 11.56), "dem", 900.0F}}) {
    const GroundSample sample = valueOf(stack->ground(place)).value();
    EXPECT_EQ(sample.source, name);
    EXPECT_EQ(sample.height.metres, height);
    EXPECT_FALSE(sample.builtIn);
    EXPECT_NEAR(drawnHeight(*stack, place, 14), height, 1e-3);
  }
  EXPECT_TRUE(valueOf(stack->ground(latLon(47.5, 12.5)))->builtIn);
}

TEST(LayerStack, ALayerThatIsAsFineIsNotFeathered) {
  const auto stack = stackOf(
      {.elevation = {plain(kRegion, 300, 900.0F), plain({11.4, 47.4, 11.6, 47.6}, 70, 950.0F)}});
  EXPECT_NEAR(drawnHeight(*stack, latLon(47.5, 11.6005), 14), 900, 1e-3);
}

TEST(LayerStack, CoveredLayersAreNotRead) {
  const auto heights = gridInDegrees(kRegion, 64, 64, [](LatLon) { return 1.0F; });
  const auto colours = gridInDegrees(kRegion, 640, 640, [](LatLon) { return kBlue; });
  const auto stack = stackOf(
      {{layerOf(heights), plain(kRegion, 64, 2.0F)}, {layerOf(colours), plain(kRegion, 64, kRed)}});
  EXPECT_EQ(drawnHeight(*stack, kMiddle, 11), 2);
  EXPECT_EQ(drawnColour(*stack, kMiddle, 11), kRed);
  EXPECT_EQ(heights->reads + colours->reads, 0);
}

TEST(LayerStack, TranslucentImageryBlendsInLinearLight) {
  const auto stack =
      stackOf({.imagery = {plain(kRegion, 8, kBlue), plain(kRegion, 8, Rgba{255, 0, 0, 128})}});
  EXPECT_EQ(drawnColour(*stack, kMiddle, 10), (Rgba{188, 0, 187, 255}));
}

TEST(LayerStack, ALayerIsDrawnOnlyWithinItsLevels) {
  const auto stack = stackOf({{plain(kRegion, 8, 700.0F, "", {9, 11})},
                              {plain(kRegion, 8, kBlue), plain(kRegion, 8, kRed, "", {9, 11})},
                              false});
  for (std::uint32_t level = 8; level <= 12; ++level) {
    const bool within = level >= 9 && level <= 11;
    EXPECT_EQ(drawnColour(*stack, kMiddle, level), within ? kRed : kBlue) << level;
    EXPECT_EQ(drawnHeight(*stack, kMiddle, level), within ? 700 : 0) << level;
  }
  EXPECT_EQ(finestImagery(*stack, kMiddle), 12);
  EXPECT_EQ(valueOf(stack->ground(kMiddle))->height.metres, 700);
}

TEST(LayerStack, RefinesAllTheWayToATinyLayer) {
  const auto stack = stackOf({.imagery = {plain({11.4999, 47.4999, 11.5001, 47.5001}, 100, kRed)}});
  EXPECT_EQ(finestImagery(*stack, kMiddle), 20);
  EXPECT_EQ(drawnColour(*stack, kMiddle, 20), kRed);
  EXPECT_LE(finestImagery(*stack, latLon(-30, 100)), 5);
}

TEST(LayerStack, PassesOnDraftsAndStops) {
  const auto grid = gridInDegrees(kRegion, 256, 256, [](LatLon) { return 700.0F; });
  grid->drafts = true;
  const auto stack = stackOf({.elevation = {layerOf(grid)}});
  const TileKey key = tileAt(latLon(47.5, 11), 10);
  std::stop_source stopped;
  stopped.request_stop();
  EXPECT_EQ(stack->elevation(key, Fidelity::kExact, stopped.get_token()), nullptr);
  EXPECT_EQ(stack->imagery(key, Fidelity::kExact, stopped.get_token()), nullptr);
  for (const Fidelity fidelity : {Fidelity::kDraft, Fidelity::kExact}) {
    EXPECT_EQ(stack->elevation(key, fidelity, {})->detail.fidelity, fidelity);
    EXPECT_EQ(stack->imagery(key, fidelity, {})->detail.fidelity, fidelity);
  }
  EXPECT_EQ(stack->elevation({3, 0, 0}, Fidelity::kDraft, {})->detail.fidelity, Fidelity::kExact);
}

TEST(LayerStack, CreditsTheLayersInView) {
  const auto stack =
      stackOf({{plain(kRegion, 8, 1.0F, "heights")},
               {plain(kRegion, 8, kRed, "photo"), plain(kRegion, 8, kRed, "deep", {15, 20})}});
  EXPECT_THAT(stack->credits(std::array{tileAt(kMiddle, 12), tileAt(kMiddle, 13)}),
              ElementsAre("© photo", "© heights"));
  EXPECT_THAT(stack->credits(std::array{tileAt(latLon(0, 0), 6)}),
              ElementsAre("NASA Blue Marble", "NOAA ETOPO5"));
}

TEST(LayerStack, CreditsWhatShowsThroughAnOverlay) {
  ImageryLayer overlay = plain(kRegion, 8, kRed, "roads");
  overlay.opaque = false;
  EXPECT_THAT(stackOf({.imagery = {overlay}})->credits(std::array{tileAt(kMiddle, 12)}),
              ElementsAre("© roads", "NASA Blue Marble", "NOAA ETOPO5"));
}

TEST(Surveys, AdjacentFilesDrawAndAnswerAsOne) {
  const auto hills = [](LatLon place) {
    return static_cast<float>(3000 + 900 * place.lon.degrees +
                              50 * std::sin(40 * place.lat.degrees));
  };
  constexpr Bounds kWest{11, 47, 11.5, 48}, kEast{11.5, 47, 12, 48};
  const auto whole = stackOf({.elevation = {layerOf(gridInDegrees(kRegion, 402, 402, hills))}});
  const auto halves = stackOf({{layerOf(gridInDegrees(kWest, 201, 402, hills)),
                                layerOf(gridInDegrees(kEast, 201, 402, hills))},
                               {plain(kWest, 201, kRed), plain(kEast, 201, kRed)}});
  for (const std::uint32_t level : {11U, 14U}) {
    const ElevationTile one = heightsOf(*whole, tileAt(kMiddle, level)),
                        two = heightsOf(*halves, tileAt(kMiddle, level));
    EXPECT_THAT(two.heights.pixels,
                testing::Pointwise(testing::FloatNear(0.1F), one.heights.pixels));
    EXPECT_THAT(two.flags.pixels, testing::Each(0));
  }
  for (std::uint32_t level = 5; level <= 13; level += 2) {
    for (int step = -4; step <= 4; ++step) {
      EXPECT_EQ(drawnColour(*halves,
                            latLon(47.5, 11.5 + std::ldexp(step, -static_cast<int>(level))), level),
                kRed);
    }
  }
  const LatLon besideSeam = latLon(47.4, 11.5003);
  EXPECT_NEAR(valueOf(halves->ground(besideSeam))->height.metres,
              valueOf(whole->ground(besideSeam))->height.metres, 0.01);
}

TEST(Voids, MeetTheirRimOverAnotherLayer) {
  const auto stack = stackOf({.elevation = {plain({10, 46, 13, 49}, 100, 480.0F, "base"),
                                            holed(0.05, [](LatLon) { return 500; })}});
  for (std::uint32_t level = 9; level <= 15; level += 2) {
    const ElevationTile tile = heightsOf(*stack, tileAt(kMiddle, level));
    const auto [least, most] = std::ranges::minmax(tile.heights.pixels);
    EXPECT_GT(least, 479.999);
    EXPECT_LT(most, 500.001);
    EXPECT_NEAR(drawnHeight(*stack, kMiddle, level), 500, 0.5);
    EXPECT_EQ(drawnFlags(*stack, kMiddle, level), 0);
  }
  EXPECT_EQ(valueOf(stack->ground(kMiddle))->height.metres, 480);
}

TEST(Voids, AreUnknownAndNoPitOverTheBuiltInEarthOrNothing) {
  for (const bool builtInEarth : {true, false}) {
    const auto stack = stackOf({{holed(0.01, [](LatLon) { return 7000; })}, {}, builtInEarth});
    EXPECT_NEAR(drawnHeight(*stack, kMiddle, 13), 7000, 30);
    EXPECT_EQ(drawnFlags(*stack, kMiddle, 13), kUnknownGround);
    EXPECT_EQ(drawnFlags(*stack, latLon(47.5, 11.52), 13), 0);
    EXPECT_FALSE(valueOf(stack->ground(kMiddle)));
  }
}

TEST(Voids, HaveNoSeamsNorJumpsAndIgnoreWhatWasReadBefore) {
  const StackContents contents{.elevation = {holed(0.12, [](LatLon place) {
                                 return 4000 + 300 * std::sin(50 * place.lat.degrees);
                               })}};
  const auto stack = stackOf(contents);
  for (std::uint32_t level = 9; level <= 12; ++level) {
    const TileKey key = tileAt(kMiddle, level);
    const Raster<float> tile = heightsOf(*stack, key).heights;
    const Raster<float> east = heightsOf(*stack, {level, key.x + 1, key.y}).heights;
    const Raster<float> south = heightsOf(*stack, {level, key.x, key.y + 1}).heights;
    for (int along = 0; along < kTileSpan; ++along) {
      for (int across = 0; across < 2 * kTileBorder; ++across) {
        ASSERT_NEAR(tile.at(kTileSize + across, along), east.at(across, along), 0.5) << level;
        ASSERT_NEAR(tile.at(along, kTileSize + across), south.at(along, across), 0.5) << level;
      }
    }
    EXPECT_NEAR(drawnHeight(*stack, kMiddle, level), drawnHeight(*stack, kMiddle, level + 1), 10);
  }
  EXPECT_TRUE(heightsOf(*stack, tileAt(kMiddle, 12)).heights ==
              heightsOf(*stackOf(contents), tileAt(kMiddle, 12)).heights);
}

TEST(Voids, TheShiftFadesAwayFromTheSurvey) {
  const auto bare = stackOf({}), stack = stackOf({.elevation = {plain(kRegion, 300, 5000.0F)}});
  EXPECT_NEAR(drawnHeight(*stack, latLon(47.5, 12.002), 12), 5000, 60);
  EXPECT_EQ(drawnHeight(*stack, latLon(47.5, 13), 12), drawnHeight(*bare, latLon(47.5, 13), 12));
}

TEST(Voids, TilesJustPastTheEdgeAreRefinedToShowTheShift) {
  // The survey ends just short of the prime meridian, an edge of tiles at every level.
  const auto stack = stackOf({.elevation = {plain({-0.1, 45, -0.001, 45.1}, 300, 900.0F)}});
  EXPECT_GE(finestImagery(*stack, latLon(45.05, 0.001)), 12);
}

TEST(BuiltInEarth, HasRealGroundEverywhere) {
  const auto stack = stackOf({});
  struct Known {
    const char* name;
    LatLon place;
    double least, most;
    bool sea;
  };
  for (const auto& [name, place, least, most, sea] :
       {Known{"Tibet", latLon(33, 88), 4700, 5500, false},
        {"Challenger Deep", latLon(11.35, 142.2), -11000, -8000, true},
        {"North Pole", latLon(90, 0), -4500, -3800, true},
        {"South Pole", latLon(-90, 0), 2600, 3000, false},
        {"Pacific at 180°", latLon(0, 180), -6000, -4500, true},
        {"Black Sea", latLon(43, 34), -2300, -1900, true},
        {"Dead Sea", latLon(31.5, 35.35), -700, -100, false},
        {"Caspian", latLon(42, 50.5), -800, -20, false},
        {"Qattara", latLon(29.6, 27.1), -140, -10, false}}) {
    const GroundSample sample = valueOf(stack->ground(place)).value();
    EXPECT_THAT(sample.height.metres, testing::AllOf(testing::Ge(least), testing::Le(most)))
        << name;
    EXPECT_EQ(sample.sea, sea) << name;
    EXPECT_NEAR(drawnHeight(*stack, place, 9), sample.height.metres, 20 + 0.03 * std::abs(least))
        << name;
    EXPECT_EQ(drawnFlags(*stack, place, 9), sea ? kSea : 0) << name;
  }
  EXPECT_GT(drawnColour(*stack, latLon(-90, 0), 0).r, 220);
  const Rgba sahara = drawnColour(*stack, latLon(23, 12), 4),
             atlantic = drawnColour(*stack, latLon(30, -40), 4);
  EXPECT_GT(sahara.r, sahara.b + 40);
  EXPECT_GT(atlantic.b, atlantic.r + 40);
}

TEST(BuiltInEarth, HasNoSeamAtTheAntimeridian) {
  const auto stack = stackOf({});
  const Raster<float> west = heightsOf(*stack, {5, 31, 17}).heights,
                      east = heightsOf(*stack, {5, 0, 17}).heights;
  for (int y = 0; y < kTileSpan; ++y) {
    for (int x = 0; x < 2 * kTileBorder; ++x)
      ASSERT_NEAR(west.at(kTileSize + x, y), east.at(x, y), 1);
  }
}

TEST(Sea, LeavesNoPitsAlongSteepCoasts) {
  const auto stack = stackOf({});
  for (const LatLon coast : {latLon(-23, -70.5), latLon(19.5, -155.5), latLon(43.7, 7.4)}) {
    const ElevationTile tile = heightsOf(*stack, tileAt(coast, 7));
    for (std::size_t i = 0; i < tile.flags.pixels.size(); ++i) {
      ASSERT_TRUE((tile.flags.pixels[i] & kSea) != 0 ? tile.heights.pixels[i] <= 0
                                                     : tile.heights.pixels[i] > -11);
    }
  }
}

TEST(Sea, NeedsBothTheMaskAndTheHeight) {
  const LatLon schiphol = latLon(52.31, 4.76), northSea = latLon(52.4, 4.1);
  const auto low = stackOf({.elevation = {plain({4, 52, 5, 52.5}, 300, -4.0F)}});
  EXPECT_FALSE(valueOf(low->ground(schiphol))->sea);
  EXPECT_EQ(drawnFlags(*low, schiphol, 11), 0);
  EXPECT_TRUE(valueOf(low->ground(northSea))->sea);
  EXPECT_EQ(drawnFlags(*low, northSea, 11), kSea);
  EXPECT_EQ(drawnHeight(*low, northSea, 11), -4);

  const auto island = stackOf({.elevation = {plain({3.9, 52.3, 4.2, 52.5}, 300, 300.0F)}});
  EXPECT_EQ(drawnFlags(*island, northSea, 11), 0);
  EXPECT_EQ(drawnFlags(*island, latLon(52.4, 3.88), 11), kSea);
}

TEST(ReliefTint, FollowsHeightAndLatitude) {
  const auto tint = [](LatLon place, float height) {
    const double lat = place.lat.degrees, lon = place.lon.degrees;
    return drawnColour(
        *stackOf({.elevation = {plain({lon - 0.1, lat - 0.1, lon + 0.1, lat + 0.1}, 100, height)}}),
        place, 12);
  };
  const auto isGreen = [](Rgba colour) { return colour.g > colour.r && colour.g > colour.b + 20; };
  const auto isSnow = [](Rgba colour) { return std::min(colour.r, colour.b) > 220; };
  EXPECT_TRUE(isGreen(tint(latLon(48, 11.5), 600)));
  EXPECT_TRUE(isSnow(tint(latLon(48, 11.5), 3600)));
  EXPECT_TRUE(isGreen(tint(latLon(0, 24), 3000)));
  EXPECT_TRUE(isSnow(tint(latLon(68, 25), 2000)));
  EXPECT_FALSE(isGreen(tint(latLon(23, 12), 600)));

  const LatLon atlantic = latLon(30, -50);
  const auto bare = stackOf({});
  const Rgba around = drawnColour(*bare, atlantic, 12);
  const Rgba painted =
      tint(atlantic, static_cast<float>(valueOf(bare->ground(atlantic))->height.metres));
  EXPECT_NEAR(painted.g, around.g, 5);
  EXPECT_NEAR(painted.b, around.b, 5);
}

TEST(ReliefTint, IsSeamlessAndLiesBeneathTheUsersImagery) {
  const ElevationLayer hills =
      holed(0.01, [](LatLon place) { return 1800 + 1200 * std::sin(90 * place.lat.degrees); });
  const auto stack = stackOf({{hills}, {plain({11, 47, 11.2, 48}, 8, kRed)}});
  EXPECT_EQ(drawnColour(*stack, latLon(47.5, 11.1), 10), kRed);
  const TileKey key = tileAt(kMiddle, 12);
  const Image west = stack->imagery(key, Fidelity::kExact, {})->colours;
  const Image east = stack->imagery({12, key.x + 1, key.y}, Fidelity::kExact, {})->colours;
  for (int y = 0; y < kTileSpan; ++y) {
    for (int x = kTileBorder - 1; x <= kTileBorder; ++x)
      ASSERT_NEAR(west.at(kTileSize + x, y).g, east.at(x, y).g, 2);
  }
}

TEST(ReliefTint, LeavesTheBuiltInImageryOverZeroPadding) {
  const auto stack = stackOf({.elevation = {plain(kRegion, 300, 0.0F)}});
  EXPECT_EQ(drawnColour(*stack, kMiddle, 11), drawnColour(*stackOf({}), kMiddle, 11));
}

TEST(ReliefTint, LeavesTheBuiltInImageryOverACoarserDem) {
  const auto stack = stackOf({.elevation = {plain({0, 40, 20, 55}, 100, 4000.0F)}});
  EXPECT_EQ(drawnColour(*stack, kMiddle, 9), drawnColour(*stackOf({}), kMiddle, 9));
}

}  // namespace
}  // namespace tellurion
