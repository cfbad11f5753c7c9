#include <GeographicLib/Geodesic.hpp>
#include <GeographicLib/GeodesicLine.hpp>
#include <GeographicLib/UTMUPS.hpp>

#include "geo/geodesic.h"
#include "scene/figures.h"
#include "scene/measure.h"
#include "scene/motion.h"
#include "scene/picking.h"
#include "scene/test_scenes.h"
#include "testing/support.h"

namespace tellurion::scene {
namespace {

using Kind = Drawing::Kind;
constexpr double kPi = std::numbers::pi;

double metres(LatLon a, LatLon b) {
  double distance = 0;
  GeographicLib::Geodesic::WGS84().Inverse(a.lat.degrees, a.lon.degrees, b.lat.degrees,
                                           b.lon.degrees, distance);
  return distance;
}

// Metres east and north of a place.
LatLon offset(double east, double north, LatLon origin = latLon(47, 11)) {
  return destination(origin,
                     {std::hypot(east, north), Degrees::fromRadians(std::atan2(east, north))});
}

Path localPath(std::initializer_list<std::pair<double, double>> points,
               LatLon origin = latLon(47, 11)) {
  Path path;
  for (const auto& [east, north] : points) path.push_back({offset(east, north, origin)});
  return path;
}

TEST(Rings, AHugeDiscOnThePoleFillsTheRightSide) {
  const Ring ring{.outerMetres = 12'500'000};
  const LatLon pole = latLon(90, 0);
  const Figure figure = figureOf(ring, pole, 100);
  for (const double lon : {-179.0, -50.0, 1.0, 133.0}) {
    for (const double lat : {89.0, 0.0, -20.0, -25.0, -89.0}) {
      EXPECT_EQ(contains(ring, pole, latLon(lat, lon)), lat >= -20) << lat;
      EXPECT_EQ(contains(figure, latLon(lat, lon)), lat >= -20) << lat;
    }
  }
  const Bounds bounds = boundsOf({}, overlay(ring, 90, 0), {});
  EXPECT_EQ(bounds.east - bounds.west, 360);
  EXPECT_NEAR(bounds.south, -22.6, 0.1);
}

TEST(Rings, OutlinesKeepTheirToleranceAndTheirBoundsAnywhere) {
  std::mt19937 random(5);
  const auto number = [&](double least, double most) {
    return std::uniform_real_distribution(least, most)(random);
  };
  for (int round = 0; round < 40; ++round) {
    SCOPED_TRACE(round);
    const double radius = std::pow(10, number(1, 7.29)), tolerance = radius / 5000;
    const Ring ring{.innerMetres = round % 2 * radius / 2,
                    .outerMetres = radius,
                    .bearing = Degrees(number(0, 360)),
                    .sweep = Degrees(std::min(number(10, 600), 360.0))};
    const LatLon centre =
        latLon(round % 5 == 0 ? 89.99 : number(-90, 90), round % 3 == 0 ? 180 : number(-180, 180));
    const Figure figure = figureOf(ring, centre, tolerance);
    const Bounds bounds = boundsOf({}, overlay(ring, centre.lat.degrees, centre.lon.degrees), {});
    for (int sample = 0; sample < 20; ++sample) {
      const double aside = number(-180, 180);
      const auto at = [&](double range) {
        return destination(centre, {range, Degrees(ring.bearing.degrees + aside)});
      };
      const bool within = std::abs(aside) < ring.sweep.degrees / 2;
      EXPECT_EQ(contains(figure, at(radius - tolerance)), within);
      EXPECT_EQ(contains(ring, centre, at(radius - tolerance)), within);
      EXPECT_EQ(contains(figure, at(radius / 4)), within && ring.innerMetres == 0);
      EXPECT_FALSE(contains(figure, at(radius + tolerance)));
      EXPECT_TRUE(!within || bounds.contains(at(radius * 0.999)));
    }
  }
}

TEST(Areas, HoldPolesAndCrossTheAntimeridianInEitherDirection) {
  Polygon cap{pathOf({{-70, 0}, {-70, 90}, {-70, 180}, {-70, -90}}),
              {pathOf({{-85, 10}, {-85, 30}, {-83, 20}})}};
  Polygon fiji{pathOf({{-20, 175}, {-20, -175}, {-15, -175}, {-15, 175}})};
  for (int turn = 0; turn < 2; ++turn) {
    EXPECT_TRUE(contains(cap, latLon(-90, 0)));
    EXPECT_FALSE(contains(cap, latLon(90, 0)));
    EXPECT_FALSE(contains(cap, latLon(-84.5, 20)));
    EXPECT_FALSE(contains(cap, latLon(-72, 45)));  // The edge bends towards the pole.
    EXPECT_TRUE(contains(fiji, latLon(-17, 180)));
    EXPECT_FALSE(contains(fiji, latLon(-17, 0)));
    EXPECT_FALSE(contains(fiji, latLon(17, 0)));
    std::ranges::reverse(cap.outer);
    std::ranges::reverse(fiji.outer);
  }
  EXPECT_EQ(boundsOf({}, overlay(Drawing{.figure = {.areas = {cap}}}), {}).south, -90);
  const Bounds box = boundsOf({}, overlay(Drawing{.figure = {.areas = {fiji}}}), {});
  EXPECT_NEAR(box.west, 175, 1e-9);
  EXPECT_NEAR(box.east, 185, 1e-9);
  EXPECT_LT(box.south, -20.05);
}

TEST(Areas, LongEdgesAreGeodesicsOfTheEllipsoid) {
  const Polygon area{pathOf({{40.6, -73.8}, {51.5, -0.5}, {10, -30}})};
  const auto line = GeographicLib::Geodesic::WGS84().InverseLine(40.6, -73.8, 51.5, -0.5);
  for (const double share : {0.1, 0.37, 0.8}) {
    double lat = 0, lon = 0, bearing = 0;
    line.Position(line.Distance() * share, lat, lon, bearing);
    const auto aside = [&](double right) {
      return destination(latLon(lat, lon), {right, Degrees(bearing + 90)});
    };
    EXPECT_TRUE(contains(area, aside(0.1)));
    EXPECT_FALSE(contains(area, aside(-0.1)));
    EXPECT_NEAR(metresTo(area.outer, true, aside(-250)), 250, 0.05);
  }
}

TEST(Densified, StaysOnTheGeodesicWhenJoinedStraightInDegrees) {
  for (const Path& edge : {pathOf({{60, 170}, {65, -120}}), pathOf({{-30, -40}, {30, 40}}),
                           pathOf({{88, 0}, {88, 179}})}) {
    const Path dense = densified(edge, false, 50);
    EXPECT_GT(dense.size(), 10);
    for (std::size_t i = 1; i < dense.size(); ++i) {
      const LatLon a = dense[i - 1].place, b = dense[i].place;
      const LatLon middle =
          latLon((a.lat.degrees + b.lat.degrees) / 2,
                 a.lon.degrees + std::remainder(b.lon.degrees - a.lon.degrees, 360) / 2);
      EXPECT_LT(metresTo(edge, false, middle), 50);
    }
  }
}

TEST(Corridors, HoldExactlyWhatIsWithinHalfTheWidth) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> across(-400, 1400);
  for (const LatLon origin : {latLon(47, 11), latLon(89.996, 0), latLon(-10, 179.995)}) {
    // A right angle, a sharp turn, a hairpin, short steps with a repeat, a crossing, and a point.
    for (const Path& line :
         {localPath({{0, 0}, {1000, 0}, {1000, 1000}}, origin),
          localPath({{0, 0}, {1000, 0}, {0, 60}}, origin),
          localPath({{0, 0}, {1000, 0}, {0, 0}}, origin),
          localPath({{0, 0}, {20, 5}, {20, 5}, {10, 30}, {15, -20}, {500, 500}}, origin),
          localPath({{0, 0}, {1000, 1000}, {1000, 0}, {0, 1000}}, origin),
          localPath({{500, 500}}, origin)}) {
      const Figure figure = figureOf(Drawing{Kind::kCorridor, {.lines = {line}}, 300});
      ASSERT_EQ(figure.areas.size(), 1);
      EXPECT_EQ(figure.areas[0].holes.size(), line.size() == 4 ? 1 : 0);
      forEachVertex(figure, [&](const Position& vertex) {
        EXPECT_NEAR(metresTo(line, false, vertex.place), 150, 0.3);
      });
      for (int sample = 0; sample < 200; ++sample) {
        const LatLon place = offset(across(random), across(random), origin);
        const double distance = metresTo(line, false, place);
        EXPECT_TRUE(std::abs(distance - 150) < 0.3 || contains(figure, place) == (distance < 150));
      }
    }
  }
}

TEST(Corridors, FollowANoisyTrack) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> noise(-15, 15);
  Path track;
  for (int i = 0; i < 300; ++i) track.push_back({offset(3 * i + noise(random), noise(random))});
  const Figure figure = figureOf(Drawing{Kind::kCorridor, {.lines = {track}}, 300});
  ASSERT_EQ(figure.areas.size(), 1);
  EXPECT_TRUE(figure.areas[0].holes.empty());
  forEachVertex(figure, [&](const Position& vertex) {
    EXPECT_NEAR(metresTo(track, false, vertex.place), 150, 0.3);
  });
}

