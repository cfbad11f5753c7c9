// The files in stored/1 were written by the first release, and are never changed. Every later build
// must open them and find all of this in them.
#include <nlohmann/json.hpp>

#include "apps/cli/test_program.h"
#include "engine/bundle/scene_files.h"
#include "feeds/recording/player.h"
#include "io/test_rasters.h"
#include "io/zip_archive.h"
#include "live/editing/ledger.h"
#include "scene/autosave.h"
#include "scene/environment_properties.h"
#include "scene/map_paths.h"
#include "scene/node_properties.h"
#include "scene/orbit_properties.h"
#include "scene/scene_file.h"
#include "scene/shareable.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;
using Words = std::vector<std::string>;

scene::Time minutesPastNine(double minutes) {
  using namespace std::chrono;
  return sys_days(2026y / June / 1) + 9h + scene::Seconds(60 * minutes);
}

// Without the folders of its files.
std::string textOf(scene::Scene scene) {
  rewritePaths(scene, [](const fs::path& path) { return path.extension(); });
  return scene::sceneText(scene, {});
}

class StoredData : public ProgramTest {
 protected:
  StoredData() {
    fs::copy(TELLURION_STORED "/1", folder.path(), fs::copy_options::recursive);
    environment = {"XDG_CACHE_HOME=" + (folder / "cache").string(),
                   "XDG_STATE_HOME=" + (folder / "state").string()};
  }

  json answer(Words arguments) const {
    arguments.emplace_back("--json");
    const Outcome outcome = run(arguments);
    if (outcome.status != 0) throw std::runtime_error(outcome.err);
    return json::parse(outcome.out);
  }
  json jsonIn(const std::string& name) const { return json::parse(readText(folder / name)); }
  scene::Scene sceneIn(const std::string& name) const {
    return valueOf(scene::loadScene(folder / name));
  }

  // Two grids of 20 × 20 cells of 0.01°, side by side from 48.2° N, 11° E.
  void expectHeightsOf(const std::string& input) const {
    std::string table = "lat,lon\n";
    for (int cell = 0; cell < 800; ++cell) {
      const int x = cell % 40, y = cell / 40;
      table += fmt::format("{:.3f},{:.3f}\n", 48.195 - y * 0.01, 11.005 + x * 0.01);
    }
    const json points =
        answer({"height", input, "--points", writeText(folder / "cells.csv", table)})["points"];
    ASSERT_EQ(points.size(), 800U);
    for (int cell = 0; cell < 800; ++cell) {
      const int x = cell % 40, y = cell / 40;
      if (x == 15 && y == 4) {
        EXPECT_TRUE(points[cell]["msl"].is_null());
        continue;
      }
      ASSERT_NEAR(points[cell]["msl"].get<double>(),
                  x < 20 ? 500 + x * x + 3 * y : 600 + (x - 20) * y / 16.0, 0.006)
          << x << ", " << y;
    }
  }

  void expectRefusal(const std::string& newer, const Words& arguments) const {
    const std::string before = readText(folder / newer);
    EXPECT_THAT(refusal(1, arguments), HasSubstr(newer + ": its format is version 2"));
    EXPECT_TRUE(readText(folder / newer) == before) << testing::PrintToString(arguments);
  }

  // Replaces the first occurrence.
  void patch(const std::string& name, const std::string& from, const std::string& to) const {
    std::string bytes = readText(folder / name);
    writeText(folder / name, bytes.replace(bytes.find(from), from.size(), to));
  }
};

template <class... Owners>
void expectEveryPropertyIn(const std::string& text) {
  const auto expectNamed = [&](auto property, scene::PropertySet) {
    EXPECT_THAT(text, HasSubstr(fmt::format("\"{}\":", property.name)))
        << "A new property makes a new version of the format: see docs/architecture.md.";
  };
  (scene::forEachProperty<Owners>(expectNamed), ...);
}

