#include <algorithm>
#include <cstring>
#include <map>

#include "apps/cli/test_program.h"
#include "astro/test_kernels.h"
#include "base/child_process.h"
#include "io/test_rasters.h"
#include "io/zip_archive.h"
#include "scene/animation.h"
#include "scene/environment.h"
#include "scene/node.h"
#include "scene/scene_file.h"
#include "scene/scripts.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using Entries = std::map<std::string, std::string>;

constexpr const char* kSquare =
    "v -50 0 -50\nv 50 0 -50\nv 50 0 50\nv -50 0 50\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    "usemtl paint\nf 4/4 3/3 2/2 1/1\n";

scene::ItemPtr itemWith(scene::Node node) {
  const scene::Position position{{Latitude(48.175), Longitude(11.03)}, {50, Datum::kGround}};
  return std::make_shared<const scene::Item>(scene::Item{
      .id = scene::newId(), .position = position, .clamped = false, .node = std::move(node)});
}

scene::Layer layerOf(std::vector<scene::ItemPtr> items) {
  return {.id = scene::newId(),
          .name = "Site",
          .items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items))};
}

// A triangle whose buffer and texture are outside it.
std::string gltfText(const std::string& buffer, const std::string& image) {
  return R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}]}],
    "materials":[{"doubleSided":true,"pbrMetallicRoughness":{"metallicFactor":0,"baseColorTexture":{"index":0}}}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
                 {"bufferView":0,"componentType":5126,"count":3,"type":"VEC2"}],
    "bufferViews":[{"buffer":0,"byteLength":36}],"textures":[{"source":0}],
    "buffers":[{"byteLength":36,"uri":")" +
         buffer + R"("}],"images":[{"uri":")" + image + R"("}]})";
}

std::string triangleBytes() {
  const std::array<float, 9> corners{-50, 0, -50, 0, 0, 50, 50, 0, -50};
  return {reinterpret_cast<const char*>(corners.data()), sizeof corners};
}

std::string glbOf(std::string json) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto size = static_cast<std::uint32_t>(json.size());
  const std::array<std::uint32_t, 5> header{0x46546C67, 2, size + 20, size, 0x4E4F534A};
  return std::string(reinterpret_cast<const char*>(header.data()), sizeof header) + json;
}

class Bundles : public ProgramTest {
 protected:
  Bundles() { moveHome("first"); }

  void moveHome(const char* name) {
    create_directories(folder / name);
    environment = {"HOME=" + (folder / name).string(),
                   "XDG_CACHE_HOME=" + (folder / name / "cache").string()};
  }
  std::string succeed(const std::vector<std::string>& words) const {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.err;
  }
  Image drawn(const std::string& input) const {
    EXPECT_EQ(succeed({"render", input, "--look-at", "48.175,11.03", "--range", "500", "--pitch",
                       "-80", "--size", "96x64", "--no-credits", "-o", "drawn.png"}),
              "");
    return valueOf(decodeImage(valueOf(readFile(folder / "drawn.png"))));
  }
  Entries entriesOf(const std::string& bundle) const {
    const auto zip = valueOf(ZipReader::open(folder / bundle));
    Entries entries;
    for (const std::string& name : zip->names()) entries[name] = valueOf(zip->read(name));
    return entries;
  }

