#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "scene/autosave.h"
#include "scene/clipboard.h"
#include "scene/document.h"
#include "scene/properties.h"
#include "scene/scene_file.h"
#include "scene/test_scenes.h"
#include "testing/support.h"

namespace tellurion::scene {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Scene randomScene(unsigned seed, int commands) {
  RandomEdits random(seed);
  Document document;
  for (int i = 0; i < commands; ++i)
    std::ignore = document.apply(random.command(*document.scene()), "");
  return *document.scene();
}

void expectSame(const std::vector<Layer>& a, const std::vector<Layer>& b) {
  ASSERT_EQ(a.size(), b.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    EXPECT_EQ(a[i].id, b[i].id);
    EXPECT_EQ(differences(a[i], b[i]), 0);
    EXPECT_TRUE(std::ranges::equal(*a[i].items, *b[i].items,
                                   [](const auto& x, const auto& y) { return *x == *y; }));
    expectSame(a[i].children, b[i].children);
  }
}

TEST(SceneFile, SavingAndLoadingChangeNothing) {
  const TemporaryFolder folder;
  for (unsigned seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    const Scene scene = randomScene(seed, 80);
    ASSERT_OK(saveScene(scene, folder / "a.tellurion"));
    const Scene loaded = valueOf(loadScene(folder / "a.tellurion"));
    expectSame(loaded.layers, scene.layers);
    EXPECT_EQ(loaded.settings, scene.settings);
    EXPECT_EQ(loaded.bookmarks, scene.bookmarks);
    EXPECT_TRUE(std::ranges::equal(loaded.images, scene.images, [](const auto& a, const auto& b) {
      return a.first == b.first && *a.second == *b.second;
    }));
    const std::string text = sceneText(loaded, folder.path());
    EXPECT_EQ(valueOf(readFile(folder / "a.tellurion")), Bytes(text.begin(), text.end()));
  }
}

TEST(SceneFile, HasOneItemALine) {
  Item team = entity("Team 1", 54.45, -3.21),
       ring = overlay(Ring{.outerMetres = 100'000, .follows = {0xa1}}, 0, 0);
  team.id = {0xa1};
  team.attributes.set("people", {"4", Attributes::Kind::kJson});
  ring.id = {0xa2};
  Scene scene = sceneWith({team, ring});
  scene.layers[0].id = {1};
  scene.images["k"] = std::make_shared<const Bytes>(Bytes{'f', 'o', 'o', 'b'});
  EXPECT_EQ(sceneText(scene, {}), R"({
 "tellurion_scene":1,
 "settings":{},
 "bookmarks":[],
 "layers":[
  {"id":"1","name":"Plan","items":[
   {"id":"a1","name":"Team 1","position":[54.45,-3.21],"attributes":{"people":4}},
   {"id":"a2","shape":{"ring":{"outer_m":100000,"follows":"a1"}}}
  ]}
 ],
 "images":{
  "k":"Zm9vYg=="
 }
}
)");
}

TEST(SceneFile, ReadsWhatAnEditorSaves) {
  const Scene scene = valueOf(
      parseScene("\xEF\xBB\xBF{\r\n\"layers\": [ {\"map\": \"elevation:dem.tif\"}, {\"items\": "
                 "[{\"name\": \"\\u00e9\"}, {}]} ],\r\n \"tellurion_scene\": 1}\r\n",
                 "/plans/a.tellurion"));
  EXPECT_EQ(scene.layers[0].map, "elevation:/plans/dem.tif");
  EXPECT_EQ(findItem(scene, scene.layers[1].items->at(0)->id)->name, "é");
}

TEST(SceneFile, SaysWhatIsWrongAndWhere) {
  const auto fault = [](const std::string& text) {
    return errorOf(parseScene(text, "a.tellurion")).message;
  };
  const auto inItem = [&](const std::string& text) {
    return fault("{\"tellurion_scene\":1,\n\"layers\":[{\"items\":[\n" + text + "\n]}]}");
  };
  EXPECT_THAT(inItem(R"({"colour":"red"})"),
              HasSubstr("a.tellurion, line 3: the key \"colour\" is not known"));
  EXPECT_THAT(inItem(R"({"name":"a","name":"b"})"), HasSubstr("given twice"));
  EXPECT_THAT(inItem(R"({"attributes":{"a":1,"a":2}})"), HasSubstr("given twice"));
  EXPECT_THAT(inItem(R"({"width":"2"})"), HasSubstr("line 3: a number was expected"));
  EXPECT_THAT(inItem(R"({"dash":"wavy"})"), HasSubstr("not one of solid, dashed, dotted"));
  EXPECT_THAT(inItem(R"({"priority":300})"), HasSubstr("in range"));
  EXPECT_THAT(inItem(R"({"position":[1,2,3]})"), HasSubstr("too short"));
  EXPECT_THAT(inItem(R"({"position":[95,2]})"), HasSubstr("latitude"));
  EXPECT_THAT(inItem(R"({"id":"7"},{"id":"7"})"), HasSubstr("two items have the id 7"));
  EXPECT_THAT(inItem("{\"name\":\"Z\xfcrich\"}"), HasSubstr("not UTF-8"));
  EXPECT_THAT(
      inItem("{\"attributes\":{\"a\":" + std::string(9999, '[') + std::string(9999, ']') + "}}"),
      HasSubstr("limit of 128"));
  EXPECT_THAT(fault(R"({"new":[1],"tellurion_scene":2})"), HasSubstr("version 2"));
  EXPECT_THAT(fault(R"({"type":"FeatureCollection"})"), HasSubstr("not a Tellurion scene"));
  EXPECT_THAT(fault(R"({"tellurion_scene":1} {})"), HasSubstr("more text follows"));
  EXPECT_THAT(fault(R"({"tellurion_scene":1,"images":{"a":"Zm*v"}})"), HasSubstr("base64"));
  EXPECT_THAT(fault(""), HasSubstr("empty"));
  EXPECT_EQ(errorOf(loadScene("missing.tellurion")).kind, ErrorKind::kMissing);
}

TEST(SceneFile, RefusesEveryFileThatIsCutShortAndSurvivesDamage) {
  // Random commands also remove things, so some seeds leave little to damage.
  std::string text;
  for (unsigned seed = 0; seed < 100 && text.size() <= 1000; ++seed)
    text = sceneText(randomScene(seed, 25), {});
  ASSERT_GT(text.size(), 1000);
  std::mt19937 random(1);
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    EXPECT_FALSE(parseScene(text.substr(0, size), "a")) << size;
    std::string damaged = text;
    damaged[size] = "{}[]\",:0n "[random() % 10];
    if (const auto scene = parseScene(damaged, "a"))
      ASSERT_OK(parseScene(sceneText(*scene, {}), "a"));
  }
}

TEST(SceneFile, MovesTogetherWithItsMaps) {
  Scene scene;
  for (const char* map :
       {"crs=EPSG:27700:/home/plans/dem: 2.tif", "credit={a:/b}:imagery:/home/maps/photo.tif",
        "/srv/world.pack", "NETCDF:/home/plans/etopo.nc:z",
        "xyz:https://tiles.example/{z}/{x}/{y}.png"}) {
    scene.layers.push_back({.id = newId(), .map = map});
  }
  const Scene moved =
      valueOf(parseScene(sceneText(scene, "/home/plans"), "/stick/plans/a.tellurion"));
  EXPECT_EQ(moved.layers[0].map, "crs=EPSG:27700:/stick/plans/dem: 2.tif");
  EXPECT_EQ(moved.layers[1].map, "credit={a:/b}:imagery:/stick/maps/photo.tif");
  for (const int i : {2, 3, 4}) EXPECT_EQ(moved.layers[i].map, scene.layers[i].map);
}

TEST(SceneFile, SavingKeepsLinksAndPermissionsAndAFailureKeepsTheFile) {
  const TemporaryFolder folder;
  const fs::path file = folder / "a.tellurion", link = folder / "link.tellurion";
  const fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
  ASSERT_OK(saveScene({}, file));
  fs::permissions(file, secret);
  fs::create_symlink(file, link);
  ASSERT_OK(saveScene(sceneWith({entity("a")}), link));
  EXPECT_THAT(errorOf(saveScene(sceneWith({entity("b", NAN)}), file)).message,
              HasSubstr("latitude"));
  EXPECT_THAT(errorOf(saveScene({}, folder / "no/a.tellurion")).message,
              HasSubstr("cannot be written"));
  EXPECT_EQ(countItems(valueOf(loadScene(file))), 1);
  EXPECT_EQ(fs::status(file).permissions(), secret);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST(Clipboard, CarriesImagesAndLinksUnderNewIds) {
  Images images;
  addImage(images, {1, 2, 3});
  Item team = entity("Team", 50, 8);
  const std::string key = addImage(images, {4, 5});
  team.symbol = "image:" + key;
  const Item ring = overlay(Ring{.follows = team.id});
  Scene scene = sceneWith({team, ring});
  scene.images = images;

  const Clipping both =
      valueOf(parseClipboard(clipboardText(scene, std::array{ring.id, team.id}, {})));
  EXPECT_NE(both.items.at(0).id, team.id);
  EXPECT_EQ(both.items.at(1).as<Ring>()->follows, both.items[0].id);
  EXPECT_THAT(both.images, testing::ElementsAre(testing::Pair(key, testing::Pointee(Bytes{4, 5}))));

  const Item alone =
      valueOf(parseClipboard(clipboardText(scene, std::array{ring.id}, {}))).items.at(0);
  EXPECT_FALSE(alone.as<Ring>()->follows);
  EXPECT_EQ(alone.position, team.position);
  EXPECT_FALSE(parseClipboard("47.2, 11.3"));
}

std::shared_ptr<const Scene> sceneNamed(const std::string& name) {
  return std::make_shared<const Scene>(sceneWith({entity(name)}));
}

TEST(AutosaveDeathTest, SurvivesAKill) {
  const TemporaryFolder folder;
  const auto workUntilKilled = [&] {
    Autosave autosave({}, folder.path());
    autosave.keep(sceneNamed("first"), "/plans/a.tellurion");
    autosave.flush();
    autosave.keep(sceneNamed("last"), "/plans/a.tellurion");
    // Nothing asks for this one to be written.
    const fs::path copy = fs::directory_iterator(folder.path())->path() / "recovery.tellurion";
    while (valueOf(loadScene(copy)).layers[0].items->at(0)->name != "last")
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(workUntilKilled(), testing::KilledBySignal(SIGKILL), "");

  const auto found = findRecoveries(folder.path());
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].file, "/plans/a.tellurion");
  EXPECT_EQ(valueOf(loadScene(found[0].copy)).layers[0].items->at(0)->name, "last");
  discard(found[0]);
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(Autosave, OffersOnlyWhatAProgramThatHasEndedLeftUnsaved) {
  const TemporaryFolder folder;
  {
    Autosave saved({}, folder.path()), unsaved({}, folder.path());
    for (Autosave* each : {&saved, &unsaved}) {
      each->keep(sceneNamed("a"), {});
      each->flush();
    }
    EXPECT_TRUE(findRecoveries(folder.path()).empty());
    saved.keep(sceneNamed("b"), {});
    saved.clear();
  }
  const auto found = findRecoveries(folder.path());
  ASSERT_EQ(found.size(), 1);
  EXPECT_TRUE(found[0].file.empty());
}

TEST(Autosave, WarnsOnceIfItCannotWrite) {
  const TemporaryFolder folder;
  ASSERT_OK(writeFileAtomically(folder / "file", {}));
  std::vector<std::string> warnings;
  Autosave autosave([&](const std::string& text) { warnings.push_back(text); }, folder / "file");
  for (const char* name : {"a", "b"}) {
    autosave.keep(sceneNamed(name), {});
    autosave.flush();
  }
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("not being kept")));
}

}  // namespace
}  // namespace tellurion::scene
