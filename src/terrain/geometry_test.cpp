#include <map>
#include <random>

#include "geo/geodesic.h"
#include "terrain/test_ground.h"
#include "terrain/tile_box.h"
#include "terrain/tile_mesh.h"
#include "terrain/tile_textures.h"
#include "terrain/view.h"
#include "testing/support.h"

namespace tellurion {
namespace {

HeightTile heightTileOf(const TestGround& ground, const TileKey& key) {
  return {key, *ground.elevation(key, Fidelity::kExact, {}), Geoid()};
}

glm::ivec2 pointOf(int index) {
  return {index % kGridSide, index / kGridSide};
}

// Positive if anticlockwise from above.
int twiceArea(glm::ivec2 a, glm::ivec2 b, glm::ivec2 c) {
  return (c.x - a.x) * (b.y - a.y) - (c.y - a.y) * (b.x - a.x);
}

TEST(Camera, PoseRoundTrips) {
  const Camera camera{
      {latLon(-33, 151), EllipsoidHeight(900)}, Degrees(-70), Degrees(-25), Degrees(10)};
  const Camera again = withPose({}, kWgs84.toEcef(camera.position), ecefFromView(camera));
  EXPECT_NEAR(again.heading.degrees, -70, 1e-9);
  EXPECT_NEAR(again.pitch.degrees, -25, 1e-9);
  EXPECT_NEAR(again.roll.degrees, 10, 1e-9);
}

TEST(View, LooksAtItsTargetWithEastToTheRight) {
  const Geodetic target{latLon(47, 11), EllipsoidHeight(2000)};
  const View view = viewOf(cameraLookingAt(target, 1000, Degrees(0), Degrees(-30)), {1000, 500});
  EXPECT_LT(glm::distance(view.project(kWgs84.toEcef(target)).value(), {500, 250}), 1e-6);
  const Ecef east =
      kWgs84.toEcef(target) + ecefFromLocal(target.place)[0] * 1000.0 / std::sqrt(3.0);
  EXPECT_LT(glm::distance(view.project(east).value(), {1000, 250}), 1e-6);
  EXPECT_LT(glm::distance(view.rayThrough({1000, 250}).at(2000 / std::sqrt(3.0)), east), 1e-6);
}

TEST(View, AMapKeepsTheScaleOfALookStraightDown) {
  Camera camera = cameraAt(47, 11, 5000, 0, -90);
  const Ecef north = kWgs84.toEcef({destination(camera.position.place, {500, Degrees(0)})});
  const glm::dvec2 in3d = viewOf(camera, {800, 600}).project(north).value();
  camera.projection = Projection::kMap;
  camera.heading = Degrees(90);
  EXPECT_LT(glm::distance(viewOf(camera, {800, 600}).project(north).value(), in3d), 0.01);
  EXPECT_LT(in3d.y, 300);
}

TEST(TileBox, EnclosesItsTileOnEveryFace) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> unit(0, 1);
  for (int trial = 0; trial < 600; ++trial) {
    const auto level = static_cast<std::uint32_t>(trial / 3 % 8);
    const auto index = [&] { return static_cast<std::uint32_t>(random() % (1U << level)); };
    const TileKey key{level, index(), index(), static_cast<Face>(trial % 3)};
    const TileBox box = boxAround(key, EllipsoidHeight(-500), EllipsoidHeight(9000), kWgs84);
    for (int i = 0; i < 100; ++i) {
      const glm::dvec2 uv{i % 2 == 0 ? unit(random) : i % 4 / 3.0, unit(random)};
      const EllipsoidHeight height(i % 3 == 0 ? -500 : 9000);
      ASSERT_LT(box.distanceTo(kWgs84.toEcef({placeInTile(key, uv), height})), 0.01)
          << toString(key);
    }
  }
}

TEST(HeightTile, RangesBoundTheSurfaceAtEveryDepth) {
  const HeightTile tile = heightTileOf(*mountains(), tileAt(latLon(47, 11), 9));
  for (std::uint32_t level = 9; level < 22; ++level) {
    const TileKey part = tileAt(latLon(47, 11), level);
    const auto [low, high] = std::ranges::minmax(gridHeights(tile, part));
    const HeightRange range = tile.rangeOver(part);
    EXPECT_LE(range.low, low + 1e-3) << level;
    EXPECT_GE(range.high, high - 1e-3) << level;
    EXPECT_LT(range.high - range.low, 2 * (high - low) + 1) << level;
  }
}

TEST(HeightTile, KeepsLessOfAParentYetGivesItsChildrenTheSameGrids) {
  const TileKey key = tileAt(latLon(47, 11), 9);
  const HeightTile finest = heightTileOf(*mountains(9), key);
  const HeightTile parent = heightTileOf(*mountains(10), key);
  EXPECT_LT(parent.grid().samples.bytes() * 4, finest.grid().samples.bytes());
  for (const TileKey& part : {key, key.child(0), key.child(3)}) {
    const GridValues expected = gridHeights(finest, part);
    const GridValues actual = gridHeights(parent, part);
    for (int i = 0; i < kGridPoints; ++i) ASSERT_NEAR(actual[i], expected[i], 1e-3);
  }
}

TEST(Triangulation, StaysWithinItsToleranceAtEveryGridPointWithoutCracks) {
  const TileKey key = tileAt(latLon(47, 11), 11);
  const GridValues heights = gridHeights(heightTileOf(*mountains(), key), key);
  const GridValues errors = splitErrors(heights);
  for (const float tolerance : {1.0F, 40.0F, 150.0F, 600.0F}) {
    const std::vector<std::uint16_t> corners = triangulate(errors, {tolerance, 2});
    int area = 0;
    double worst = 0;
    std::map<std::pair<int, int>, int> unmatched;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      const glm::ivec2 a = pointOf(corners[i]);
      const glm::ivec2 b = pointOf(corners[i + 1]);
      const glm::ivec2 c = pointOf(corners[i + 2]);
      const int whole = twiceArea(a, b, c);
      ASSERT_GT(whole, 0);
      area += whole;
      for (int point = 0; point < kGridPoints; ++point) {
        const glm::ivec2 p = pointOf(point);
        const glm::dvec3 weights(twiceArea(p, b, c), twiceArea(a, p, c), twiceArea(a, b, p));
        if (std::min({weights.x, weights.y, weights.z}) < 0) continue;
        const glm::dvec3 at(heights[corners[i]], heights[corners[i + 1]], heights[corners[i + 2]]);
        worst = std::max(worst, std::abs(glm::dot(weights, at) / whole - heights[point]));
      }
      for (int edge = 0; edge < 3; ++edge) {
        unmatched[std::minmax<int>(corners[i + edge], corners[i + (edge + 1) % 3])] ^= 1;
      }
    }
    EXPECT_EQ(area, 2 * kGridCells * kGridCells);
    EXPECT_LE(worst, tolerance + 1e-2);
    EXPECT_GT(worst, tolerance / 2) << "finer than it need be";
    int outline = 0;
    for (const auto& [edge, alone] : unmatched) {
      const glm::ivec2 span = glm::abs(pointOf(edge.first) - pointOf(edge.second));
      outline += alone * (span.x + span.y);
    }
    EXPECT_EQ(outline, 4 * kGridCells);
  }
}