  // Three models with a paint.png each, in three colours; a sound, a script and a map.
  void makeSite() {
    const fs::path site = folder / "secret";
    const auto paint = [&](const char* name, Rgba colour) {
      create_directories(site / name);
      Image image(4, 4);
      std::ranges::fill(image.pixels, colour);
      EXPECT_TRUE(writeFileAtomically(site / name / "paint.png", valueOf(encodeTilePng(image))));
      return (site / name / "paint.png").string();
    };
    for (const auto& [name, colour] :
         {std::pair("red", Rgba{255, 0, 0, 255}), std::pair("green", Rgba{0, 255, 0, 255})}) {
      const std::string texture = paint(name, colour);
      writeText(site / name / "deck.mtl",
                "newmtl paint\r\nKd 1 1 1\r\nmap_Kd -s 1 1 1 " + texture + "\r\n");
      writeText(site / name / "deck.obj",
                std::string("# C:\\secret\\deck.blend\nmtllib deck.mtl\n") + kSquare);
    }
    paint("blue", {0, 0, 255, 255});
    writeText(site / "my data.bin", triangleBytes());
    writeText(site / "sail.glb", glbOf(gltfText("my%20data.bin", "../secret/blue/paint.png")));
    valueOf(
        ChildProcess::start("ffmpeg", {"-f", "lavfi", "-i", "sine=duration=1", site / "horn.wav"}))
        ->finish();
    writeRaster(site / "dem.tif");

    scene::Scene scene;
    scene.layers = {
        {.id = scene::newId(), .name = "Ground", .map = site / "dem.tif"},
        {.id = scene::newId(),
         .name = "Web",
         .map = "http://127.0.0.1:9/{z}/{x}/{y}.png?key=secret"},
        layerOf(
            {itemWith({.offset = {-120, 0, 0}, .model = scene::ModelUse{site / "red/deck.obj"}}),
             itemWith({.offset = {120, 0, 0}, .model = scene::ModelUse{site / "green/deck.obj"}}),
             itemWith({.model = scene::ModelUse{site / "sail.glb"},
                       .sound = scene::Sound{.file = site / "horn.wav", .ambient = true}})})};
    scene.layers[1].visible = false;
    scene.settings.environment = scene::Environment{.thunder = site / "horn.wav"};
    scene.settings.scripts = scene::Scripts{{{site / "drill.lua", "local drill = 1"}}};
    ASSERT_OK(saveScene(scene, site / "site.tellurion"));
  }

  static int countOf(const Image& image, std::uint8_t Rgba::*channel) {
    return static_cast<int>(std::ranges::count_if(image.pixels, [&](Rgba pixel) {
      return 2 * (pixel.*channel) > 3 * (pixel.r + pixel.g + pixel.b - pixel.*channel);
    }));
  }

  // Writes it, with an index of its entries and an empty scene unless it has its own.
  std::string forge(Entries entries) const {
    entries.try_emplace("scene.tellurion", scene::sceneText(scene::Scene(), {}));
    std::string files;
    for (const auto& [name, text] : entries) {
      if (name.find('\\') == std::string::npos)
        files += (files.empty() ? "\"" : ",\"") + name + '"';
    }
    entries.try_emplace("index.json", R"({"tellurion_bundle":1,"files":[)" + files + "]}");
    std::vector<ZipEntry> list;
    for (const auto& [name, text] : entries)
      list.push_back({name, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}});
    const Bytes bytes = valueOf(zipped(list));
    return readText(writeText(folder / "x.tellurionz", std::string(bytes.begin(), bytes.end())));
  }
  static Entries showing(scene::Layer layer, Entries more = {}) {
    more["scene.tellurion"] = scene::sceneText({.layers = {std::move(layer)}}, {});
    return more;
  }
  std::string refused() const {
    std::string error = refusal(1, {"info", "x.tellurionz"});
    EXPECT_THAT(error, HasSubstr("x.tellurionz"));
    return error;
  }
  std::string refused(Entries entries) const {
    forge(std::move(entries));
    return refused();
  }
};