TEST_F(StoredData, TheScenesUseEveryPropertyAndLoseNothing) {
  using namespace scene;
  expectEveryPropertyIn<Item, Motion, Track, Period, Sensor, Ring, Polygon, Drawing, GroundImage,
                        scene::Layer, Camera, Bookmark, Home, Settings, ModelUse, Lamp, Emitter,
                        Sound, Node, Orbit, Wind, Clouds, Sea, Fog, Environment>(
      readText(folder / "scene.tellurion") + readText(folder / "mars.tellurion"));
  for (const std::string name : {"scene.tellurion", "mars.tellurion"}) {
    answer({"convert", name, "saved.tellurion"});
    EXPECT_EQ(json::diff(jsonIn(name), jsonIn("saved.tellurion")), json::array());
  }

  // A round trip would hide a mistake that reading and writing share.
  const Scene read = sceneIn("scene.tellurion");
  const auto& entities = *read.layers.at(2).items;
  EXPECT_EQ(entities.at(0)->position, (Position{latLon(48.1, 11.1), {650.25, Datum::kSeaLevel}}));
  EXPECT_EQ(entities[0]->style.fill, (Rgba{0x40, 0x50, 0x60, 0x70}));
  EXPECT_EQ(entities.at(1)->motion->since, minutesPastNine(30));
  EXPECT_EQ(entities.at(3)->name, "Z\xFCrich");
  const auto& shapes = *read.layers[2].children.at(0).items;
  EXPECT_EQ(shapes.at(2)->as<Ring>()->form, Ring::Form::kDome);
  EXPECT_EQ(shapes.at(9)->as<Drawing>()->kind, Drawing::Kind::kSectorGrid);
  EXPECT_EQ(valueOf(decodeImage(*read.images.at("mark"))).at(1, 0), (Rgba{255, 80, 200, 255}));
}

TEST_F(StoredData, ThePackHasItsHeightsColoursShapesAndPlaces) {
  EXPECT_EQ(run({"check", "maps.pack"}).status, 0);
  expectHeightsOf("maps.pack");
  const json hut =
      answer({"search", "hutte am", "--no-base", "--places", "maps.pack"})["results"][0];
  EXPECT_EQ(hut["name"], "Hütte am Weiher");
  EXPECT_NEAR(hut["lat"].get<double>(), 48.125, 1e-6);
  EXPECT_NEAR(hut["lon"].get<double>(), 11.0625, 1e-6);

  // The picture is red in the west and blue in the east, where a green plot lies on it.
  const json picks = answer(
      {"render",  "maps.pack", "--look-at", "48.1,11.2", "--range",      "24km",   "--2d",
       "--light", "flat",      "--size",    "200x140",   "--no-credits", "--pick", "40,30",
       "--pick",  "160,30",    "--pick",    "160,110",   "-o",           "map.png"})["picks"];
  const Image map = valueOf(decodeImage(valueOf(readFile(folder / "map.png"))));
  const std::array<std::pair<Rgba, Rgba>, 3> colours{{{map.at(40, 30), {200, 40, 40}},
                                                      {map.at(160, 30), {40, 40, 200}},
                                                      {map.at(160, 110), {0, 200, 0}}}};
  for (std::size_t i = 0; i < colours.size(); ++i) {
    const auto [drawn, packed] = colours[i];
    EXPECT_LT(
        std::abs(drawn.r - packed.r) + std::abs(drawn.g - packed.g) + std::abs(drawn.b - packed.b),
        12)
        << i;
    // Drawing reads the tiles of heights, and not the grids.
    const double x = (picks[i]["lon"].get<double>() - 11.005) * 100,
                 y = (48.195 - picks[i]["lat"].get<double>()) * 100;
    EXPECT_NEAR(picks[i]["msl"].get<double>(),
                x < 20 ? 500 + x * x + 3 * y : 600 + (x - 20) * y / 16, 1)
        << i;
  }
}

TEST_F(StoredData, TheBundleHasTheSceneAndAllItsFiles) {
  answer({"convert", "bundle.tellurionz", "unpacked.tellurion"});
  const scene::Scene unpacked = sceneIn("unpacked.tellurion");
  EXPECT_EQ(textOf(unpacked), textOf(sceneIn("scene.tellurion")));
  const fs::path files = fs::directory_iterator(folder / "unpacked-files")->path();
  for (const fs::path name : {"models/deck.mtl", "models/deck.png", "sounds/horn.wav",
                              "bodies/eros.bodies", "bodies/deck.png"}) {
    EXPECT_TRUE(readText(files / name) == readText(folder / name.filename())) << name;
  }
  EXPECT_THAT(readText(files / "models/deck.obj"), HasSubstr("v 8.5 0 0"));
  expectHeightsOf("bundle.tellurionz");
}

