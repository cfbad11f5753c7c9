#include "worlds/procedural_ground.h"

#include <gmock/gmock.h>

#include <thread>

#include "geo/tiling.h"
#include "testing/support.h"
#include "tiles/footprint.h"
#include "tiles/tile.h"
#include "worlds/dice.h"
#include "worlds/world_kind.h"

namespace tellurion::worlds {
namespace {

constexpr double kRadius = 6371e3;
constexpr std::array kSolidKinds{"temperate", "ocean", "desert", "ice", "barren", "volcanic"};

astro::CelestialBody bodyOf(std::string_view kind, std::uint64_t seed = 1) {
  return {.ellipsoid = {kRadius, 0}, .seed = seed, .terrain = std::string(kind)};
}

template <class Pixel>
Raster<Pixel> tileOf(const TileSource<Pixel>& source, const TileKey& key,
                     Window area = tileArea(kTileBorder)) {
  return source.read(key, area, Fidelity::kExact, {}).texels;
}

LatLon anyPlace(Dice& dice) {
  const double lat = std::asin(dice.between(-1, 1)) / kRadiansPerDegree;
  return latLon(lat, dice.between(-180, 180));
}

float heightAt(const ProceduralGround& ground, LatLon place) {
  return valueOf(ground.elevation->sample(place)).value;
}

// The hardest ground to agree on.
LatLon highestOfSome(const ProceduralGround& ground) {
  Dice dice(5, 0);
  std::vector<LatLon> places(2000);
  for (LatLon& place : places) place = anyPlace(dice);
  return std::ranges::max(places, {}, [&](LatLon place) { return heightAt(ground, place); });
}

double texelOf(const TileKey& key) {
  return widthInRadians(key) * kRadius / kTileSize;
}

TEST(ProceduralGround, IsTheSameInAnyOrderAndOnAnyThread) {
  Dice dice(1, 0);
  std::vector<TileKey> keys(kRootTiles.begin(), kRootTiles.end());
  for (std::uint32_t level = 1; level <= 22; level += 3)
    keys.push_back(tileAt(anyPlace(dice), level));
  for (const char* kind : kSolidKinds) {
    const ProceduralGround first = groundOf(bodyOf(kind)), second = groundOf(bodyOf(kind));
    std::vector<std::pair<Raster<float>, Image>> backwards(keys.size());
    std::jthread([&] {
      for (std::size_t i = keys.size(); i-- > 0;) {
        backwards[i] = {tileOf(*second.elevation, keys[i]), tileOf(*second.imagery, keys[i])};
      }
    }).join();
    for (std::size_t i = 0; i < keys.size(); ++i) {
      EXPECT_TRUE(tileOf(*first.imagery, keys[i]) == backwards[i].second)
          << kind << toString(keys[i]);
      EXPECT_TRUE(tileOf(*first.elevation, keys[i]) == backwards[i].first)
          << kind << toString(keys[i]);
    }
    EXPECT_FALSE(tileOf(*groundOf(bodyOf(kind, 2)).elevation, {}) == backwards[0].first);
  }
}

template <class Pixel>
void expectSharedBorders(const TileSource<Pixel>& source, const TileKey& key) {
  const Raster<Pixel> own = tileOf(source, key);
  const TileKey right = neighbour(key, Side::kRight), below = neighbour(key, Side::kBottom);
  if (right.face == key.face) {
    EXPECT_TRUE(cropped(own, {kTileSize, 0, 2 * kTileBorder, kTileSpan}) ==
                cropped(tileOf(source, right), {0, 0, 2 * kTileBorder, kTileSpan}))
        << toString(key);
  }
  if (below.face == key.face) {
    EXPECT_TRUE(cropped(own, {0, kTileSize, kTileSpan, 2 * kTileBorder}) ==
                cropped(tileOf(source, below), {0, 0, kTileSpan, 2 * kTileBorder}))
        << toString(key);
  }
  EXPECT_TRUE(cropped(own, {37, 101, 19, 5}) == tileOf(source, key, {33, 97, 19, 5}))
      << toString(key);
}

TEST(ProceduralGround, NeighboursAgreeToTheBit) {
  for (const std::string_view kind : kKindNames) {
    const ProceduralGround ground = groundOf(bodyOf(kind));
    for (const LatLon place : {latLon(12, 34), latLon(-61, 179.99999), latLon(89.9999, -135)}) {
      for (const std::uint32_t level : {0U, 2U, 9U, 19U}) {
        expectSharedBorders(*ground.imagery, tileAt(place, level));
        if (ground.elevation) expectSharedBorders(*ground.elevation, tileAt(place, level));
      }
    }
  }
}

// The root of the mean square of the misses, over texels spread through the tile.
double missAgainstSamples(const ProceduralGround& ground, const TileKey& key) {
  const Raster<float> heights = tileOf(*ground.elevation, key, tileArea(0));
  double sum = 0, count = 0;
  for (int y = 0; y < kTileSize; y += 15) {
    for (int x = 0; x < kTileSize; x += 15, ++count) {
      const LatLon place = placeInTile(key, (glm::dvec2(x, y) + 0.5) / double{kTileSize});
      sum += std::pow(heights.at(x, y) - heightAt(ground, place), 2);
    }
  }
  return std::sqrt(sum / count);
}

// Samples are evaluated directly, with every octave, at places that geo has mapped. A tile may
// lack only octaves finer than about four texels, and no slope of those passes 45°.
TEST(ProceduralGround, EveryLevelIsWithinATexelOfTheTrueGround) {
  for (const char* kind : kSolidKinds) {
    const ProceduralGround ground = groundOf(bodyOf(kind));
    for (const LatLon place : {highestOfSome(ground), latLon(90, 0), latLon(-87, 45),
                               latLon(85.05, 10), latLon(85.06, 10)}) {
      for (std::uint32_t level = 0; level <= 18; level += 3) {
        const TileKey key = tileAt(place, level);
        EXPECT_LT(missAgainstSamples(ground, key), 0.5 * texelOf(key)) << kind << toString(key);
      }
    }
  }
}

TEST(ProceduralGround, SamplesAgreeWithTheFinestTiles) {
  for (const char* kind : kSolidKinds) {
    const ProceduralGround ground = groundOf(bodyOf(kind));
    for (const LatLon place : {highestOfSome(ground), latLon(-90, 0), latLon(0, 180)}) {
      std::uint32_t level = 0;
      while (ground.elevation->refines(tileAt(place, level + 1))) ++level;
      EXPECT_LT(texelOf(tileAt(place, level)), 0.5);
      EXPECT_LT(missAgainstSamples(ground, tileAt(place, level)), 0.02) << kind;
    }
  }
}

TEST(ProceduralGround, HasDetailAtAMetreAndNoStepsBelowIt) {
  const ProceduralGround ground = groundOf(bodyOf("temperate"));
  const LatLon place = highestOfSome(ground);
  const auto bendsOf = [&](std::uint32_t level) {
    const Raster<float> heights = tileOf(*ground.elevation, tileAt(place, level));
    float most = 0;
    for (int y = 0; y < kTileSpan; ++y) {
      for (int x = 2; x < kTileSpan; ++x) {
        most = std::max(
            most, std::abs(heights.at(x, y) - 2 * heights.at(x - 1, y) + heights.at(x - 2, y)));
      }
    }
    return most;
  };
  EXPECT_GT(bendsOf(18), 0.05);
  EXPECT_LT(bendsOf(23), 0.03);
}

TEST(ProceduralGround, CoversTheShareOfSeaThatIsAskedFor) {
  for (const double cover : {0.0, 0.3, 0.6, 0.9}) {
    astro::CelestialBody body = bodyOf("temperate", 7);
    body.seaCover = cover;
    const ProceduralGround ground = groundOf(body);
    Dice dice(2, 0);
    int wet = 0;
    for (int i = 0; i < 5000; ++i)
      wet += ground.sea && heightAt(ground, anyPlace(dice)) <= 0 ? 1 : 0;
    EXPECT_NEAR(wet / 5000.0, cover, 0.04);
  }
}

TEST(ProceduralGround, MapShowsSeaWhereTheGroundIsLowAndIceAtThePoles) {
  const ProceduralGround ground = groundOf(bodyOf("temperate"));
  const Image map = mapOf(bodyOf("temperate"), 360);
  for (int y = 50; y < 130; y += 3) {
    for (int x = 0; x < 360; x += 3) {
      if (heightAt(ground, latLon(89.5 - y, x - 179.5)) > -2500) continue;
      EXPECT_GT(map.at(x, y).b, 2 * map.at(x, y).r) << x << " " << y;
    }
  }
  EXPECT_GT(map.at(0, 0).r, 200);
  EXPECT_GT(map.at(0, 179).r, 200);
}

TEST(ProceduralGround, StaysFiniteAndLowOnTheSmallestAndLargestBodies) {
  for (const char* kind : kSolidKinds) {
    for (const double radius : {100.0, 10e3, 1e8}) {
      astro::CelestialBody body = bodyOf(kind);
      body.ellipsoid.equatorialRadius = radius;
      for (const std::uint32_t level : {0U, 6U, 24U}) {
        const Raster<float> heights =
            tileOf(*groundOf(body).elevation, tileAt(latLon(5, 5), level));
        EXPECT_TRUE(std::ranges::all_of(
            heights.pixels,
            [&](float height) { return std::abs(height) < std::min(0.3 * radius, 30e3); }))
            << kind << " " << radius << " " << level;
      }
    }
  }
}

}  // namespace
}  // namespace tellurion::worlds
