#include <gmock/gmock.h>
#include <sys/stat.h>

#include <fstream>
#include <map>
#include <numbers>
#include <random>

#include "assets/dds.h"
#include "assets/normal_map.h"
#include "assets/texture_blocks.h"
#include "io/exchange/exchange.h"
#include "io/models/model_file.h"
#include "scene/base64.h"
#include "scene/node.h"
#include "testing/support.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

template <class Number>
std::string uriOf(const std::vector<Number>& numbers) {
  return "data:;base64," + scene::base64Of({reinterpret_cast<const std::uint8_t*>(numbers.data()),
                                            numbers.size() * sizeof(Number)});
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

// A triangle under an arm that moves 8 m up between 0 and 2 seconds.
std::string armGltf(float first = 1, std::uint16_t lastIndex = 2) {
  return R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
    "nodes":[{"name":"arm","children":[1]},{"name":"hook","mesh":0}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1,"material":0}]}],
    "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
    "textures":[{"source":0}],"images":[{"uri":"my%20paint.png"}],
    "animations":[{"name":"lift","channels":[{"sampler":0,"target":{"node":0,"path":"translation"}}],
      "samplers":[{"input":2,"output":3,"interpolation":"LINEAR"}]}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
      {"bufferView":1,"componentType":5123,"count":3,"type":"SCALAR"},
      {"bufferView":0,"byteOffset":36,"componentType":5126,"count":2,"type":"SCALAR"},
      {"bufferView":0,"byteOffset":44,"componentType":5126,"count":2,"type":"VEC3"},
      {"bufferView":0,"byteOffset":68,"componentType":5126,"count":6,"type":"VEC3"}],
    "bufferViews":[{"buffer":0,"byteLength":140},{"buffer":1,"byteLength":6}],
    "buffers":[{"uri":")" +
         uriOf<float>({first, 0, 0, 0, 2, 0, 0, 0, 3, 0, 2, 0, 0, 0, 0, 8, 0, 0,
                       0,     0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0}) +
         R"("},{"uri":")" + uriOf<std::uint16_t>({0, 1, lastIndex}) + R"("}]})";
}

std::vector<glm::vec3> cornersOf(const assets::Model& model, double seconds = 0) {
  std::vector<glm::mat4> pose = model.restPose;
  poseAt(model, model.clips.empty() ? nullptr : model.clips.data(), seconds, pose);
  std::vector<glm::vec3> corners;
  for (const assets::Piece& piece : model.pieces) {
    const assets::Mesh& mesh = model.meshes[piece.mesh];
    for (const std::uint32_t index : mesh.levels[0].indices) {
      corners.push_back(glm::round(posedPoint(model, piece, mesh.vertices[index], pose) * 64.0F) /
                        64.0F);
    }
  }
  return corners;
}

class ModelFiles : public testing::Test {
 protected:
  std::filesystem::path write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name) << text;
    return folder / name;
  }
  void paint(const std::string& name) const {
    const Bytes png = valueOf(encodePng(Image(4, 2, {200, 10, 10, 255})));
    write(name, {png.begin(), png.end()});
  }
  ModelFile read(const std::string& name, const std::string& text) const {
    return valueOf(readModel(write(name, text)));
  }

  TemporaryFolder folder;
};

TEST_F(ModelFiles, GltfsFrontIsAheadAndItsLeftIsLeft) {
  paint("my paint.png");
  const ModelFile file = read("arm.gltf", armGltf());
  EXPECT_THAT(cornersOf(file.model),
              ElementsAre(glm::vec3(-1, 0, 0), glm::vec3(0, 0, 2), glm::vec3(0, 3, 0)));
  EXPECT_THAT(file.files, ElementsAre(folder / "arm.gltf", folder / "my paint.png"));
  EXPECT_EQ(file.model.materials[0].colourMap->mips.size(), 3);
  EXPECT_EQ(file.model.parts.back().name, "hook");
}

