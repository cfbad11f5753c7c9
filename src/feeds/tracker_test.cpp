#include "feeds/tracker.h"

#include <gmock/gmock.h>

#include <random>

#include "feeds/alerts.h"
#include "geo/geodesic.h"
#include "scene/motion.h"
#include "scene/validity.h"

namespace tellurion::feeds {
namespace {

using scene::Seconds;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr LatLon kHome = latLon(52, 4);

scene::Time at(double seconds) {
  return scene::Time(Seconds(1.7e9 + seconds));
}

LatLon away(double metres, double bearing = 0) {
  return destination(kHome, {metres, Degrees(bearing)});
}

Report fix(double seconds, LatLon place, std::string uid = "one") {
  return {.uid = std::move(uid), .time = at(seconds), .position = scene::Position{place}};
}

double metresOff(const scene::Item& item, double seconds, LatLon place) {
  return courseBetween(scene::positionAt({}, item, at(seconds)).place, place).metres;
}

TEST(Tracker, GoesStaleAgainAndAgainAndIsThenForgotten) {
  Tracker tracker;
  const auto send = [&](double seconds) {
    Report report = fix(seconds, kHome);
    report.stale = at(seconds + 60);
    tracker.apply(report);
  };
  const auto isStaleAt = [&](double seconds) {
    tracker.advance(at(seconds));
    const scene::Layer layer = tracker.layer();
    const bool stale = isStale(*tracker.takeChanges().items.at(0));
    EXPECT_EQ(layer.items->size(), stale ? 0U : 1U);
    EXPECT_EQ(layer.children[0].items->size(), stale ? 1U : 0U);
    EXPECT_LT(layer.children[0].opacity, 1);
    EXPECT_EQ(tracker.picture().empty(), stale);
    return stale;
  };
  send(0);
  EXPECT_TRUE(isStaleAt(70));
  send(90);
  EXPECT_FALSE(isStaleAt(100));
  EXPECT_TRUE(isStaleAt(160));
  tracker.advance(at(4000));
  EXPECT_THAT(tracker.takeChanges().removed, ElementsAre(idOf("one")));
  EXPECT_EQ(tracker.size(), 0U);
}

TEST(Tracker, LateReportsJoinTheTrailWithoutDraggingTheMarker) {
  Tracker tracker;
  std::vector<bool> moved;
  for (const double time : {10, 30, 20, 30}) moved.push_back(tracker.apply(fix(time, away(time))));
  EXPECT_THAT(moved, ElementsAre(true, true, false, true));
  const scene::ItemPtr item = tracker.layer().items->at(0);
  EXPECT_EQ(item->position.place, away(30));
  EXPECT_THAT(item->track->segments.at(0),
              ElementsAre(scene::Fix{at(10), {away(10)}}, scene::Fix{at(20), {away(20)}},
                          scene::Fix{at(30), {away(30)}}));
  EXPECT_FALSE(tracker.takeChanges().items.at(0)->track);
}

TEST(Tracker, MergesPartsAndShowsAThingOnceItIsPlaced) {
  Tracker tracker;
  Report details{.uid = "mmsi:244000001", .time = at(20), .name = "Anna"};
  details.attributes.set("callsign", {"PA1"});
  details.attributes.set("status", {"moored"});
  tracker.apply(details);
  EXPECT_THAT(tracker.takeChanges().items, IsEmpty());

  Report older = fix(10, kHome, details.uid);
  older.name = "Old";
  older.style = {.width = 5};
  older.attributes.set("callsign", {"old"});
  EXPECT_TRUE(tracker.apply(older));
  Report newer{.uid = details.uid, .time = at(30)};
  newer.attributes.set("status", {"null", scene::Attributes::Kind::kJson});
  tracker.apply(newer);
  const scene::ItemPtr item = tracker.takeChanges().items.at(0);
  EXPECT_EQ(item->name, "Anna");
  EXPECT_EQ(item->symbol, "boat");
  EXPECT_EQ(item->style.width, 5);
  EXPECT_EQ(item->attributes.find("callsign")->text, "PA1");
  EXPECT_FALSE(item->attributes.find("status"));
  EXPECT_EQ(scene::faultOf(*item), std::nullopt);
}

TEST(Tracker, PredictsUntilItIsStale) {
  Tracker tracker;
  tracker.apply(fix(0, away(-1000), "icao:A1B2C3"));
  Report report = fix(10, kHome, "icao:A1B2C3");
  report.metresPerSecond = 100;
  report.course = Degrees(0);
  tracker.apply(report);
  tracker.advance(at(30));
  EXPECT_LT(metresOff(*tracker.takeChanges().items.at(0), 30, away(2000)), 0.01);
  EXPECT_LT(metresOff(*tracker.layer().items->at(0), 30, away(2000)), 0.01);
  tracker.advance(at(71));
  EXPECT_LT(metresOff(*tracker.takeChanges().items.at(0), 71, kHome), 0.01);
  EXPECT_LT(metresOff(*tracker.layer().children[0].items->at(0), 71, kHome), 0.01);
}

TEST(Tracker, ALateReportDoesNotUndoADeletionButANewOneDoes) {
  Tracker tracker;
  tracker.apply(fix(0, kHome));
  tracker.takeChanges();
  tracker.apply({.kind = Report::Kind::kDelete, .uid = "one", .time = at(10)});
  EXPECT_FALSE(tracker.apply(fix(5, kHome)));
  EXPECT_THAT(tracker.takeChanges().removed, ElementsAre(idOf("one")));
  EXPECT_THAT(*tracker.layer().items, IsEmpty());
  EXPECT_TRUE(tracker.apply(fix(20, away(5))));
  EXPECT_FALSE(tracker.layer().items->at(0)->track);
  tracker.apply({.kind = Report::Kind::kExpire, .uid = "one", .time = at(21)});
  EXPECT_TRUE(isStale(*tracker.takeChanges().items.at(0)));
}

TEST(Tracker, SurvivesWrongClocksAndNumbers) {
  Tracker tracker;
  tracker.advance(at(0));
  tracker.apply(fix(1e8, away(1)));
  EXPECT_TRUE(tracker.apply(fix(1, away(2))));
  EXPECT_FALSE(tracker.apply(fix(2, latLon(91, 181))));
  EXPECT_FALSE(tracker.apply(fix(NAN, kHome)));
  EXPECT_EQ(tracker.find("one")->position->place, away(2));

  // Its first fix had no date, and the next says that it is an old log.
  tracker.apply(fix(0, kHome, "gps:GPS"));
  EXPECT_TRUE(tracker.apply(fix(-1e8, away(3), "gps:GPS")));
  tracker.advance(at(5));
  EXPECT_EQ(tracker.layer().children[0].items->at(0)->position.place, away(3));
}

TEST(Tracker, KeepsWithinItsLimits) {
  Tracker tracker({.things = 2, .trail = {.fixes = 10, .length = Seconds(100)}});
  for (int i = 0; i <= 500; ++i) tracker.apply(fix(i, away(i)));
  const auto fixes = tracker.layer().items->at(0)->track->segments.at(0);
  EXPECT_LE(fixes.size(), 10U);
  EXPECT_GE(fixes.front().time, at(400));
  EXPECT_LT(fixes.front().time, at(440));
  EXPECT_EQ(fixes.back().time, at(500));

  tracker.apply(fix(0, kHome, "two"));
  EXPECT_FALSE(tracker.apply(fix(500, kHome, "three")));
  EXPECT_EQ(tracker.refused(), 1U);
  tracker.advance(at(500));
  EXPECT_TRUE(tracker.apply(fix(500, kHome, "three")));
  EXPECT_EQ(tracker.find("two"), nullptr);
}

TEST(Tracker, ItsLayerSharesWhatHasNotChangedAndAClientCanRebuildIt) {
  Tracker tracker;
  LiveLayer client;
  tracker.apply(fix(0, kHome, "still"));
  for (int i = 0; i < 5; ++i) {
    tracker.apply(fix(i, away(i)));
    for (const scene::ItemPtr& item : tracker.takeChanges().items) client.put(item);
  }
  const auto itemIn = [](const scene::Layer& layer, const char* uid) {
    return scene::findItem({.layers = {layer}}, idOf(uid));
  };
  const scene::Layer before = tracker.layer();
  EXPECT_EQ(*itemIn(client.layer(), "one"), *itemIn(before, "one"));
  EXPECT_EQ(tracker.layer().items, before.items);
  tracker.apply(fix(9, away(9)));
  EXPECT_EQ(itemIn(tracker.layer(), "still"), itemIn(before, "still"));
  EXPECT_NE(itemIn(tracker.layer(), "one"), itemIn(before, "one"));
}

class AlertTest : public testing::Test {
 protected:
  void add(scene::Item item) {
    std::vector items = plan.layers.empty() ? std::vector<scene::ItemPtr>() : *plan.layers[0].items;
    if (!item.id) item.id = scene::newId();
    items.push_back(std::make_shared<const scene::Item>(std::move(item)));
    plan.layers = {{.id = {1}, .items = std::make_shared<const decltype(items)>(items)}};
  }