TEST(Corridors, KeepTheirWidthOverThousandsOfKilometresAndTakeTheLinesHeights) {
  Path line = pathOf({{51, 0}, {64, -22}, {40, -74}});
  for (std::size_t i = 0; i < line.size(); ++i)
    line[i].height = {1000.0 * static_cast<double>(i), Datum::kSeaLevel};
  const Figure figure = figureOf(Drawing{Kind::kCorridor, {.lines = {line}}, 20'000});
  forEachVertex(figure, [&](const Position& vertex) {
    EXPECT_NEAR(metresTo(line, false, vertex.place), 10'000, 20);
    EXPECT_TRUE(metres(vertex.place, line[2].place) > 11'000 ||
                std::abs(vertex.height.metres - 2000) < 5);
  });
  EXPECT_NEAR(squareMetresOf(figure.areas.at(0)) / (lengthOf(line) * 2e4 + kPi * 1e8), 1, 1e-3);
}

TEST(Arrows, EndInAHeadAtTheLastVertex) {
  const Figure arrow =
      figureOf(Drawing{Kind::kArrow, {.lines = {localPath({{0, 0}, {0, 1000}})}}, 100});
  ASSERT_EQ(arrow.areas.size(), 1);
  EXPECT_NEAR(squareMetresOf(arrow.areas[0]), 850 * 100 + 200 * 150 * 0.5, 10);
  EXPECT_LT(metresTo(arrow.areas[0].outer, true, offset(0, 1000)), 0.01);
  EXPECT_TRUE(contains(arrow, offset(85, 860)));
  EXPECT_FALSE(contains(arrow, offset(85, 840)));
}

TEST(SectorGrids, CellsAreNamedRowByRowAndFillTheArea) {
  const Polygon area{localPath({{0, 0}, {3000, 0}, {3000, -2800}, {0, -2800}})};
  const Drawing grid{
      .kind = Kind::kSectorGrid, .figure = {.areas = {area}}, .rows = 28, .columns = 3};
  const Figure cells = figureOf(grid);
  const auto names = partNamesOf(grid);
  ASSERT_EQ(cells.areas.size(), 84);
  double sum = 0;
  for (std::size_t i = 0; i < cells.areas.size(); ++i) {
    EXPECT_TRUE(contains(cells.areas[i], names.at(i).position.place));
    sum += squareMetresOf(cells.areas[i]);
  }
  EXPECT_NEAR(sum, 3000 * 2800, 1);
  EXPECT_EQ(names[5].text, "B3");
  EXPECT_LT(metres(names[5].position.place, offset(2500, -150)), 0.01);
  EXPECT_EQ(names.back().text, "AB3");
}

TEST(Labels, StandInsideAConcaveAreaAndHalfwayAlongALine) {
  const Polygon horseshoe{localPath(
      {{0, 0}, {900, 0}, {900, 900}, {800, 900}, {800, 100}, {100, 100}, {100, 900}, {0, 900}})};
  EXPECT_TRUE(contains(
      horseshoe, positionAt({}, overlay(Drawing{.figure = {.areas = {horseshoe}}}), {}).place));
  const Item line =
      overlay(Drawing{.figure = {.lines = {localPath({{0, 0}, {100, 0}, {100, 700}})}}});
  EXPECT_LT(metres(positionAt({}, line, {}).place, offset(100, 300)), 1);
}

TEST(Measures, AgreeWithKnownAnswers) {
  constexpr double kEarth = 510'065'621'724'088.4;  // The area of WGS84.
  const Polygon octant{pathOf({{0, 0}, {0, 90}, {90, 0}})};
  EXPECT_NEAR(squareMetresOf(octant), kEarth / 8, 1);
  EXPECT_NEAR(perimeterOf(octant), 10'018'754.171 + 2 * 10'001'965.729, 0.01);
  const Polygon holed{localPath({{0, 0}, {0, 100}, {100, 100}, {100, 0}}),
                      {localPath({{10, 10}, {30, 10}, {30, 30}, {10, 30}})}};
  EXPECT_NEAR(squareMetresOf(holed), 9600, 0.01);
  EXPECT_NEAR(perimeterOf(holed), 480, 0.001);

  const Measures sector =
      measuresOf({}, overlay(Ring{.innerMetres = 500, .sweep = Degrees(90)}), {});
  EXPECT_NEAR(sector.area, kPi * 750'000 / 4, 2);
  EXPECT_NEAR(sector.perimeter, 1000 + kPi * 750, 0.01);
  const Measures north = measuresOf({}, overlay(Ring{.outerMetres = 10'001'965.729}, 90, 0), {});
  EXPECT_NEAR(north.area / kEarth, 0.5, 1e-9);
  EXPECT_NEAR(north.perimeter, 40'075'016.686, 0.1);
}

TEST(Bearings, FromGridNorthDifferByTheConvergence) {
  for (const LatLon from :
       {latLon(54.45, -5.9), latLon(-41, 173.9), latLon(60, 3.1), latLon(86, 120)}) {
    int zone = 0;
    bool north = false;
    double x = 0, y = 0, convergence = 0, scale = 0;
    GeographicLib::UTMUPS::Forward(from.lat.degrees, from.lon.degrees, zone, north, x, y,
                                   convergence, scale);
    const Bearings bearings = bearingsBetween(from, destination(from, {5000, Degrees(250)}));
    EXPECT_NEAR(bearings.fromTrueNorth.degrees, 250, 1e-8);
    EXPECT_NEAR(bearings.fromGridNorth.degrees, 250 - convergence, 1e-6);
  }
}

TEST(Picking, FindsTheTopmostThatIsShownAndUnlocked) {
  const Item road = overlay(Drawing{.figure = {.lines = {localPath({{-500, 100}, {500, 100}})}}});
  const Item small = overlay(Ring{.outerMetres = 300}),
             large = overlay(Ring{.bearing = Degrees(0), .sweep = Degrees(180)});
  Item unfilled = overlay(Ring{.outerMetres = 5000}), walker = entity("Walker");
  unfilled.style.fill.a = 0;
  walker.track = Track{{{{at(0), {offset(2000, 0)}}, {at(100), {offset(3000, 0)}}}}};
  Scene scene{.layers = {layerWith({road, small, walker}), layerWith({large, unfilled})}};
  const auto pick = [&](double east, double north, double seconds = 50) {
    const ItemPtr item = pickOverlay(scene, offset(east, north), 10, at(seconds));
    return item ? item->id : Id();
  };
  EXPECT_EQ(pick(0, 108), road.id);
  EXPECT_EQ(pick(0, 112), large.id);
  EXPECT_EQ(pick(0, -100), small.id);
  EXPECT_EQ(pick(700, -8), large.id);
  EXPECT_EQ(pick(0, -4000), Id());
  EXPECT_EQ(pick(0, -4995), unfilled.id);
  EXPECT_EQ(pick(2400, 5), walker.id);
  EXPECT_EQ(pick(2400, 5, 10), Id());
  const auto east = [](const Position& position) { return position.place.lon.degrees > 11.001; };
  EXPECT_EQ(selectItems(scene, at(0), east), (std::vector{road.id, walker.id}));
  scene.layers[1].locked = true;
  EXPECT_EQ(pick(0, 112), small.id);
  scene.layers[0].visible = false;
  EXPECT_EQ(pick(0, 112), Id());
}

}  // namespace
}  // namespace tellurion::scene
