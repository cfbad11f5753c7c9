#include <glm/geometric.hpp>

#include <algorithm>
#include <fstream>
#include <random>

#include "geo/geodesic.h"
#include "geo/geoid.h"
#include "geo/tile_lattice.h"
#include "testing/support.h"

namespace tellurion {
namespace {

std::vector<LatLon> polesAntimeridianAndRandomPlaces() {
  std::vector<LatLon> places{latLon(90, 0),   latLon(-90, 0),     latLon(0, 180),
                             latLon(0, -180), latLon(85.06, 135), latLon(-85.04, -45)};
  std::mt19937 random(7);
  std::uniform_real_distribution<double> unit(-1, 1);
  for (int i = 0; i < 2000; ++i) {
    const double lat = 90 * unit(random);
    places.push_back(latLon(lat, 180 * unit(random)));
  }
  return places;
}

double metresApart(LatLon a, LatLon b) {
  return courseBetween(a, b).metres;
}

TEST(Ellipsoid, MatchesTheEpsgWorkedExample) {
  // IOGP Guidance Note 7-2, method 9602.
  const Ecef point = kWgs84.toEcef(
      {latLon(53 + 48 / 60.0 + 33.82 / 3600, 2 + 7 / 60.0 + 46.38 / 3600), EllipsoidHeight(73)});
  EXPECT_LT(glm::distance(point, Ecef(3771793.968, 140253.342, 5124304.349)), 0.001);
}

TEST(Ellipsoid, RoundTripStaysWithinDocumentedError) {
  for (const LatLon place : polesAntimeridianAndRandomPlaces()) {
    for (const double metres : {-11e3, 0.0, 5e6}) {
      const Ecef point = kWgs84.toEcef({place, EllipsoidHeight(metres)});
      EXPECT_LT(glm::distance(point, kWgs84.toEcef(kWgs84.toGeodetic(point))), 1e-7);
    }
  }
}

TEST(Ellipsoid, RaysMeetItAtItsRadii) {
  EXPECT_NEAR(kWgs84.intersect({{0, 0, 1e7}, {0, 0, -1}}).value(), 1e7 - 6356752.3142, 1e-3);
  EXPECT_NEAR(kWgs84.intersect({{1e7, 0, 0}, {-1, 0, 0}}, EllipsoidHeight(100)).value(),
              1e7 - 6378237, 1e-3);
  EXPECT_FALSE(kWgs84.intersect({{1e7, 0, 0}, {1, 0, 0}}));
}

TEST(Geodesic, MatchesVincentysLineFromFlindersPeakToBuninyong) {
  const LatLon peak = latLon(-(37 + 57 / 60.0 + 3.7203 / 3600), 144 + 25 / 60.0 + 29.5244 / 3600);
  const LatLon end = latLon(-(37 + 39 / 60.0 + 10.1561 / 3600), 143 + 55 / 60.0 + 35.3839 / 3600);
  const Course course = courseBetween(peak, end);
  EXPECT_NEAR(course.metres, 54972.271, 0.001);
  EXPECT_NEAR(course.bearing.degrees + 360, 306 + 52 / 60.0 + 5.37 / 3600, 1e-5);
  EXPECT_LT(metresApart(destination(peak, course), end), 1e-6);
}

TEST(Geoid, SeaLevelAtNullIslandIsAboveTheEllipsoid) {
  const Geoid geoid = valueOf(Geoid::egm96());
  EXPECT_NEAR(geoid.toEllipsoid(MslHeight(0), latLon(0, 0)).metres, 17.16, 0.01);
  EXPECT_NEAR(geoid.toMsl(EllipsoidHeight(0), latLon(0, 360)).metres, -17.16, 0.01);
}

TEST(Geoid, MatchesNgaCheckPoints) {
  SKIP_WITHOUT_TEST_DATA();
  const Geoid geoid = valueOf(Geoid::egm96());
  std::ifstream file(testData("reference/egm96_nga_test_points.csv"));
  file.ignore(100, '\n');
  int checked = 0;
  char comma = 0;
  for (double lat = 0, lon = 0, metres = 0; file >> lat >> comma >> lon >> comma >> metres;) {
    EXPECT_NEAR(geoid.seaLevel(latLon(lat, lon)).metres, metres, 0.03) << lat << ", " << lon;
    ++checked;
  }
  EXPECT_EQ(checked, 6);
}

TEST(Bounds, CrossTheAntimeridian) {
  const Bounds fiji = Bounds::between(170, -30, -170, -10);
  EXPECT_EQ(fiji, Bounds::between(170, -30, 190, -10));
  EXPECT_TRUE(fiji.contains(latLon(-20, -175)));
  EXPECT_FALSE(fiji.contains(latLon(-20, 0)));
  EXPECT_TRUE(fiji.intersects({-172, -11, -100, 0}));
  EXPECT_FALSE(fiji.intersects({-169, -11, 169, 0}));
  EXPECT_EQ(united(fiji, {-160, 0, -150, 5}), (Bounds{170, -30, 210, 5}));
}

TEST(Tiling, KeysAreXyz) {
  EXPECT_EQ(tileAt(latLon(47.26, 11.36), 11), (TileKey{11, 1088, 718}));
  const Bounds bounds = boundsOf({3, 4, 2});
  EXPECT_NEAR(bounds.west, 0, 1e-12);
  EXPECT_NEAR(bounds.east, 45, 1e-12);
  EXPECT_NEAR(bounds.south, 40.979898069620, 1e-9);
  EXPECT_NEAR(bounds.north, 66.513260443112, 1e-9);
  EXPECT_EQ(boundsOf({}).east - boundsOf({}).west, 360);
}

TEST(Tiling, EveryPlaceLiesInItsTile) {
  for (const LatLon place : polesAntimeridianAndRandomPlaces()) {
    for (const std::uint32_t level : {0U, 1U, 5U, 20U}) {
      const TileKey key = tileAt(place, level);
      const glm::dvec2 uv = uvInTile(key, place);
      EXPECT_LE(std::max(std::abs(uv.x - 0.5), std::abs(uv.y - 0.5)), 0.5 + 1e-9) << toString(key);
      EXPECT_LT(metresApart(placeInTile(key, uv), place), 1e-6) << toString(key);
      EXPECT_TRUE(boundsOf(key).contains(placeInTile(key, 0.01 + 0.98 * uv))) << toString(key);
      EXPECT_LT(glm::distance(TileLattice<4>(key).up(1, 3), upAt(placeInTile(key, {0.25, 0.75}))),
                1e-14);
    }
  }
}

TEST(Tiling, NoFaceIsMirrored) {
  for (const LatLon place : polesAntimeridianAndRandomPlaces()) {
    const TileLattice<1> corners(tileAt(place, 8));
    const glm::dvec3 origin = corners.up(0, 0);
    EXPECT_GT(glm::dot(glm::cross(corners.up(0, 1) - origin, corners.up(1, 1) - origin), origin),
              0);
  }
}

TEST(Tiling, NeighboursAreMutual) {
  for (const TileKey key : {TileKey{4, 0, 7}, TileKey{4, 5, 0}, TileKey{4, 15, 15},
                            TileKey{2, 0, 0, Face::kNorthCap}, TileKey{2, 3, 1, Face::kSouthCap}}) {
    for (const Side side : kSides) {
      const TileKey next = neighbour(key, side);
      EXPECT_EQ(next.zoom(), key.zoom());
      EXPECT_EQ(std::ranges::count_if(kSides, [&](Side s) { return neighbour(next, s) == key; }), 1)
          << toString(key);
    }
  }
}

}  // namespace
}  // namespace tellurion
