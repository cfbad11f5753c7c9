#include "scene/animation.h"

#include <gmock/gmock.h>

#include <numbers>

#include "scene/clipboard.h"
#include "scene/command_text.h"
#include "scene/document.h"
#include "scene/edits.h"
#include "scene/hex.h"
#include "scene/laydown.h"
#include "scene/motion.h"
#include "scene/node.h"
#include "scene/scene_file.h"
#include "scene/scripts.h"
#include "scene/validity.h"
#include "scene/weather.h"
#include "testing/support.h"

namespace tellurion::scene {
namespace {

using testing::HasSubstr;

Result<Scene> sceneWith(const std::string& settings, const std::string& items = "") {
  return parseScene(R"({"tellurion_scene": 1, "settings": {)" + settings +
                        R"(}, "layers": [{"items": [)" + items + "]}]}",
                    "/site/plan.tellurion");
}

std::string refusalOf(const Result<Scene>& scene) {
  return scene ? "" : scene.error().message;
}

constexpr const char* kStormComing = R"(
  "light": "sun", "exaggeration": 1.5, "epoch": "2025-06-21T12:00Z",
  "environment": {"clouds": {"cover": 0.2}, "sea": {"waves_m": 2, "colour": "#102030"}},
  "scripts": [{"name": "a.lua", "source": "x = 1"}],
  "animation": [{"property": "rain", "keys": [[10, 0], [30, 1]]},
                {"property": "fog.colour", "keys": [[0, "#000000"], [10, "#c86400"]]}])";

constexpr const char* kCrane = R"(
  {"id": "1", "name": "Base", "shape": {"ring": {}}, "node": {"model": {"file": "models/base.glb"}},
   "animation": [{"property": "shape.ring.outer_m", "keys": [[0, 100, "smooth"], [8, 900]]},
                 {"property": "position", "keys": [[0, [0, 179]], [8, [0, -179]]]},
                 {"property": "name", "keys": [[0, "#ff0000"], [4, "Late"]]}]},
  {"id": "2", "node": {"parent": "1", "scale": 2, "lamp": {"kind": "spot"}, "sound": {"file": "hum.ogg"}},
   "animation": [{"property": "node.heading_deg", "repeats": true, "keys": [[0, 0], [4, 720]]},
                 {"property": "node.offset_m", "keys": [[0, [0, 0, 0]], [4, [4, 8, -12]]]},
                 {"property": "node.lamp.intensity", "keys": [[0, 5, "step"], [4, 50]]},
                 {"property": "node.emitter.strength", "keys": [[0, 1]]},
                 {"property": "node.parent", "keys": [[0, "1"]]},
                 {"property": "visible", "keys": [[0, true], [2, false]]}]})";

TEST(Staging, SurvivesTheFileAndKeepsPathsRelative) {
  const Scene scene = valueOf(sceneWith(kStormComing, kCrane));
  EXPECT_EQ(scene.settings.light, Light::kSun);
  EXPECT_EQ(scene.settings.environment->sea.waveMetres, 2);
  EXPECT_EQ(scene.settings.scripts->list.at(0).source, "x = 1");
  EXPECT_EQ(findItem(scene, {1})->node->model->file, "/site/models/base.glb");
  EXPECT_EQ(findItem(scene, {2})->node->scale, glm::dvec3(2));

  const std::string text = sceneText(scene, "/site");
  const Scene again = valueOf(parseScene(text, "/site/plan.tellurion"));
  EXPECT_EQ(again.settings, scene.settings);
  for (const Id id : {Id{1}, Id{2}}) EXPECT_EQ(*findItem(again, id), *findItem(scene, id));
  const Scene moved = valueOf(parseScene(text, "/elsewhere/plan.tellurion"));
  EXPECT_EQ(findItem(moved, {2})->node->sound->file, "/elsewhere/hum.ogg");
}