TEST_F(Bundles, OneOpensElsewhereAsItWasAndTellsNothingOfItsMaker) {
  makeSite();
  const Image original = drawn("secret/site.tellurion");
  EXPECT_THAT(succeed({"bundle", "secret/site.tellurion", "-o", "bare.tellurionz"}),
              HasSubstr("\"Ground\" is left out"));
  for (const char* name : {"site.tellurionz", "again.tellurionz"})
    EXPECT_THAT(succeed({"bundle", "secret/site.tellurion", "--maps", "-o", name}),
                HasSubstr("\"Web\" is left out"));
  EXPECT_TRUE(entriesOf("site.tellurionz") == entriesOf("again.tellurionz"));
  for (const auto& [name, text] : entriesOf("site.tellurionz")) {
    for (const std::string& secret : {std::string("secret"), folder.path().filename().string()})
      EXPECT_EQ((name + text).find(secret), std::string::npos) << name;
  }
  const std::string height = run({"height", "secret/site.tellurion", "--at", "48.175,11.03"}).out;

  remove_all(folder / "secret");
  moveHome("second");
  const Image bundled = drawn("site.tellurionz");
  for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
    EXPECT_GT(countOf(bundled, channel), 50);
    EXPECT_NEAR(countOf(bundled, channel), countOf(original, channel), 3);
  }
  EXPECT_THAT(height, HasSubstr(" m"));
  EXPECT_EQ(run({"height", "site.tellurionz", "--at", "48.175,11.03"}).out.substr(0, 8),
            height.substr(0, 8));
  EXPECT_EQ(succeed({"video", "site.tellurionz", "--size", "32x32", "--fps", "2", "--seconds", "1",
                     "-o", "f.png"}),
            "");
  EXPECT_GT(file_size(folder / "f-soundtrack.wav"), 48'000 * 4);
  succeed({"video", "site.tellurionz", "--size", "32x32", "--fps", "1", "--seconds", "1",
           "--no-sound", "-o", "g.png"});
  EXPECT_FALSE(exists(folder / "g-soundtrack.wav"));

  // Saved in either form, it needs neither the bundle nor the cache.
  succeed({"convert", "site.tellurionz", "edited.tellurion"});
  succeed({"bundle", "site.tellurionz", "-o", "edited.tellurionz"});
  EXPECT_THAT(refusal(1, {"bundle", "site.tellurionz", "-o", "site.tellurionz"}),
              HasSubstr("an input"));
  remove(folder / "site.tellurionz");
  remove_all(folder / "second/cache");
  EXPECT_TRUE(drawn("edited.tellurion") == bundled);
  EXPECT_TRUE(drawn("edited.tellurionz") == bundled);
}

TEST_F(Bundles, AFileThatCannotBeReadLeavesNoBundle) {
  writeText(folder / "notes.wav", "private");
  for (const char* name : {"notes.wav", "gone.wav"}) {
    ASSERT_OK(
        scene::saveScene({.layers = {layerOf({itemWith({.sound = scene::Sound{folder / name}})})}},
                         folder / "a.tellurion"));
    EXPECT_THAT(refusal(1, {"bundle", "a.tellurion", "-o", "a.tellurionz"}), HasSubstr(name));
  }
  // The sound, the scene and the home folder.
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 3);
}

TEST_F(Bundles, AnEntryThatLeadsOutsideIsRefusedByName) {
  forge({});
  succeed({"info", "x.tellurionz"});
  for (const std::string& name :
       {std::string("../../../../out.txt"), std::string("a/../../out.txt"),
        std::string("..\\out.txt"), (folder / "out.txt").string()}) {
    EXPECT_THAT(refused({{name, "text"}}), AllOf(HasSubstr(name), HasSubstr("outside")));
  }
  EXPECT_FALSE(exists(folder / "out.txt"));

  // A central header ends 46 bytes after its start, and has the mode at 40 (APPNOTE.TXT, 4.3.12).
  std::string bytes = forge({{"link", "target"}});
  const std::size_t mode = bytes.rfind("link") - 46 + 40;
  bytes.at(mode) = '\xff';
  bytes.at(mode + 1) = '\xa1';
  writeText(folder / "x.tellurionz", bytes);
  EXPECT_THAT(refused(), HasSubstr("\"link\" is a symbolic link"));
}