TEST(TileMesh, TheFullGridLiesOnTheGeoidAndFillsItsSlot) {
  const Body earth{kWgs84, valueOf(Geoid::egm96())};
  const TileKey key = tileAt(latLon(0.001, 0.001), 14);
  const TileMesh mesh = buildMesh(key, triangulate({}, {0, kFullGridSplits}), earth);
  EXPECT_EQ(mesh.vertices.size(), kMaxMeshVertices);
  EXPECT_EQ(mesh.indices.size(), kMaxMeshIndices);
  for (const MeshVertex& vertex : std::span(mesh.vertices).first(kGridPoints)) {
    const LatLon place = placeInTile(key, vertex.uv());
    ASSERT_LT(glm::distance(mesh.centre + Ecef(vertex.position),
                            kWgs84.toEcef({place, earth.geoid.seaLevel(place)})),
              0.05);
  }
}

TEST(TileTextures, MipsAverageInLinearLight) {
  auto stripes = std::make_shared<Image>(kTileSpan, kTileSpan, Rgba{0, 0, 77, 255});
  for (std::size_t i = 0; i < stripes->pixels.size(); i += 2) stripes->pixels[i].r = 255;
  const MipChain mips = colourMips(stripes);
  for (int level = 1; level < kMipLevels; ++level) {
    EXPECT_EQ(mips[level]->width, kTileSpan >> level);
    EXPECT_EQ(mips[level]->at(3, 3), (Rgba{188, 0, 77, 255}));
  }
}

TEST(TileTextures, ReliefHoldsTheTrueSlopeOnEveryFace) {
  for (const LatLon place : {latLon(47, 11), latLon(88, 70), latLon(-87, -160)}) {
    // Rising northward at 30°.
    const double metresPerDegree =
        courseBetween(place, latLon(place.lat.degrees + 0.001, place.lon.degrees)).metres * 1000;
    TestGround ground;
    ground.height = [&](LatLon at) {
      return (at.lat.degrees - place.lat.degrees) * metresPerDegree / std::sqrt(3.0);
    };
    const TileKey key = tileAt(place, 12);
    const Rgba texel =
        reliefMips(key, *ground.elevation(key, Fidelity::kExact, {}), kWgs84)[0]->at(130, 130);
    const glm::dvec3 tilt = (glm::dvec3(texel.r, texel.g, texel.b) - 128.0) / 127.0;
    const glm::dvec3 normal = (upAt(place) + tilt) * ecefFromLocal(place);
    EXPECT_LT(glm::distance(normal, {0, -0.5, std::sqrt(0.75)}), 0.01) << toString(key);
  }
}

}  // namespace
}  // namespace tellurion
