#include <gmock/gmock.h>

#include "geo/geodesic.h"
#include "scene/handles.h"
#include "scene/laydown.h"
#include "scene/motion.h"
#include "scene/paths.h"
#include "scene/picking.h"
#include "scene/query.h"
#include "scene/test_scenes.h"
#include "testing/support.h"

namespace tellurion::scene {
namespace {

using testing::ElementsAre;
using Grip = ShapeHandle::Kind;

double metres(LatLon a, LatLon b) {
  return courseBetween(a, b).metres;
}

TEST(Attributes, KeepTheirOrderAndLeaveCopiesAlone) {
  Attributes first;
  const std::string longText(70'000, 'x');
  first.set("a", {longText});
  first.set("b", {"2", Attributes::Kind::kJson});
  Attributes second = first;
  second.set("c", second.value(0));
  second.erase("a");
  second.set("b", {"2"});
  EXPECT_EQ(first.find("b"), (Attributes::Value{"2", Attributes::Kind::kJson}));
  EXPECT_FALSE(first.find("c"));
  EXPECT_EQ(second.key(0), "b");
  EXPECT_THAT(second.values(), ElementsAre(Attributes::Value{"2"}, Attributes::Value{longText}));
}

TEST(Times, AreReadInTheFormsOfIso8601) {
  for (const char* text : {"2001-09-09T01:46:40Z", "2001-09-09 01:46:40", "20010909T014640Z",
                           "2001-09-09T07:16:40+05:30", "2001-09-08T20:46:40.000-0500"}) {
    EXPECT_EQ(timeIn(text), at(1e9)) << text;
  }
  EXPECT_EQ(timeIn("1971"), at(365 * 86400));
  EXPECT_EQ(timeIn("1970-02"), at(31 * 86400));
  EXPECT_EQ(timeIn("1970-01-01T00:01:02,25"), at(62.25));
  for (const char* text : {"", "2023-02-29", "2024-13-01", "2024-1-1", "2024-01-01T25:00",
                           "2024-01-01T10:00Zx", "1700000000"}) {
    EXPECT_FALSE(timeIn(text)) << text;
  }
  EXPECT_EQ(timeText(at(1e9)), "2001-09-09T01:46:40Z");
  EXPECT_EQ(timeText(at(-0.75)), "1969-12-31T23:59:59.250Z");
}

TEST(Motion, FollowsTracksAndWaitsInTheirGaps) {
  const Path places = pathOf({{0, 179}, {0, -179}, {5, 5}, {6, 5}});
  Item team = entity("Team");
  team.track = Track{
      {{{at(0), places[0]}, {at(100), places[1]}}, {{at(200), places[2]}, {at(300), places[3]}}},
      Seconds(175)};
  const Item ring = overlay(Ring{.follows = team.id});
  const Scene scene = sceneWith({team, ring});
  EXPECT_EQ(positionAt(scene, team, at(-5)), places[0]);
  EXPECT_NEAR(positionAt(scene, ring, at(25)).place.lon.degrees, 179.5, 1e-9);
  EXPECT_EQ(positionAt(scene, team, at(150)), places[1]);
  EXPECT_EQ(positionAt(scene, team, at(999)), places[3]);
  EXPECT_TRUE(moves(scene, ring));
  EXPECT_EQ(positionAt(sceneWith({ring}), ring, at(25)), ring.position);

  const auto trail = trailAt(*team.track, at(250));
  ASSERT_EQ(trail.size(), 2);
  EXPECT_NEAR(trail[0].front().place.lon.degrees, -179.5, 1e-9);
  EXPECT_EQ(trail[1].back(), positionAt(scene, team, at(250)));
  EXPECT_EQ(periodOf(scene), (Period{at(0), at(300)}));
  EXPECT_EQ(openingTime(scene), at(300));
}

TEST(Motion, RunsAlongItsCourseFromTheEpoch) {
  Item ship = entity("Ship", 0, 0);
  ship.motion = Motion{10, Degrees(90)};
  EXPECT_NEAR(
      positionAt({.settings = {.epoch = at(100)}}, ship, at(100 + 11'131.949)).place.lon.degrees, 1,
      1e-7);
}

ShapeHandle handleOf(const Item& item, Grip kind, std::size_t skip = 0) {
  for (const ShapeHandle& handle : handlesOf({}, item, {})) {
    if (handle.kind == kind && skip-- == 0) return handle;
  }
  throw std::runtime_error("no such handle");
}

TEST(Handles, ReshapeARing) {
  const Item sector =
      overlay(Ring{.innerMetres = 200, .bearing = Degrees(10), .sweep = Degrees(60)});
  const auto dragged = [&](Grip kind, double range, double bearing) {
    const LatLon place = destination(sector.position.place, {range, Degrees(bearing)});
    return *withHandleAt({}, sector, handleOf(sector, kind), place, {}).as<Ring>();
  };
  EXPECT_NEAR(dragged(Grip::kRadius, 2500, 99).outerMetres, 2500, 1e-6);
  EXPECT_GT(dragged(Grip::kRadius, 50, 0).outerMetres, 200);
  EXPECT_LT(dragged(Grip::kInnerRadius, 5000, 0).innerMetres, 1000);
  EXPECT_EQ(dragged(Grip::kInnerRadius, 5, 0).innerMetres, 0);
  EXPECT_NEAR(dragged(Grip::kBearing, 500, -20).bearing.degrees, 340, 1e-6);
  EXPECT_NEAR(dragged(Grip::kSweep, 500, -35).sweep.degrees, 90, 1e-6);
  EXPECT_EQ(dragged(Grip::kSweep, 500, 189).sweep.degrees, 360);
}

TEST(Handles, EndUpWhereTheyAreDragged) {
  const Item corridor =
      overlay(Drawing{Drawing::Kind::kCorridor, {.lines = {pathOf({{47, 11}, {47.1, 11}})}}, 100});
  const ShapeHandle width = handleOf(corridor, Grip::kWidth);
  const LatLon wider = destination(width.position.place, {200, Degrees(90)});
  const Item wide = withHandleAt({}, corridor, width, wider, {});
  EXPECT_NEAR(wide.as<Drawing>()->widthMetres, 500, 0.01);
  EXPECT_LT(metres(handleOf(wide, Grip::kWidth).position.place, wider), 0.01);

  const Item image = overlay(GroundImage{});
  EXPECT_EQ(withHandleAt({}, image, handleOf(image, Grip::kVertex, 2), wider, {})
                .as<GroundImage>()
                ->corners[2],
            wider);
}

TEST(Handles, InsertAndRemoveVerticesWithTheirNames) {
  const Item route = overlay(Drawing{.kind = Drawing::Kind::kRoute,
                                     .figure = {.lines = {pathOf({{1, 1}, {3, 3}})}},
                                     .waypointNames = {"a", "b"}});
  const Item longer = withHandleAt({}, route, handleOf(route, Grip::kMidpoint), latLon(2, 5), {});
  EXPECT_EQ(longer.as<Drawing>()->figure.lines[0], pathOf({{1, 1}, {2, 5}, {3, 3}}));
  EXPECT_THAT(longer.as<Drawing>()->waypointNames, ElementsAre("a", "", "b"));
  EXPECT_EQ(withoutVertex(longer, handleOf(longer, Grip::kVertex, 1)), route);
  EXPECT_FALSE(withoutVertex(route, handleOf(route, Grip::kVertex)));

  const Item holed = overlay(Drawing{.figure = {.areas = {{pathOf({{0, 0}, {9, 0}, {0, 9}}),
                                                           {pathOf({{1, 1}, {2, 1}, {1, 2}})}}}}});
  EXPECT_TRUE(withoutVertex(holed, handleOf(holed, Grip::kVertex, 4))
                  ->as<Drawing>()
                  ->figure.areas.at(0)
                  .holes.empty());
}

TEST(Translation, KeepsShapesAndTracksEvenOverAPole) {
  const Path corners = pathOf({{0, 0}, {0.1, 0}, {0.1, 0.2}});
  for (const LatLon to : {latLon(70, 179.99), latLon(89.95, 30)}) {
    Item item = overlay(Drawing{.figure = {.areas = {{corners}}}});
    item.track = Track{{{{at(0), corners[0]}, {at(9), corners[2]}}}};
    Translation(corners[0].place, to)(item);
    const Path& moved = item.as<Drawing>()->figure.areas[0].outer;
    EXPECT_EQ(moved[0].place, to);
    EXPECT_NEAR(lengthOf(moved, true), lengthOf(corners, true), 0.01);
    EXPECT_NEAR(courseBetween(to, moved[1].place).bearing.degrees, 0, 1e-6);
    EXPECT_EQ(item.track->segments[0][1], (Fix{at(9), moved[2]}));
  }
}

TEST(Laydown, SpacesPlacesAlongALine) {
  const Path line = pathOf({{0, 0}, {0, 1}, {0, 3}});
  EXPECT_NEAR(valueOf(placesAlong(line, 5)).at(3).lon.degrees, 2.25, 1e-9);
  EXPECT_NEAR(valueOf(placesAlong(line, 1)).at(0).lon.degrees, 1.5, 1e-9);
  EXPECT_EQ(valueOf(placesEvery(line, lengthOf(line) / 7)).size(), 8);
  EXPECT_NEAR(metres(valueOf(placesEvery(line, 100'000)).back(), line[0].place), 300'000, 1e-6);
  EXPECT_FALSE(placesEvery(line, 0));
  EXPECT_THAT(errorOf(placesEvery(line, 0.001)).message, testing::HasSubstr("At most 100000"));
}

TEST(Laydown, FillsAnAreaButNotItsHoles) {
  // 1,106 m by 1,113 m, around a hole a quarter as wide.
  const Polygon area{
      pathOf({{-0.005, 179.995}, {0.005, 179.995}, {0.005, -179.995}, {-0.005, -179.995}}),
      {pathOf({{-0.00125, 179.99875},
               {0.00125, 179.99875},
               {0.00125, -179.99875},
               {-0.00125, -179.99875}})}};
  const auto places = valueOf(placesInArea(area, 100));
  EXPECT_EQ(places.size(), 11 * 11 - 3 * 3);
  EXPECT_NEAR(metres(places[0], places[1]), 100, 1e-3);
  for (const LatLon place : valueOf(placesInArea(area, 70, Degrees(30))))
    EXPECT_TRUE(contains(area, place));
  EXPECT_FALSE(placesInArea(area, 1));
  EXPECT_LT(
      metres(valueOf(placesInGrid({latLon(0.2, 0), latLon(0.2, 0.4), latLon(0, 0.4), latLon(0, 0)},
                                  2, 2))
                 .at(1),
             latLon(0.15, 0.3)),
      1);
}

TEST(Laydown, NumbersOnFromTheNamesInUse) {
  const Scene scene = sceneWith(
      {entity("Team 2"), entity("Team 9"), entity("Team Alpha 40"), entity("K07"), entity("Base")});
  EXPECT_THAT(nextNames(scene, "Team", 2), ElementsAre("Team 10", "Team 11"));
  EXPECT_THAT(nextNames(scene, "K01", 1), ElementsAre("K08"));
  const auto dogs = laidDown(scene, entity("Dog"), std::array{latLon(1, 2), latLon(3, 4)});
  EXPECT_EQ(dogs.at(1)->name, "Dog 2");
  EXPECT_EQ(dogs[1]->position.place, latLon(3, 4));
  EXPECT_NE(dogs[0]->id, dogs[1]->id);

  std::vector<Item> pasted{entity("Team 2"), entity("Team 5"), entity("Base")};
  numberOn(scene, pasted);
  EXPECT_EQ(pasted[0].name + pasted[1].name + pasted[2].name, "Team 10Team 5Base");
}

class Table : public testing::Test {
 protected:
  static Item row(std::string name, std::string symbol, std::string_view speed) {
    Item item = entity(std::move(name));
    item.symbol = std::move(symbol);
    if (!speed.empty()) item.attributes.set("Top speed", {speed});
    return item;
  }
  std::string names(const Query& query) const {
    std::string all;
    for (const Row& each : findRows(scene, query)) all += each.item->name + ";";
    return all;
  }

  Scene scene{
      .layers = {layerWith({row("team 10", "hospital", "9.5"),
                            row("Łódź", "SHGPUCI--------", "-20"), row("Team 2", "", "")},
                           "Équipes"),
                 layerWith({row("Zulu 12:30", "SFGPUCI--------", "100"), row("Émile", "", "slow")},
                           "Other")}};
};

TEST_F(Table, SearchesEveryColumnWithoutCaseOrAccents) {
  EXPECT_EQ(names({"LODZ"}), "Łódź;");
  EXPECT_EQ(names({" equipes  TEAM "}), "team 10;Team 2;");
  EXPECT_EQ(names({"hospital"}), "team 10;");
  EXPECT_EQ(names({"slo"}), "Émile;");
  EXPECT_EQ(names({"12:30"}), "Zulu 12:30;");
  EXPECT_EQ(names({"\"m 2\""}), "Team 2;");
}

TEST_F(Table, FiltersByOneColumn) {
  EXPECT_EQ(names({"name:e layer=other"}), "Émile;");
  EXPECT_EQ(names({"\"top speed\" > 9.5"}), "Zulu 12:30;");
  EXPECT_EQ(names({"\"top speed\"<=9.50"}), "team 10;Łódź;");
  EXPECT_EQ(names({"\"top speed\"=\"\""}), "Team 2;");
  EXPECT_EQ(names({"type:infantry affiliation!=hostile"}), "Zulu 12:30;");
  EXPECT_EQ(names({.affiliation = Affiliation::kHostile}), "Łódź;");
  EXPECT_EQ(names({.type = "Point", .layer = scene.layers[0].id}), "Team 2;");
  EXPECT_THAT(attributeKeysOf(scene), ElementsAre("Top speed"));
  EXPECT_THAT(typesOf(scene), ElementsAre("Hospital", "Infantry", "Point"));
}

TEST_F(Table, SortsNaturallyWithEmptyCellsLast) {
  const Column speed{Column::Kind::kAttribute, "Top speed"};
  EXPECT_EQ(names({.sortBy = Column()}), "Émile;Łódź;Team 2;team 10;Zulu 12:30;");
  EXPECT_EQ(names({.sortBy = speed}), "Łódź;team 10;Zulu 12:30;Émile;Team 2;");
  EXPECT_EQ(names({.sortBy = speed, .descending = true}), "Émile;Zulu 12:30;team 10;Łódź;Team 2;");
}

}  // namespace
}  // namespace tellurion::scene