TEST_F(Bundles, AReferenceThatLeadsOutsideIsRefusedByName) {
  const auto model = [](const std::string& file) {
    return layerOf({itemWith({.model = scene::ModelUse{file}})});
  };
  const auto map = [](const std::string& text) {
    return scene::Layer{.id = scene::newId(), .map = text};
  };
  const std::string outside = writeText(folder / "outside.png", "private");
  for (const std::string& name : {outside, std::string("../../../../outside.png"),
                                  std::string("http://127.0.0.1:9/outside.png")}) {
    const auto named = AllOf(HasSubstr("outside.png"), HasSubstr("is outside"));
    EXPECT_THAT(refused(showing(model(name))), named);
    EXPECT_THAT(refused(showing(map(name))), named);
    EXPECT_THAT(refused(showing(layerOf({itemWith({.sound = scene::Sound{name}})}))), named);
    scene::Scene keyed;
    keyed.settings.animation = scene::Animation{{{"thunder", {{scene::Seconds(5), name}}}}};
    EXPECT_THAT(refused({{"scene.tellurion", scene::sceneText(keyed, {})}}), named);
    EXPECT_THAT(refused(showing(model("a.gltf"),
                                {{"a.gltf", gltfText("a.bin", name)}, {"a.bin", triangleBytes()}})),
                named);
    EXPECT_THAT(refused(showing(model("a.gltf"), {{"a.gltf", gltfText(name, "a.png")}})),
                HasSubstr("outside.png"));
    EXPECT_THAT(refused(showing(model("a.obj"), {{"a.obj", "mtllib " + name + '\n' + kSquare}})),
                named);
    EXPECT_THAT(refused(showing(model("a.obj"), {{"a.obj", std::string("mtllib a.mtl\n") + kSquare},
                                                 {"a.mtl", "newmtl paint\nmap_Kd " + name}})),
                named);
  }
  EXPECT_THAT(refused(showing(model("..\\a.obj"))), HasSubstr("is outside"));
  EXPECT_THAT(refused(showing(model("a.obj"))), HasSubstr("\"a.obj\", which it lacks"));
  for (const char* name : {"a.vrt", "a.pack"})
    EXPECT_THAT(refused(showing(map(name), {{name, "<VRTDataset/>"}})),
                HasSubstr("not a plain pack"));
}