TEST(Staging, FaultsAreRefusedByName) {
  const auto keyed = [](const std::string& property, const std::string& keys) {
    return R"("animation": [{"property": ")" + property + R"(", "keys": [)" + keys + "]}]";
  };
  const std::pair<std::string, const char*> settings[] = {
      {R"("environment": {"clouds": {"cover": 2}})", "clouds.cover takes a number from 0 to 1"},
      {R"("exaggeration": -1)", "exaggeration"},
      {keyed("clouds.cuver", "[0, 1]"),
       "\"clouds.cuver\" is not a property. Use one of clouds.cover,"},
      {keyed("rain", "[3, true]"), "at 3 s, rain takes a number"},
      {keyed("rain", "[3, 1], [2, 0]"), "go back in time"},
      {keyed("rain", ""), "empty"}};
  for (const auto& [text, cause] : settings)
    EXPECT_THAT(refusalOf(sceneWith(text)), HasSubstr(cause));
  const std::pair<std::string, const char*> items[] = {
      {R"("node": {"lamp": {"range_m": -1}})", "node.lamp.range_m takes"},
      {R"("id": "7", "node": {"parent": "7"})", "its own parent"},
      {keyed("node.lamp.kind", R"([0, "laser"])"), "one of omni, spot, directional"},
      {R"("shape": {"ring": {}}, )" + keyed("shape.ring.inner_m", "[0, 0], [5, 2000]"),
       "at 5 s, its inner range"}};
  for (const auto& [text, cause] : items)
    EXPECT_THAT(refusalOf(sceneWith("", "{" + text + "}")), HasSubstr(cause));
}

TEST(Staging, EditsTravelAsTextAndAreUndone) {
  Document document(valueOf(sceneWith(kStormComing, kCrane)));
  const Scene before = *document.scene();
  const Command storm = editSettings(before, [](Settings& settings) {
    setWeather(settings, *valueOf(weatherNamed("Storm")), {});
  });
  ASSERT_TRUE(document.apply(valueOf(parseCommand(commandText(storm))), "Storm"));
  EXPECT_GT(environmentAt(document.scene()->settings, before.settings.epoch).rain, 0.5);
  document.undo();
  EXPECT_EQ(document.scene()->settings, before.settings);
}

TEST(Staging, ACopyHangsFromItsParentsCopy) {
  const Scene scene = valueOf(sceneWith("", kCrane));
  const auto both =
      valueOf(parseClipboard(clipboardText(scene, std::array{Id{1}, Id{2}}, {}))).items;
  EXPECT_EQ(both[1].node->parent, both[0].id);
  EXPECT_EQ(findChannel(both[1].animation, "node.parent")->keys[0].value,
            FieldValue(idText(both[0].id)));
  EXPECT_EQ(both[0].node->model->file, "/site/models/base.glb");
  EXPECT_EQ(copiesOf(std::array{findItem(scene, {2})})[0].node->parent, Id{1});
}