// The same triangle, from draco_encoder -qp 14.
TEST_F(ModelFiles, DracoIsUnpacked) {
  const ModelFile file =
      read("a.gltf", R"({"asset":{"version":"2.0"},"nodes":[{"mesh":0}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0},"extensions":
      {"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0}}}}]}],
    "accessors":[{"componentType":5126,"count":3,"type":"VEC3"}],
    "bufferViews":[{"buffer":0,"byteLength":85}],"buffers":[{"uri":"data:;base64,)"
                     "RFJBQ08CAgEBAAAAAwEAAQAAAQf/AREB/wAAAQAJAwAAAgEBAQAPNwFAAQAA"
                     "wKoKAAAArGoAoKoCAAIAAAAAAP8/AAAAAAAAAAAAAAAAAAAAAEBADg==\"}]}");
  EXPECT_THAT(
      cornersOf(file.model),
      testing::UnorderedElementsAre(glm::vec3(-1, 0, 0), glm::vec3(0, 0, 2), glm::vec3(0, 3, 0)));
}

TEST_F(ModelFiles, AnObjInMapCoordinatesStandsUprightOnItsOriginWithAllItsDigits) {
  const ModelFile survey = read("a.obj",
                                "v 500000.125 5200000.125 812\nv 500010.25 5200000.125 812\n"
                                "v 500000.125 5200003.375 817\nf 1 2 3\n");
  EXPECT_THAT(cornersOf(survey.model), testing::UnorderedElementsAre(glm::vec3(-5.0625, -1.625, 0),
                                                                     glm::vec3(5.0625, -1.625, 0),
                                                                     glm::vec3(-5.0625, 1.625, 5)));
  EXPECT_THAT(survey.warnings, ElementsAre(HasSubstr("500005.19 5200001.75 812.00")));
  // One in millimetres is only large.
  const ModelFile large = read("b.obj", "# Z-up\nv 60000 0 0\nv 0 30000 0\nv 0 0 0\nf 1 2 3\n");
  EXPECT_THAT(cornersOf(large.model), testing::Contains(glm::vec3(60000, 0, 0)));
  EXPECT_THAT(large.warnings, testing::IsEmpty());
}

TEST_F(ModelFiles, AnObjsUndefinedNormalsAreWorkedOut) {
  const ModelFile file =
      read("a.obj",
           "# Z-up\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvn -1.#IND00 0 0\nvn nan nan nan\n"
           "vn 0 0 1 # known\nvt 0 -nan(ind)\nf 1/1/1 2/1/2 3/1/3\n");
  for (const assets::ModelVertex& vertex : file.model.meshes.at(0).vertices)
    EXPECT_EQ(vertex.normal, glm::vec3(0, 0, 1));
}

TEST_F(ModelFiles, CurvesAreLinearSteppedOrCubic) {
  const auto heightAt = [&](const std::string& text, double seconds) {
    return cornersOf(read("arm.gltf", text).model, seconds)[0].z;
  };
  EXPECT_EQ(heightAt(armGltf(), 0.5), 2);
  EXPECT_EQ(heightAt(replaced(armGltf(), "LINEAR", "STEP"), 1.9), 0);
  EXPECT_EQ(heightAt(replaced(armGltf(), "LINEAR", "STEP"), 2), 8);
  EXPECT_EQ(
      heightAt(replaced(replaced(armGltf(), "LINEAR", "CUBICSPLINE"), "output\":3", "output\":4"),
               0.5),
      1.25);
}

TEST_F(ModelFiles, AMissingTextureWarnsAndIsGrey) {
  const ModelFile file = read("arm.gltf", armGltf());
  EXPECT_THAT(file.warnings, ElementsAre(AllOf(HasSubstr("arm.gltf"), HasSubstr("my paint.png"))));
  EXPECT_FALSE(file.model.materials[0].colourMap);
  EXPECT_EQ(file.model.materials[0].colour.r, 0.5);
}

TEST_F(ModelFiles, BrokenOnesAreRefusedByNameWithTheCause) {
  const auto check = [&](const std::string& name, const std::string& text, const char* cause) {
    EXPECT_THAT(errorOf(readModel(write(name, text))).message,
                AllOf(HasSubstr(name), HasSubstr(cause)));
  };
  check("a.gltf", armGltf().substr(0, 300), "cut short");
  check("a.gltf", armGltf(NAN), "NaN");
  check("a.gltf", armGltf(1, 3), "vertex 3, of only 3");
  check("a.gltf", replaced(armGltf(), "\"mesh\":0", "\"children\":[0]"), "its own ancestor");
  check("a.gltf", replaced(armGltf(), "\"count\":3", "\"count\":4000000000"), "accessor");
  check("a.gltf",
        replaced(replaced(armGltf(), "\"mesh\":0", "\"mesh\":0,\"skin\":0"), "\"scenes\"",
                 R"("skins":[{"joints":[]}],"scenes")"),
        "joint 0, of only 0");
  check("a.gltf", std::string(200, '[') + std::string(200, ']'), "128 deep");
  check("a.obj", "v 0 0 0\nv 1 nan 0\n", "line 2");
  check("a.obj", "v 0 0 0\nf 1 1 2\n", "line 2");
  check("a.obj", "", "no triangles");
  ASSERT_EQ(mkfifo((folder / "pipe.glb").c_str(), 0600), 0);
  EXPECT_THAT(errorOf(readModel(folder / "pipe.glb")).message, HasSubstr("not a regular file"));
}

TEST_F(ModelFiles, AChangedDigitGivesASoundModelOrARefusal) {
  std::mt19937 random(7);
  for (int round = 0; round < 400; ++round) {
    std::string text = armGltf();
    text[std::min(text.find_first_of("0123456789A", random() % text.size()), text.size() - 1)] =
        "01279/"[random() % 6];
    const auto file = readModel(write("a.gltf", text));
    EXPECT_TRUE(file ? std::isfinite(cornersOf(file->model)[0].x)
                     : file.error().message.find("a.gltf") != std::string::npos)
        << text;
  }
}

TEST_F(ModelFiles, ReferencesCanBeConfinedToAFolder) {
  paint("secret.png");
  const auto model = write("bundle/a.gltf", replaced(armGltf(), "my%20paint.png", "../secret.png"));
  EXPECT_EQ(valueOf(filesOfModel(model)).size(), 2);
  EXPECT_THAT(errorOf(filesOfModel(model, folder / "bundle")).message, HasSubstr("../secret.png"));
  write("bundle/a.gltf", armGltf());
  std::filesystem::create_symlink(folder / "secret.png", folder / "bundle/my paint.png");
  EXPECT_THAT(errorOf(filesOfModel(model, folder / "bundle")).message, HasSubstr("outside"));
}

TEST_F(ModelFiles, AnObjFromWindowsFindsItsMapsAndKeepsAConcaveFace) {
  paint("maps/wall paint.png");
  write("my shed.mtl", "newmtl wall\r\nmap_Kd -s 2 2 1 C:\\Users\\Jo\\Maps\\Wall Paint.PNG\r\n");
  const ModelFile file = read("shed.obj",
                              "# Z-up\r\nmtllib My Shed.mtl\r\nv 4 0 5\r\nv 1 1 5\r\nv 0 4 5\r\nv "
                              "0 0 5\r\nusemtl wall\r\nf 1 2 \\\r\n -2 -1\r\n");
  EXPECT_THAT(file.warnings, ElementsAre());
  EXPECT_TRUE(file.model.materials[0].colourMap);
  const auto corners = cornersOf(file.model);
  ASSERT_EQ(corners.size(), 6);
  for (const int i : {0, 3})
    EXPECT_EQ(glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]),
              glm::vec3(0, 0, 4));
}

TEST_F(ModelFiles, LevelsOfAFacetedSphereStrayNoMoreThanTheySay) {
  constexpr int kSide = 48;
  std::string text;
  for (int row = 0; row <= kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const double down = std::numbers::pi * (row + 0.5) / (kSide + 1);
      const double round = 2 * std::numbers::pi * column / kSide;
      text += fmt::format("v {} {} {}\n", 10 * std::sin(down) * std::cos(round),
                          10 * std::sin(down) * std::sin(round), 10 * std::cos(down));
    }
  }
  for (int i = 0; i < kSide * kSide; ++i) {
    const int next = i / kSide * kSide + (i + 1) % kSide;
    text += fmt::format("f {} {} {} {}\n", i + 1, i + kSide + 1, next + kSide + 1, next + 1);
  }
  const assets::Mesh mesh = read("ball.obj", text).model.meshes[0];
  const auto sagOf = [&](const assets::Mesh::Level& level) {
    float sag = 0;
    for (std::size_t i = 0; i < level.indices.size(); i += 3) {
      const auto at = [&](std::size_t k) { return mesh.vertices[level.indices[i + k]].position; };
      sag = std::max(sag, 10 - glm::length(at(0) + at(1) + at(2)) / 3);
    }
    return sag;
  };
  EXPECT_LT(mesh.levels.back().indices.size() * 20, mesh.levels[0].indices.size());
  for (const auto& level : mesh.levels)
    EXPECT_LE(sagOf(level) - sagOf(mesh.levels[0]), level.error);
}

