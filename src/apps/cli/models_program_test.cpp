#include <nlohmann/json.hpp>

#include <fstream>

#include "apps/cli/test_program.h"
#include "base/wire.h"
#include "io/test_rasters.h"
#include "scene/base64.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

class ModelCommands : public ProgramTest {
 protected:
  ModelCommands() {
    std::ofstream(folder / "sign.mtl") << "newmtl red\nKd 1 0 0\n";
    std::ofstream(folder / "sign.obj") << "mtllib sign.mtl\no board\nusemtl red\nv -2 0 0\nv 2 0 "
                                          "0\nv 2 3 0\nv -2 3 0\nf 1 2 3 4\n";
  }

  Rgba middleOf(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--size", "96x64", "--no-credits", "-o", "out.png"});
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return valueOf(decodeImage(valueOf(readFile(folder / "out.png")))).at(48, 28);
  }
};

TEST_F(ModelCommands, InfoDescribesOne) {
  const auto json = nlohmann::json::parse(run({"info", "sign.obj", "--json"}).out);
  EXPECT_EQ(json["triangles"], 2);
  EXPECT_NEAR(json["size_m"][2].get<double>(), 3, 1e-5);
  EXPECT_EQ(json["parts"][0], "board");
  EXPECT_THAT(run({"info", "sign.obj"}).out, HasSubstr("4 m wide, 0 m long, 3 m high"));
}

TEST_F(ModelCommands, OneIsFramedWhereTheCameraLooks) {
  const Rgba colour = middleOf({"render", "sign.obj", "--look-at", "48,2"});
  EXPECT_GT(colour.r, 2 * colour.g);
}

TEST_F(ModelCommands, APickNamesTheOneThatItMeets) {
  const auto picks =
      nlohmann::json::parse(run({"render", "sign.obj", "--look-at", "0,0", "--size", "96x64", "-o",
                                 "out.png", "--pick", "48,28", "--pick", "48,63", "--json"})
                                .out)["picks"];
  EXPECT_EQ(picks[0]["name"], "sign");
  EXPECT_FALSE(picks[1].contains("item"));
  EXPECT_NEAR(picks[0]["msl"].get<double>(), 1.8, 0.3);
}

TEST_F(ModelCommands, AnExportFailsOnABrokenOne) {
  std::ofstream(folder / "bad.glb") << "glTF";
  std::ofstream(folder / "site.csv") << "lat,lon,model\n48,2,bad.glb\n";
  EXPECT_THAT(refusal(1, {"render", "site.csv", "--size", "32x32", "-o", "out.png"}),
              HasSubstr("bad.glb"));
}

TEST_F(ModelCommands, AnotherFormatOrAScriptIsToldWhatToDo) {
  std::ofstream(folder / "sign.stl") << "solid sign\nendsolid sign\n";
  std::ofstream(folder / "site.lua") << "print(1)\n";
  EXPECT_THAT(refusal(1, {"info", "sign.stl"}), HasSubstr("Export it as glTF"));
  EXPECT_THAT(refusal(1, {"render", "site.lua", "-o", "out.png"}),
              HasSubstr("tellurion script site.lua"));
}

TEST_F(ModelCommands, OneInsideAKmzOrCzmlOutlivesTheCacheInASavedScene) {
  environment = {"XDG_CACHE_HOME=" + (folder / "cache").string()};
  const std::array<float, 9> corners{-2, 0, 0, 2, 0, 0, 0, 6, 0};
  const std::string gltf =
      R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
      "materials": [{"doubleSided": true, "emissiveFactor": [1, 0, 0],
                     "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,)" +
      scene::base64Of({reinterpret_cast<const std::uint8_t*>(corners.data()), sizeof corners}) +
      "\"}]}";
  std::ofstream(folder / "a.czml")
      << R"([{"id": "document"}, {"id": "a", "position": {"cartographicDegrees": [2, 48, 9000]},
      "model": {"heightReference": "CLAMP_TO_GROUND", "gltf": "data:model/gltf+json;base64,)"
      << scene::base64Of(bytesIn(gltf)) << "\"}}]";
  const std::string kml =
      "<kml><Placemark><Model><Location><longitude>2</longitude><latitude>48</latitude></Location>"
      "<Orientation><heading>90</heading></Orientation>"
      "<Link><href>files/sail.gltf</href></Link></Model></Placemark></kml>";
  writeZip(folder / "a.kmz", {{"doc.kml", kml}, {"files/sail.gltf", gltf}});
  for (const char* input : {"a.czml", "a.kmz"}) {
    const Outcome saved = run({"convert", input, "a.tellurion"});
    ASSERT_EQ(saved.status, 0) << saved.err;
    EXPECT_GT(remove_all(folder / "cache/tellurion/models"), 0);
    const Rgba colour = middleOf(
        {"render", "a.tellurion", "--look-at", "48,2", "--range", "20", "--heading", "90"});
    EXPECT_GT(colour.r, 2 * colour.g) << input;
  }
}

TEST_F(ModelCommands, OneWithZUpStaysUprightInABundle) {
  std::ofstream(folder / "mast.obj")
      << "# FreeCAD, /home/ann\nv 0 0 0\nv 1 0 0\nv 0 2 9\nf 1 2 3\n";
  ASSERT_EQ(run({"bundle", "mast.obj", "-o", "a.tellurionz"}).status, 0);
  ASSERT_EQ(run({"convert", "a.tellurionz", "a.tellurion"}).status, 0);
  const auto copy =
      std::filesystem::directory_iterator(folder / "a-files")->path() / "models/mast.obj";
  EXPECT_THAT(run({"info", copy}).out, HasSubstr("2 m long, 9 m high"));
  EXPECT_THAT(readText(copy), testing::Not(HasSubstr("ann")));
}

TEST_F(ModelCommands, AFootprintRisesToItsHeight) {
  std::ofstream(folder / "tower.geojson")
      << R"({"type":"Feature","properties":{"height":"330 ft"},"geometry":{"type":"Polygon",
    "coordinates":[[[1.999,48],[2.001,48],[2.001,48.001],[1.999,48.001],[1.999,48]]]}})";
  const auto isSkyAt = [&](const char* altitude) {
    return middleOf({"render", "tower.geojson", "--buildings", "--at", "47.999,2", "--altitude",
                     altitude, "--pitch", "0", "--fov", "20", "--background", "#ff00ff"}) ==
           Rgba{255, 0, 255, 255};
  };
  // The built-in Earth is drawn at 132 m there.
  EXPECT_FALSE(isSkyAt("220"));
  EXPECT_TRUE(isSkyAt("245"));
}

}  // namespace
}  // namespace tellurion