TEST(Keyframes, GiveEachKindOfValue) {
  const auto scene = std::make_shared<const Scene>(valueOf(sceneWith(kStormComing, kCrane)));
  const Time epoch = scene->settings.epoch;
  const auto at = [&](std::uint64_t id, double seconds) {
    return *findItem(*sceneAt(scene, epoch + Seconds(seconds)), {id});
  };
  EXPECT_EQ(at(1, 2).as<Ring>()->outerMetres, 100 + 800 * 5.0 / 32);
  EXPECT_EQ(at(1, -5).as<Ring>()->outerMetres, 100);
  EXPECT_NEAR(at(1, 2).position.place.lon.degrees, 179.5, 1e-9);
  EXPECT_EQ(positionAt(*scene, *findItem(*scene, {1}), epoch + Seconds(2)).place,
            at(1, 2).position.place);
  EXPECT_EQ(at(1, 3.9).name, "#ff0000");
  EXPECT_EQ(at(1, 4).name, "Late");
  EXPECT_EQ(at(2, 3).node->heading, Degrees(540));
  EXPECT_EQ(at(2, 403).node->heading, Degrees(540));
  EXPECT_EQ(at(2, 1).node->offset, glm::dvec3(1, 2, -3));
  EXPECT_EQ(at(2, 3.9).node->lamp->intensity, 5);
  EXPECT_FALSE(at(2, 1).node->emitter);
  EXPECT_TRUE(at(2, 1.9).visible && !at(2, 2).visible);
  EXPECT_EQ(environmentAt(scene->settings, epoch + Seconds(15)).rain, 0.25);
  EXPECT_EQ(environmentAt(scene->settings, epoch + Seconds(5)).fog.colour, (Rgba{100, 50, 0, 255}));
  EXPECT_EQ(periodOf(*scene), (Period{epoch, epoch + Seconds(30)}));
  EXPECT_EQ(openingTime(*scene), epoch);

  const auto still = std::make_shared<const Scene>(valueOf(sceneWith(kStormComing, "{}")));
  EXPECT_EQ(sceneAt(still, epoch), still);
}

TEST(Keyframes, TheWindsRunIsItsIntegral) {
  const auto run = [](const std::string& channel, double seconds) {
    return windRun(valueOf(sceneWith(R"("animation": [)" + channel + "]")).settings,
                   Time(Seconds(seconds)));
  };
  EXPECT_NEAR(run("", -10).x, -50, 1e-9);
  EXPECT_NEAR(run(R"({"property": "wind.speed_mps", "keys": [[10, 2], [20, 12]]})", 30).x,
              20 + 70 + 120, 1e-9);
  EXPECT_NEAR(
      run(R"({"property": "wind.speed_mps", "repeats": true, "keys": [[0, 0], [4, 8]]})", 4e6 + 2)
          .x,
      16e6 + 4, 1e-3);
  // Half a circle, 500 m round.
  const glm::dvec2 veered =
      run(R"({"property": "wind.from_deg", "keys": [[0, 180], [100, 360]]})", 100);
  EXPECT_NEAR(veered.x, 1000 / std::numbers::pi, 1e-4);
  EXPECT_NEAR(veered.y, 0, 1e-4);
}

TEST(Fields, AreSetAndReadByPath) {
  Item item;
  ASSERT_TRUE(setField(item, "node.lamp.colour", std::string("#102030")));
  EXPECT_EQ(item.node->lamp->colour, (Rgba{16, 32, 48, 255}));
  EXPECT_EQ(valueOf(getField(item, "node.lamp.kind")), FieldValue(std::string("omni")));
  EXPECT_EQ(valueOf(getField(item, "node.model.glow")), std::nullopt);
  EXPECT_THAT(setField(item, "shape.ring.outer_m", 5.0).error().message, HasSubstr("another kind"));
  EXPECT_THAT(setField(item, "width", std::nullopt).error().message, HasSubstr("needs a value"));
  EXPECT_THAT(getField(item, "node.lamp").error().message, HasSubstr("node.lamp.range_m"));

  for (const Field& field : environmentFields()) {
    if (field.kind != Field::Kind::kNumber) continue;
    Environment environment;
    ASSERT_TRUE(setField(environment, field.path, field.limits.most)) << field.path;
    EXPECT_EQ(valueOf(getField(environment, field.path)), FieldValue(field.limits.most));
    EXPECT_FALSE(setField(environment, field.path, field.limits.most + 1)) << field.path;
  }
}

TEST(WeatherPresets, AreValidOverAnyGround) {
  for (const WeatherPreset& preset : weatherPresets()) {
    for (const Relief relief : {Relief{-400, -300}, Relief{600, 2600}, Relief{1e5, 8e5}}) {
      Settings settings;
      setWeather(settings, preset, relief);
      EXPECT_EQ(faultOf(settings), std::nullopt) << preset.name;
    }
  }
}

}  // namespace
}  // namespace tellurion::scene