TEST_F(ModelFiles, APointsModelSurvivesEachFormatAndAMakeOfCarIsNone) {
  const auto from = write(
      "in.csv", "name,lat,lon,model,heading,scale\nA,47,11,m/a.glb,30,1 2 3\nB,47,12,Hilux,5,2\n");
  std::filesystem::create_directory(folder / "out");
  for (const char* name : {"out/a.geojson", "out/a.csv", "out/a.kml"}) {
    ASSERT_OK(exportFile(valueOf(importFile(from, {}, {})), folder / name, {}, {}));
    const auto items = valueOf(importFile(folder / name, {}, {})).layers[0].items;
    ASSERT_TRUE(items->at(0)->node) << name;
    const scene::Node& node = *items->at(0)->node;
    EXPECT_EQ(node.model->file, std::filesystem::canonical(folder.path()) / "m/a.glb");
    EXPECT_EQ(node.heading.degrees, 30);
    EXPECT_EQ(node.scale, glm::dvec3(1, 2, 3));
    EXPECT_FALSE(items->at(1)->node);
    EXPECT_TRUE(items->at(1)->attributes.find("heading"));
  }
}

TEST(ModelMaps, MipsAverageLightAndKeepCoverage) {
  Image image(64, 64);
  std::mt19937 random(7);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    image.pixels[i] = {static_cast<std::uint8_t>(i % 2 * 255), 0, 0,
                       static_cast<std::uint8_t>(random())};
  }
  EXPECT_NEAR(static_cast<int>(assets::textureOf(image, {}).mips.back()[0]), 188, 1);
  const auto mip =
      assets::textureOf(image, {.alpha = assets::Material::Alpha::kMasked, .cutoff = 0.75F})
          .mips[2];
  int passed = 0;
  for (std::size_t i = 3; i < mip.size(); i += 4) passed += static_cast<int>(mip[i]) >= 192 ? 1 : 0;
  EXPECT_NEAR(passed, 64, 6);
}