TEST_F(Bundles, ANewerOrALyingOneLeavesNothingUnpacked) {
  EXPECT_THAT(refused({{"index.json", R"({"tellurion_bundle":2})"}}),
              HasSubstr("Use a newer Tellurion"));
  EXPECT_TRUE(is_empty(folder / "first"));
  EXPECT_THAT(refused({{"index.json", "[[[["}}), HasSubstr("index.json is damaged"));

  // The size is 24 bytes into a central header.
  const auto stating = [&](std::uint32_t size, const Entries& entries) {
    std::string bytes = forge(entries);
    for (const auto& [name, text] : entries)
      std::memcpy(&bytes[bytes.rfind(name) - 46 + 24], &size, 4);
    writeText(folder / "x.tellurionz", bytes);
    return refused();
  };
  EXPECT_THAT(stating(10, {{"zeros", std::string(4'000'000, '\0')}}),
              HasSubstr("zeros in it is damaged"));
  EXPECT_THAT(stating(4'000'000'000, {{"big1", "a"}, {"big2", "a"}, {"big3", "a"}}),
              HasSubstr("8 GiB"));
  EXPECT_TRUE(is_empty(folder / "first/cache/tellurion/bundles"));
  writeText(folder / "x.tellurionz", forge({}).substr(0, 100));
  EXPECT_THAT(refused(), HasSubstr("not a whole zip"));
}

TEST_F(Bundles, AnInventedPlanetOpensAgain) {
  writeText(folder / "camp.csv", "name,lat,lon\nBase,10,20\n");
  succeed({"bundle", "kind=desert:planet:1", "camp.csv", "-o", "planet.tellurionz"});
  const Outcome height = run({"height", "planet.tellurionz", "--at", "10,20"});
  EXPECT_THAT(height.out, HasSubstr("procedural")) << height.err;
  EXPECT_EQ(height.out, run({"height", "kind=desert:planet:1", "--at", "10,20"}).out);
}

TEST_F(Bundles, CarryBodiesWithTheirPicturesAndMaps) {
  create_directories(folder / "secret/pictures");
  Image red(8, 4);
  std::ranges::fill(red.pixels, Rgba{255, 0, 0, 255});
  ASSERT_OK(writeFileAtomically(folder / "secret/pictures/a b.png", valueOf(encodeTilePng(red))));
  const std::string eros = "[Eros]\r\nradius_km = 800\r\nsemi_major_au = 1.5\r\n";
  writeText(folder / "secret/eros.bodies", eros + "Map = \"pictures/a b.png\" # Red\r\n");
  writeRaster(folder / "secret/dem.tif");
  const std::vector<std::string> inputs{"secret/eros.bodies", "body=Eros:secret/dem.tif"};
  const std::string seen = run({"ephemeris", "Eros", inputs[0], "--time", "2030-01-01"}).out;
  EXPECT_EQ(succeed({"bundle", inputs[0], inputs[1], "--maps", "-o", "eros.tellurionz"}), "");

  writeText(folder / "secret/private.txt", "password");
  writeText(folder / "secret/eros.bodies", eros + "map = private.txt\n");
  const Outcome leak = run({"bundle", inputs[0], "-o", "leak.tellurionz"});
  EXPECT_EQ(leak.status, 1);
  EXPECT_EQ(leak.out, "");
  EXPECT_THAT(leak.err, HasSubstr("private.txt cannot be read. Give the path of a PNG"));
  EXPECT_FALSE(exists(folder / "leak.tellurionz"));
  remove_all(folder / "secret");

  Entries entries = entriesOf("eros.tellurionz");
  EXPECT_EQ(entries["bodies/eros.bodies"], eros + "map = a_b.png\n");
  EXPECT_TRUE(entries.contains("bodies/a_b.png") && entries.contains("maps/1.pack"));
  EXPECT_THAT(run({"height", "eros.tellurionz", "--at", "48.175,11.03"}).out, HasSubstr("dem.tif"));
  EXPECT_EQ(
      run({"ephemeris", "Eros", "eros.tellurionz", "--body", "Earth", "--time", "2030-01-01"}).out,
      seen);

  for (const std::string map : {"../../a_b.png", "/a_b.png"}) {
    entries["bodies/eros.bodies"] = fmt::format("{}map = {}", eros, map);
    std::vector<ZipEntry> forged;
    for (const auto& [name, text] : entries)
      forged.push_back({name, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}});
    ASSERT_OK(writeFileAtomically(folder / "forged.tellurionz", valueOf(zipped(forged))));
    EXPECT_THAT(refusal(1, {"info", "forged.tellurionz"}), HasSubstr("outside the bundle"));
  }
}

TEST_F(Bundles, CarryAKernelThatAPackCannot) {
  // One record, which keeps it 1,000 km from the Earth.
  writeText(folder / "probe.bsp", astro::kernelBytes({{-5, 399, {{1000, 0, 0}}}}));
  EXPECT_THAT(refusal(1, {"pack", "probe.bsp", "-o", "a.pack"}), HasSubstr("tellurion bundle"));
  EXPECT_EQ(succeed({"bundle", "probe.bsp", "-o", "probe.tellurionz"}), "");
  remove(folder / "probe.bsp");
  const Outcome found = run({"ephemeris", "NAIF -5", "probe.tellurionz", "--time", "2010-01-01"});
  EXPECT_THAT(found.out, HasSubstr("1000.0 km")) << found.err;
}

}  // namespace
}  // namespace tellurion
