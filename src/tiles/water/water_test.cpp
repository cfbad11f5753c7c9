#include <gtest/gtest.h>

#include "testing/support.h"
#include "tiles/layer_stack.h"
#include "tiles/test_grids.h"
#include "tiles/water/water_finder.h"

namespace tellurion {
namespace {

struct Sounding {
  float surface, depth;  // The depth is 0 on land.
};

class Waters {
 public:
  explicit Waters(StackContents contents = {})
      : stack_(valueOf(LayerStack::create(std::move(contents)))), finder_(stack_) {}

  // A survey of 0.2° round a place, from a function of the kilometres east and north of it.
  template <class Height>
  static Waters surveyed(LatLon middle, Height height) {
    const double lat = middle.lat.degrees, lon = middle.lon.degrees;
    const Bounds bounds{lon - 0.1, lat - 0.1, lon + 0.1, lat + 0.1};
    return Waters({.elevation = {layerOf(gridInDegrees(bounds, 720, 720, [&](LatLon place) {
                     return static_cast<float>(
                         height((place.lon.degrees - lon) * 111.3 * std::cos(middle.lat.radians()),
                                (place.lat.degrees - lat) * 111.3));
                   }))}});
  }

  Sounding at(LatLon place, std::uint32_t level, float seaLevel = 0) const {
    return in(tileAt(place, level), place, seaLevel);
  }

  Sounding in(const TileKey& key, LatLon place, float seaLevel = 0) const {
    ElevationTile tile = *stack_->elevation(key, Fidelity::kExact, {});
    const auto water = finder_.fill(key, tile, seaLevel, {});
    return {texelAt(tile.heights, key, place),
            water ? std::max(water->depthAt(uvInTile(key, place)), 0.0F) : 0};
  }

 private:
  std::shared_ptr<const LayerStack> stack_;
  WaterFinder finder_;
};

constexpr LatLon kForest = latLon(48.3, 8.2), kSahara = latLon(24, 2), kAtlantic = latLon(40, -30);

LatLon eastOf(LatLon place, double kilometres) {
  return latLon(place.lat.degrees,
                place.lon.degrees + kilometres / 111.3 / std::cos(place.lat.radians()));
}

double bowl(double east, double north) {
  return 600 + std::max(std::hypot(east, north) - 3, 0.0) * 150;
}

TEST(Lakes, LieAtTheirOwnLevelInEveryTile) {
  const Waters waters = Waters::surveyed(kForest, bowl);
  // At the finer levels, the middle's tile holds no bank at all.
  for (const std::uint32_t level : {10, 12, 14}) {
    const Sounding middle = waters.at(kForest, level);
    EXPECT_NEAR(middle.surface, 600, 0.01) << level;
    EXPECT_GT(middle.depth, 20) << level;
    EXPECT_EQ(waters.at(eastOf(kForest, 3.3), level).depth, 0) << level;
  }
}

TEST(Lakes, AreNotSaltPansFieldsTerracesVoidsOrPadding) {
  EXPECT_EQ(Waters::surveyed(kSahara, bowl).at(kSahara, 12).depth, 0);
  const auto depthIn = [](auto height) {
    return Waters::surveyed(kForest, height).at(kForest, 12).depth;
  };
  EXPECT_EQ(depthIn([](double, double) { return 600.0; }), 0);
  EXPECT_EQ(depthIn([](double east, double north) { return 1200 - bowl(east, north); }), 0);
  EXPECT_EQ(depthIn([](double east, double north) { return bowl(east, north) - 600; }), 0);
  // The floor of a valley that falls by a metre in a kilometre, in whole metres.
  EXPECT_EQ(depthIn([](double east, double north) {
              return std::round(600 + east + std::max(std::abs(north) - 0.5, 0.0) * 300);
            }),
            0);
  EXPECT_EQ(depthIn([](double east, double north) {
              return std::hypot(east, north) < 3 ? double{kVoidHeight} : bowl(east, north);
            }),
            0);
}

double island(double east, double north) {
  return std::max(3 - std::hypot(east, north), 0.0) * 20;
}

TEST(Sea, ShelvesFromTheShoreWhereTheDataHasNoFloor) {
  const Waters waters = Waters::surveyed(kAtlantic, island);
  EXPECT_EQ(waters.at(eastOf(kAtlantic, 2.9), 13).depth, 0);
  float before = 0;
  for (const double kilometres : {3.06, 3.15, 3.3, 3.7}) {
    const float depth = waters.at(eastOf(kAtlantic, kilometres), 13).depth;
    EXPECT_GT(depth, before) << kilometres;
    before = depth;
  }
  EXPECT_GT(before, 30);
}

TEST(Sea, IsAsDeepOnBothSidesOfATilesEdge) {
  const Waters waters = Waters::surveyed(kAtlantic, island);
  const TileKey key = tileAt(eastOf(kAtlantic, 3.1), 14);
  int shelving = 0;
  for (int i = 0; i < 40; ++i) {
    const LatLon place = placeInTile(key, {i / 40.0, 0});
    const float depth = waters.in(key, place).depth;
    EXPECT_NEAR(waters.in(neighbour(key, Side::kTop), place).depth, depth, 0.1) << i;
    shelving += depth > 1 && depth < 39 ? 1 : 0;
  }
  EXPECT_GT(shelving, 3);
}

TEST(Sea, KeepsATrueFloorAndLeavesItDryAsItFalls) {
  const Waters waters = Waters::surveyed(
      kAtlantic, [](double east, double north) { return 10 - 4 * std::hypot(east, north); });
  EXPECT_NEAR(waters.at(eastOf(kAtlantic, 3), 12).depth, 2, 0.05);
  const Sounding dry = waters.at(eastOf(kAtlantic, 4), 12, -10),
                 wet = waters.at(eastOf(kAtlantic, 6), 12, -10);
  EXPECT_EQ(dry.depth, 0);
  EXPECT_NEAR(dry.surface, -6, 0.2);
  EXPECT_EQ(wet.surface, -10);
  EXPECT_NEAR(wet.depth, 4, 0.05);
}

TEST(Floods, CoverLowCoastsButNotClosedBasins) {
  const Sounding coast = Waters::surveyed(kAtlantic, island).at(eastOf(kAtlantic, 2.8), 12, 10);
  EXPECT_EQ(coast.surface, 10);
  EXPECT_NEAR(coast.depth, 6, 0.1);

  const Waters earth;
  EXPECT_EQ(earth.at(latLon(23.2, 90), 6, 70).surface, 70) << "Bangladesh, far from the coast";
  EXPECT_EQ(earth.at(latLon(47.6, 49.5), 6, 5).depth, 0) << "North of the Caspian";
  EXPECT_LT(earth.at(latLon(42, 50.5), 6, 5).surface, 0) << "The Caspian";
  const LatLon deathValley = latLon(36.25, -116.8);
  EXPECT_EQ(Waters::surveyed(deathValley, [](double east, double) { return -80 + east; })
                .at(deathValley, 11, 50)
                .depth,
            0);
}

}  // namespace
}  // namespace tellurion