  void addArea(scene::Shape shape, const char* when = "both", LatLon centre = kHome) {
    scene::Item item{.name = "zone", .position = {centre}, .shape = std::move(shape)};
    item.attributes.set("alert", {when});
    add(item);
  }

  std::string update() {
    std::string text;
    for (const Alert& alert : watch.update(plan, tracker.takeChanges(), at(now)))
      text += textOf(alert);
    return text;
  }

  std::string go(LatLon place, std::optional<StatedHeight> height = {}, const char* uid = "one") {
    Report report = fix(++now, place, uid);
    if (height) report.position->height = *height;
    report.aloft = height.has_value();
    tracker.apply(report);
    return update();
  }

  scene::Scene plan;
  Tracker tracker;
  AlertWatch watch;
  double now = 0;
};

TEST_F(AlertTest, JitterOnTheBorderRaisesOneAlert) {
  addArea(scene::Ring{.outerMetres = 1000});
  EXPECT_EQ(go(away(1100)), "");
  EXPECT_EQ(go(away(999)), "one entered zone");
  for (const double metres : {1005, 995, 1015, 990, 1010}) EXPECT_EQ(go(away(metres)), "");
  EXPECT_EQ(go(away(1025)), "one left zone");
  EXPECT_EQ(go(away(1005)), "");
}

TEST_F(AlertTest, WhatCrossesBetweenTwoReportsEntersAndLeaves) {
  addArea(scene::Ring{.outerMetres = 100});
  addArea(scene::Drawing{.kind = scene::Drawing::Kind::kCorridor,
                         .figure = {.lines = {{{latLon(-1, -179.999)}, {latLon(1, -179.999)}}}},
                         .widthMetres = 10},
          "entry");
  const auto after = [&](double seconds, LatLon place) {
    now += seconds;
    return go(place);
  };
  go(away(3000, 45));
  EXPECT_EQ(after(60, away(3000, 225)), "one entered zoneone left zone");
  EXPECT_EQ(after(60, away(3000, 50)), "") << "It passes 130 m from the centre.";
  EXPECT_EQ(after(60, away(110, 230)), "one entered zone") << "It is still within the margin.";
  EXPECT_EQ(after(60, away(3000, 230)), "one left zone");
  EXPECT_EQ(after(0, away(3000, 50)), "") << "Nothing is so fast.";
  EXPECT_EQ(after(3600, away(3000, 230)), "") << "It may have gone any way.";
  go(latLon(0, 179.99));
  EXPECT_EQ(after(60, latLon(0.01, -179.98)), "one entered zone");
  EXPECT_EQ(after(60, latLon(0.01, 179.99)), "one entered zone");
}

TEST_F(AlertTest, WhatIsInsideFromTheStartRaisesOnlyItsExit) {
  EXPECT_EQ(go(kHome), "");
  addArea(scene::Ring{.outerMetres = 1000}, " Exit");
  EXPECT_EQ(update(), "");
  EXPECT_EQ(go(away(5000)), "one left zone");
  EXPECT_EQ(go(kHome), "");
  plan.layers.clear();
  EXPECT_EQ(go(away(5000)), "");
}

TEST_F(AlertTest, AreasHaveHolesAndCrossTheAntimeridian) {
  const auto square = [](double half) {
    return scene::Path{{latLon(-half, 180 - half)},
                       {latLon(-half, half - 180)},
                       {latLon(half, half - 180)},
                       {latLon(half, 180 - half)}};
  };
  addArea(scene::Drawing{.figure = {.areas = {{square(1), {square(0.1)}}}}});
  go(latLon(0, -178));
  EXPECT_EQ(go(latLon(0, -179.5)), "one entered zone");
  EXPECT_EQ(go(latLon(0, 180)), "one left zone");
  EXPECT_EQ(go(latLon(0, 179.5)), "one entered zone");
}

TEST_F(AlertTest, ACorridorNarrowerThanTheMarginIsEntered) {
  addArea(scene::Drawing{.kind = scene::Drawing::Kind::kCorridor,
                         .figure = {.lines = {{{away(-500)}, {away(500)}}}},
                         .widthMetres = 10});
  go(away(8, 90));
  EXPECT_EQ(go(away(3, 90)), "one entered zone");
  EXPECT_EQ(go(away(20, 270)), "");
  EXPECT_EQ(go(away(30, 270)), "one left zone");
}

TEST_F(AlertTest, FloorsAndCeilingsCountInTheirOwnDatum) {
  addArea(scene::Ring{.form = scene::Ring::Form::kCylinder,
                      .floor = StatedHeight{500},
                      .ceiling = StatedHeight{1000}});
  EXPECT_EQ(go(away(5000)), "");
  EXPECT_EQ(go(kHome), "");
  EXPECT_EQ(go(kHome, StatedHeight{1010}), "");
  // Sea level is 43 m above the ellipsoid here.
  EXPECT_EQ(go(kHome, StatedHeight{1010, Datum::kEllipsoid}), "one entered zone");
  EXPECT_EQ(go(kHome, StatedHeight{470}), "one left zone");
}

TEST_F(AlertTest, ADomesSectorIsRound) {
  addArea(
      scene::Ring{.form = scene::Ring::Form::kDome, .bearing = Degrees(0), .sweep = Degrees(90)});
  go(away(800), StatedHeight{800});
  EXPECT_EQ(go(away(600), StatedHeight{600}), "one entered zone");
  EXPECT_EQ(go(away(600, 60), StatedHeight{600}), "one left zone");
}

TEST_F(AlertTest, ARingThatFollowsAShipMeetsAnEntityOfTheScene) {
  addArea(scene::Ring{.outerMetres = 100, .follows = idOf("one")}, "both", away(9000));
  add({.name = "rock", .position = {kHome}});
  EXPECT_EQ(go(away(500)), "");
  EXPECT_EQ(go(away(50)), "rock entered zone");
  EXPECT_EQ(go(away(-500)), "rock left zone");
}

TEST_F(AlertTest, AMovingEntityEntersARingFromAFeed) {
  add({.name = "car", .position = {away(-2000)}, .motion = scene::Motion{10, Degrees(0), at(0)}});
  Report ring = fix(0, kHome, "zone");
  ring.shape = scene::Shape(scene::Ring{.outerMetres = 1000});
  ring.attributes.set("alert", {"entry"});
  std::vector<double> times;
  for (now = 0.5; now < 400; ++now) {
    ring.time = at(now);
    tracker.apply(ring);
    if (update() == "car entered zone") times.push_back(now);
  }
  EXPECT_THAT(times, ElementsAre(100.5));
}

TEST_F(AlertTest, TheIndexMissesNoRing) {
  std::mt19937 random(7);
  std::uniform_real_distribution<double> lat(88, 90), lon(-180, 180);
  std::vector<LatLon> centres;
  for (int i = 0; i < 200; ++i) {
    centres.push_back(latLon(lat(random), lon(random)));
    addArea(scene::Ring{.outerMetres = 30'000}, "entry", centres.back());
  }
  for (int i = 0; i < 100; ++i) {
    go(kHome);
    const LatLon place = latLon(lat(random), lon(random));
    const auto expected = std::ranges::count_if(
        centres, [&](LatLon centre) { return courseBetween(centre, place).metres < 30'000; });
    EXPECT_EQ(std::ranges::count(go(place), 'z'), expected) << i;
  }
}

}  // namespace
}  // namespace tellurion::feeds
