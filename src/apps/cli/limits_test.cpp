// Input past a limit is refused at once, and by that limit's name. Those of the network are in
// live/server_test.cpp.
#include "apps/cli/test_program.h"
#include "io/test_rasters.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using testing::ContainsRegex;
using Words = std::vector<std::string>;

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

class Limit : public ProgramTest {
 protected:
  // Processor time, unlike the clock's, does not depend on how busy the machine is.
  void expectRefusal(const Words& command, const std::string& pattern, int status = 1) {
    environment = {"XDG_CACHE_HOME=" + (folder / "cache").string(), "prlimit"};
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && defined(NDEBUG)
    environment.insert(environment.end(), {"--cpu=5", fmt::format("--data={}", mebibytes << 20)});
#endif
    EXPECT_THAT(refusal(status, command), ContainsRegex(pattern));
  }

  std::size_t mebibytes = 256;
};

TEST_F(Limit, OfATile) {
  fs::create_directories(folder / "tiles/0/0");
  ASSERT_OK(writeFileAtomically(folder / "tiles/0/0/0.png", valueOf(encodePng(Image(4097, 8)))));
  expectRefusal({"info", "tiles"}, "0.png.*4,?096");
}

TEST_F(Limit, OfADocumentsSize) {
  const auto sparse = [&](const std::string& name) {
    fs::resize_file(writeText(folder / name, "name,lat,lon\n"), (std::uintmax_t{2} << 30) + 1);
    return name;
  };
  for (const char* name :
       {"a.tellurion", "a.kml", "a.gpx", "a.geojson", "a.czml", "a.csv", "a.cot", "a.tle"})
    expectRefusal({"convert", sparse(name), "out.tellurion"}, std::string(name) + ".*2 GiB");
  for (const char* name : {"a.obj", "a.gltf", "a.glb", "a.bodies", "a.geojson"})
    expectRefusal({"info", sparse(name)}, std::string(name) + ".*2 GiB");
  expectRefusal({"height", "--points", "a.csv"}, "a.csv.*2 GiB");
  expectRefusal({"search", "Camp", "--places", "a.csv"}, "a.csv.*2 GiB");
  expectRefusal({"viewshed", "--sites", "a.csv", "-o", "out.tif"}, "a.csv.*2 GiB");
}

TEST_F(Limit, OfADocumentsDepth) {
  for (const std::size_t depth : {129, 200'000}) {
    const std::string lists = repeated("[", depth) + repeated("]", depth),
                      elements = repeated("<a>", depth) + repeated("</a>", depth);
    for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
             {"a.tellurion",
              R"({"tellurion_scene":1,"layers":[{"items":[{"attributes":{"a":)" + lists + "}}]}]}"},
             {"a.geojson", R"({"type":"Feature","properties":{"a":)" + lists + "}}"},
             {"a.czml", R"([{"id":"document","a":)" + lists + "}]"},
             {"a.gltf", R"({"extras":)" + lists + "}"},
             {"a.kml", "<kml><Document>" + elements + "</Document></kml>"},
             {"a.gpx", "<gpx><extensions>" + elements + "</extensions></gpx>"}}) {
      writeText(folder / name, text);
      expectRefusal({"info", name}, name + ".*limit of 128");
    }
  }
}

TEST_F(Limit, OfAnArchive) {
  std::vector<std::pair<std::string, std::string>> entries;
  entries.reserve(100'001);
  for (int i = 0; i < 3; ++i) entries.emplace_back(fmt::format("{}.kml", i), "<kml/>");
  // Its directory says that each entry unpacks to nearly 4 GiB.
  std::string large = readText(writeZip(folder / "large.zip", entries));
  for (auto at = large.find("PK\1\2"); at != std::string::npos; at = large.find("PK\1\2", at + 1))
    large[at + 27] = '\xFE';
  for (int i = 3; i <= 100'000; ++i) entries.emplace_back(fmt::format("{}.kml", i), "");
  const std::string many = readText(writeZip(folder / "many.zip", entries));
  for (const std::string name : {"a.kmz", "a.dpk", "a.tellurionz", "a.zip"}) {
    writeText(folder / name, large);
    expectRefusal({"info", name}, name + ".*8 GiB");
    writeText(folder / name, many);
    expectRefusal({"info", name}, name + ".*100,000 entries");
  }
  writeZip(folder / "a.tellurionz",
           {{"index.json", R"({"tellurion_bundle":1,"files":["scene.tellurion","../../x"]})"},
            {"scene.tellurion", R"({"tellurion_scene":1})"},
            {"../../x", "x"}});
  expectRefusal({"info", "a.tellurionz"}, "outside the bundle");
}

TEST_F(Limit, OfEntities) {
  mebibytes = 1536;  // They are counted as they are read.
  writeText(folder / "a.csv", "lat,lon\n" + repeated("1,2\n", 2'000'001));
  expectRefusal({"convert", "a.csv", "out.tellurion"}, "a.csv.*2 million");
  writeText(folder / "a.tellurion",
            R"({"tellurion_scene":1,"layers":[{"items":[{})" + repeated(",{}", 2'000'000) + "]}]}");
  expectRefusal({"info", "a.tellurion"}, "a.tellurion.*2000000 items");
}

TEST_F(Limit, OfAPictureAndAViewshed) {
  for (const char* command : {"render", "video"})
    expectRefusal({command, "-o", "a.png", "--size", "100x65001"}, "65,000 pixels", 2);
  writeText(folder / "fine.vrt", R"(<VRTDataset rasterXSize="100000" rasterYSize="100000">
    <SRS>EPSG:32632</SRS><GeoTransform>450000,1,0,5350000,0,-1</GeoTransform>
    <VRTRasterBand dataType="Float32" band="1"/></VRTDataset>)");
  for (const char* command : {"viewshed", "coverage"}) {
    Words words{command, "elevation:fine.vrt", "--at", "47.85,9", "-o",
                "a.tif", "--radius",           "501km"};
    if (words[0] == "coverage") words.insert(words.begin() + 1, {"--frequency", "150"});
    expectRefusal(words, "500 km");
    words.back() = "40km";
    expectRefusal(words, "2 billion cells");
  }
}

}  // namespace
}  // namespace tellurion