// The journal and the recording start from scene.tellurion. Both have edits of every kind, which
// lead to edited.tellurion.
TEST_F(StoredData, TheJournalHasItsEditsEditorsAndClock) {
  {
    const auto ledger = valueOf(live::Ledger::open({}, {.folder = folder / "server"}));
    EXPECT_EQ(ledger->sequence(), 14U);
    EXPECT_EQ(ledger->clock().value().time, minutesPastNine(15));
    EXPECT_EQ(ledger->clock().value().rate, 0);
    const live::EditorRecords editors = ledger->snapshot()->editors;
    EXPECT_EQ(editors.at(1).lastNumber, 7U);
    EXPECT_EQ(editors.at(2).lastNumber, 7U);
    EXPECT_EQ(editors.at(2).refusals.size(), 1U);
  }
  answer({"serve", "--journal", "server", "--port", "0", "--seconds", "0", "--no-scripts", "-o",
          "served.tellurion"});
  EXPECT_EQ(textOf(sceneIn("served.tellurion")), textOf(sceneIn("edited.tellurion")));
}

// Two boats report every second for 1,100 s. Each report lies 2^-13 of a degree further north.
TEST_F(StoredData, TheRecordingHasItsPlanEditsTracksAndAlert) {
  const json info = answer({"info", "day.tellurec"});
  EXPECT_EQ(info["start"], "2026-06-01T09:00:00Z");
  EXPECT_EQ(info["seconds"], 1200);
  EXPECT_EQ(info["reports"], 2200);
  EXPECT_EQ(info["authors"], json::parse(R"([{"name":"one","edits":7},{"name":"two","edits":6}])"));

  for (const auto& [time, plan, fixes] : {std::tuple("09:00:05", "scene.tellurion", 6U),
                                          std::tuple("09:20:00", "edited.tellurion", 1100U)}) {
    answer({"convert", "day.tellurec", "then.tellurion", "--time",
            fmt::format("2026-06-01T{}Z", time)});
    scene::Scene then = sceneIn("then.tellurion");
    const scene::ItemList boats = then.layers.back().items;
    then.layers.pop_back();
    scene::Scene expected = shareable(sceneIn(plan));
    expected.settings.time = then.settings.time;
    EXPECT_EQ(textOf(then), textOf(expected));
    ASSERT_EQ(boats->size(), 2U);
    for (const int boat : {0, 1}) {
      EXPECT_EQ((*boats)[boat]->name, fmt::format("Boat {}", boat));
      const std::vector<scene::Fix>& track = (*boats)[boat]->track->segments.at(0);
      ASSERT_EQ(track.size(), fixes);
      for (int i = 0; i < std::ssize(track); ++i) {
        ASSERT_EQ(track[i].time, minutesPastNine(0) + scene::Seconds(i));
        ASSERT_EQ(track[i].position.place, latLon(48 + i / 8192.0, 11 + boat / 4.0));
      }
    }
  }

  // Seeking reads the keyframe and the trails, which converting passes over.
  const auto recording = valueOf(feeds::Recording::open(
      folder / "day.tellurec", [](const std::string& damage) { FAIL() << damage; }));
  ASSERT_EQ(recording->blocksOf(feeds::BlockKind::kKeyframe).size(), 2U);
  feeds::PicturePlayer player(recording);
  player.seek(minutesPastNine(19));
  const scene::Scene picture{{player.layer()}};
  EXPECT_THAT(scene::sceneText(picture, {}), HasSubstr(R"("name":"Boat 1")"));
  EXPECT_THAT(scene::sceneText(picture, {}), HasSubstr(R"(["2026-06-01T09:00:00Z",[48,11.25]])"));
  Words alerts;
  recording->forEachEvent([&](const feeds::RecordedEvent& event) {
    if (event.place == latLon(48.0625, 11)) alerts.push_back(event.text);
  });
  EXPECT_EQ(alerts, Words{"Boat 0 entered Field"});
}

