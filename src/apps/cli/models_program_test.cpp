#include <nlohmann/json.hpp>

#include <fstream>

#include "apps/cli/test_program.h"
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
