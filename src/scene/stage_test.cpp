#include <gmock/gmock.h>

#include <random>

#include "scene/test_stage.h"
#include "scene/waves.h"

namespace tellurion::scene {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

MATCHER_P2(IsWithin, metres, expected,
           testing::PrintToString(std::array{expected.x, expected.y, expected.z})) {
  *result_listener << arg.x << ", " << arg.y << ", " << arg.z;
  return glm::distance(arg, glm::dvec3(expected)) < metres;
}

glm::dvec3 pointOf(const Stage& stage, Id id, glm::dvec3 inNode = {}) {
  return TestStage::localOf(stage.find(id)->ecefFromNode * glm::dvec4(inNode, 1));
}

TEST(Stage, ALoadHangsFromAHookOnABoomOnAPlatform) {
  TestStage site;
  const Id platform = site.add({.offset = {0, 0, 20}, .heading = Degrees(90)});
  const Id boom = site.add({.parent = platform, .offset = {0, 5, 0}, .pitch = Degrees(30)});
  const Id hook = site.add({.parent = boom, .offset = {0, 40, 0}, .hangs = true});
  const Id load = site.add({.parent = hook, .offset = {0, 0, -10}});
  // Children may come first.
  std::ranges::reverse(site.items);
  const auto stage = site.at();
  const double reach = 5 + 40 * std::sqrt(3) / 2;
  EXPECT_THAT(pointOf(*stage, hook), IsWithin(1e-6, glm::dvec3(reach, 0, 40)));
  EXPECT_THAT(pointOf(*stage, load), IsWithin(1e-3, glm::dvec3(reach, 0, 30)));
  EXPECT_THAT(pointOf(*stage, load, {0, 1, 0}), IsWithin(1e-3, glm::dvec3(reach + 1, 0, 30)));
}

TEST(Stage, PositiveRollLowersTheRightAndScaleComesFirst) {
  TestStage site;
  const Id id = site.add({.roll = Degrees(90), .scale = {2, 3, -4}});
  const auto stage = site.at();
  EXPECT_THAT(pointOf(*stage, id, {1, 0, 0}), IsWithin(1e-6, glm::dvec3(0, 0, -2)));
  EXPECT_THAT(pointOf(*stage, id, {0, 1, 1}), IsWithin(1e-6, glm::dvec3(-4, 3, 0)));
  EXPECT_TRUE(stage->find(id)->mirrored);
  EXPECT_EQ(stage->find(id)->scale, 4);
}

TEST(Stage, MovingThingsFaceTheWayTheyGo) {
  TestStage site;
  const Id steady =
      site.add({}, {.position = {TestStage::kPlace}, .motion = Motion{10, Degrees(90)}});
  const LatLon south = kWgs84.toGeodetic(TestStage::ecefOf({0, -100, 0})).place;
  const Id tracked = site.add(
      {}, {.track =
               Track{.segments = {{{Time(), {TestStage::kPlace}}, {Time(Seconds(10)), {south}}}}}});
  const auto stage = site.at(Seconds(5));
  EXPECT_THAT(pointOf(*stage, steady, {0, 1, 0}), IsWithin(0.01, glm::dvec3(51, 0, 0)));
  EXPECT_THAT(pointOf(*stage, tracked, {0, 1, 0}), IsWithin(0.01, glm::dvec3(0, -51, 0)));
  EXPECT_THAT(pointOf(*site.at(Seconds(1e5)), tracked, {0, 1, 0}),
              IsWithin(0.01, glm::dvec3(0, -101, 0)));
}

TEST(Stage, AFloatRidesTheWaves) {
  TestStage site;
  site.settings.light = Light::kSun;
  site.settings.environment = Environment{.wind = {15}};
  const Id buoy = site.add({.floats = true});
  for (const double seconds : {0.0, 1.5, 4.0}) {
    const WavePoint sea = seaSurfaceAt(site.settings, TestStage::kPlace, Time(Seconds(seconds)));
    const auto stage = site.at(Seconds(seconds));
    EXPECT_NEAR(pointOf(*stage, buoy).z, sea.height.metres, 1e-6);
    const glm::dvec3 ahead = pointOf(*stage, buoy, {0, 1, 0}) - pointOf(*stage, buoy);
    EXPECT_NEAR(ahead.z / std::hypot(ahead.x, ahead.y), sea.slope.y, 0.01);
  }
}

assets::Model turntable() {
  assets::Model model = assets::boxModel({1, 1, 1});
  model.parts.push_back({"rim", 0, {.translation = {0, 2, 0}}});
  const float half = std::sqrt(0.5F);
  model.clips = {
      {"turn",
       2,
       {{0, assets::Clip::Curve::Drives::kRotation, {0, 2}, {{0, 0, 0, 1}, {0, 0, half, half}}}}}};
  return assets::withBounds(model);
}

TEST(Stage, ASocketMovesWithItsPartAndUnknownNamesAreListed) {
  TestStage site;
  ModelUse use = site.keep(turntable());
  const Id table = site.add({.model = use});
  const Id rider = site.add({.parent = table, .socket = "rim", .offset = {0, 1, 0}});
  site.add({.parent = table, .socket = "hub"});
  use.clip = "spin";
  site.add({.model = use});
  // The clip has come round once, and is half way through its quarter turn to the left.
  EXPECT_THAT(pointOf(*site.at(Seconds(3)), rider),
              IsWithin(1e-5, (glm::dvec3(-3, 3, 0) / std::sqrt(2))));
  EXPECT_THAT(site.warnings, ElementsAre(HasSubstr("no part named \"hub\". It has: box, rim."),
                                         HasSubstr("no animation named \"spin\". It has: turn.")));
}

TEST(Stage, ALoopOfParentsIsBrokenWithAWarning) {
  TestStage site;
  const Id first = site.add({});
  const Id second = site.add({.parent = first, .offset = {0, 0, 1}});
  Item looped = *site.items[0];
  looped.node = Node{.parent = second};
  site.items[0] = std::make_shared<const Item>(looped);
  EXPECT_EQ(site.at()->nodes.size(), 2U);
  EXPECT_THAT(site.warnings,
              ElementsAre(HasSubstr("attached to something that is attached to it")));
}

TEST(Stage, DoesNotDependOnWhatCameBefore) {
  std::mt19937 random(7);
  const auto upTo = [&](std::size_t count) { return random() % count; };
  TestStage site;
  const ModelUse use = site.keep(turntable());
  const auto anyNode = [&](std::size_t before) {
    Node node{.offset = {upTo(9), upTo(9), 0}, .heading = Degrees(double(upTo(360)))};
    if (before > 0 && upTo(3) != 0) node.parent = site.items[upTo(before)]->id;
    if (upTo(2) == 0) node.model = use;
    if (upTo(2) == 0) node.socket = "rim";
    return node;
  };
  std::shared_ptr<const Stage> held;
  for (int step = 0; step < 300; ++step) {
    if (site.items.size() < 12) {
      site.add(anyNode(site.items.size()));
    } else if (upTo(8) == 0) {
      site.items.erase(site.items.begin() + static_cast<std::ptrdiff_t>(upTo(12)));
    } else {
      const std::size_t index = upTo(12);
      Item item = *site.items[index];
      if (upTo(2) == 0) item.node = anyNode(index);
      item.visible = upTo(5) != 0;
      item.motion = Motion{double(upTo(2)), Degrees(40)};
      site.items[index] = std::make_shared<const Item>(item);
    }
    const auto scene = site.scene();
    site.at(scene, Seconds(upTo(100)));
    const Seconds time(upTo(100));
    const auto stage = site.at(scene, time);
    if (upTo(2) == 0) held = stage;
    TestStage fresh;
    fresh.keep(turntable());
    const auto expected = fresh.at(scene, time);
    for (const ItemPtr& item : site.items) {
      ASSERT_EQ(stage->find(item->id)->ecefFromNode, expected->find(item->id)->ecefFromNode)
          << step;
      ASSERT_EQ(stage->find(item->id)->shown, expected->find(item->id)->shown) << step;
    }
  }
}

}  // namespace
}  // namespace tellurion::scene