TEST_F(StoredData, ANewerSceneIsNeitherReadNorReplaced) {
  const std::string newer = "mars.tellurion";
  patch(newer, R"("tellurion_scene":1)", R"("tellurion_scene":2,"novelty":true)");
  writeText(folder / "save.lua", "scene.save('mars.tellurion')");
  for (const Words& command :
       std::vector<Words>{{"convert", newer, "out.geojson"},
                          {"serve", newer, "--port", "0", "--seconds", "0"},
                          {"convert", "scene.tellurion", newer},
                          {"convert", "bundle.tellurionz", newer},
                          {"serve", "--port", "0", "--seconds", "0", "-o", newer},
                          {"script", "save.lua"}}) {
    expectRefusal(newer, command);
  }
  EXPECT_FALSE(fs::exists(folder / "mars-files"));

  // Unsaved work that a newer build left is not offered, and so not discarded.
  for (const std::string name : {"mars", "scene"}) {
    fs::create_directories(folder / "recovery" / name);
    fs::copy(folder / (name + ".tellurion"), folder / "recovery" / name / "recovery.tellurion");
  }
  const auto offered = scene::findRecoveries(folder / "recovery");
  ASSERT_EQ(offered.size(), 1U);
  EXPECT_EQ(offered[0].copy.parent_path().filename(), "scene");
}

TEST_F(StoredData, ANewerPackIsNeitherReadNorReplacedNorResumed) {
  writeRaster(folder / "dem.tif");
  std::string bytes = readText(folder / "maps.pack");
  bytes.at(63) = 2;
  writeText(folder / "maps.pack", bytes);
  writeText(folder / "begun.pack.part", bytes);
  for (const Words& command : std::vector<Words>{{"info", "maps.pack"},
                                                 {"check", "maps.pack"},
                                                 {"pack", "maps.pack", "-o", "copy.pack"},
                                                 {"pack", "dem.tif", "-o", "maps.pack"},
                                                 {"pack", "dem.tif", "-o", "maps.pack", "--add"}}) {
    expectRefusal("maps.pack", command);
  }
  expectRefusal("begun.pack.part", {"pack", "dem.tif", "-o", "begun.pack"});
}

TEST_F(StoredData, ANewerBundleIsNeitherReadNorReplaced) {
  const std::string newer = "newer.tellurionz";
  writeZip(folder / newer, {{"index.json", R"({"tellurion_bundle": 2, "parts": {}})"}});
  for (const Words& command : std::vector<Words>{{"convert", newer, "out.tellurion"},
                                                 {"convert", "mars.tellurion", newer},
                                                 {"bundle", "mars.tellurion", "-o", newer}}) {
    expectRefusal(newer, command);
  }
}

TEST_F(StoredData, ANewerJournalOrRecordingIsNeitherReadNorReplaced) {
  patch("server/journal", "journal 1", "journal 2");
  expectRefusal("server/journal",
                {"serve", "--journal", "server", "--port", "0", "--seconds", "0"});
  const std::string journal = readText(folder / "server/journal");
  answer({"serve", "--journal", "server", "--fresh", "--port", "0", "--seconds", "0"});
  EXPECT_TRUE(readText(folder / "server/journal.old-1") == journal);

  patch("day.tellurec", "recording\n\1", "recording\n\2");
  expectRefusal("day.tellurec", {"convert", "day.tellurec", "out.gpx"});
  expectRefusal("day.tellurec", {"serve", "day.tellurec", "--port", "0", "--seconds", "0"});
  const std::string recording = readText(folder / "day.tellurec");
  answer({"serve", "--record", "day.tellurec", "--port", "0", "--seconds", "0"});
  EXPECT_TRUE(readText(folder / "day.tellurec") == recording);
  EXPECT_TRUE(fs::exists(folder / "day-2.tellurec"));
}

}  // namespace
}  // namespace tellurion