TEST(ModelMaps, ANormalLeansDownhill) {
  Image ramp(3, 3);
  for (int i = 0; i < 9; ++i) {
    const auto grey = static_cast<std::uint8_t>(10 * (i % 3 + i / 3));
    ramp.pixels[i] = {grey, grey, grey, 255};
  }
  const Image normals = assets::normalMapOf(ramp, {.relief = 25.5F, .repeats = false});
  EXPECT_THAT(normals.pixels, testing::Each(Rgba{55, 201, 201, 255}));
  EXPECT_TRUE(assets::isNormalMap(normals));
  EXPECT_FALSE(assets::isNormalMap(ramp));
}

// The sums are of what Pillow 9.4 makes of the same blocks, but for BC7's reserved mode.
TEST(ModelMaps, RandomBlocksDecodeAsInPillow) {
  using enum assets::Texture::Format;
  const std::map<assets::Texture::Format, std::uint32_t> sums{
      {kBc1, 2860137698U}, {kBc2, 620513620U},  {kBc3, 2409674494U},
      {kBc4, 2037663563U}, {kBc5, 1011148302U}, {kBc7, 1372058627U}};
  for (const auto& [format, expected] : sums) {
    std::minstd_rand random;
    std::uint32_t sum = 0;
    Bytes block(assets::bytesOfBlock(format));
    for (int i = 0; i < 2048; ++i) {
      for (std::uint8_t& byte : block) byte = static_cast<std::uint8_t>(random());
      if (format == kBc7 && block[0] == 0) continue;
      for (const Rgba t : assets::decodeBlock(format, /*isSigned=*/false, block.data())) {
        sum = sum * 31 + t.r + 3 * t.g + (format == kBc5 ? 0 : 5 * t.b) + 7 * t.a;
      }
    }
    EXPECT_EQ(sum, expected) << "BC" << static_cast<int>(format);
  }
}

TEST(ModelMaps, TheSameDiceComeFromBc3AndBc7) {
  SKIP_WITHOUT_TEST_DATA();
  const auto imageOf = [](const char* name) {
    return valueOf(assets::decodeMap(valueOf(readFile(testData("models/dds") / name))));
  };
  const Image first = imageOf("dice_bc3.dds");
  const Image second = imageOf("dice_bc7.dds");
  double sum = 0;
  for (std::size_t i = 0; i < first.pixels.size(); ++i) {
    const Rgba a = first.pixels[i];
    const Rgba b = second.pixels.at(i);
    sum += std::abs(a.r * a.a - b.r * b.a) / 255.0 + std::abs(a.a - b.a);
  }
  EXPECT_LT(sum / static_cast<double>(first.pixels.size()), 2);  // Both are lossy.
}

}  // namespace
}  // namespace tellurion
