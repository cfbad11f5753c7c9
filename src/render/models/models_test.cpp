#include "render/models/test_site.h"

namespace tellurion {
namespace {

using assets::boxModel;
using assets::Material;

constexpr std::array kLights{Light::kFlat, Light::kHillshade, Light::kSun};

// The channel that stands out, or 'x' for a grey.
char hueOf(Rgba colour) {
  if (colour.r > 30 + std::max(colour.g, colour.b)) return 'r';
  if (colour.g > 30 + std::max(colour.r, colour.b)) return 'g';
  return colour.b > 30 + std::max(colour.r, colour.g) ? 'b' : 'x';
}

std::shared_ptr<const assets::Texture> textureOf(glm::ivec2 size, const std::vector<Rgba>& texels) {
  const auto bytes = std::as_bytes(std::span(texels));
  return std::make_shared<assets::Texture>(
      assets::Texture{.size = size, .mips = {{bytes.begin(), bytes.end()}}});
}

const Material kRed{.colour = {0.8, 0, 0, 1}}, kGreen{.colour = {0, 0.8, 0, 1}};

using Models = DrawingSite;

TEST_F(Models, ABoxCoversThePixelsThatItShouldInEveryLight) {
  site_.add({.heading = Degrees(90), .model = site_.keep(boxModel({2, 6, 3}, kRed))});
  lookAt({0, 0, 1.5}, 12, 0, 0);
  for (const Light light : kLights) {
    const Image image = drawIn(light);
    for (const double side : {-1, 1}) {
      EXPECT_EQ(hueOf(colourAt(image, {2.9 * side, -1, 2.9})), 'r');
      EXPECT_NE(hueOf(colourAt(image, {3.1 * side, -1, 2.9})), 'r');
      EXPECT_NE(hueOf(colourAt(image, {2.9 * side, -1, 3.1})), 'r');
    }
  }
}

TEST_F(Models, AMirroredModelShowsItsOutside) {
  site_.add({.scale = {-1, 1, 1}, .model = site_.keep(boxModel({4, 4, 4}, kRed))});
  site_.add({.offset = {0, 0, 1}, .model = site_.keep(boxModel({2, 2, 2}, kGreen))});
  lookAt({0, 0, 2}, 12, 0, 0);
  EXPECT_EQ(hueOf(colourAt(drawIn(Light::kFlat), {0, 0, 2})), 'r');
}

TEST_F(Models, MapsAreUprightAndAMaskCutsHoles) {
  const Material material{
      .alpha = Material::Alpha::kMasked,
      .repeats = false,
      .colourMap = textureOf(
          {2, 2}, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 0, 0, 0}})};
  site_.add({.model = site_.keep(boxModel({4, 0.1, 4}, material))});
  lookAt({0, 0, 2}, 10, 0, 0);
  for (const Light light : kLights) {
    const Image image = drawIn(light);
    EXPECT_EQ(hueOf(colourAt(image, {-1.5, 0, 3.5})), 'r');
    EXPECT_EQ(hueOf(colourAt(image, {1.5, 0, 3.5})), 'g');
    EXPECT_EQ(hueOf(colourAt(image, {-1.5, 0, 0.5})), 'b');
    EXPECT_EQ(hueOf(colourAt(image, {1.5, 0, 0.5})), 'x');
  }
}

TEST_F(Models, ANormalMapShadesAsTheSlopeThatItDescribes) {
  // Tilted by 30°: up the map, which on the south face is upward, and to the map's right.
  const Material matt{.colour = {0.5, 0.5, 0.5, 1}, .roughness = 1};
  for (const bool upward : {true, false}) {
    Material mapped = matt;
    mapped.normalMap =
        textureOf({1, 1}, {upward ? Rgba{128, 192, 238, 255} : Rgba{192, 128, 238, 255}});
    lookAt({0, 0, 0.5}, 4, 0, 0);
    site_.items.clear();
    site_.add({.model = site_.keep(boxModel({1, 0.01, 1}, mapped))});
    const Rgba bent = drawIn(Light::kFlat).at(128, 100);
    site_.items.clear();
    site_.add({.heading = Degrees(upward ? 0 : -30),
               .pitch = Degrees(upward ? -30 : 0),
               .model = site_.keep(boxModel({1, 0.01, 1}, matt))});
    EXPECT_NEAR(bent.g, drawIn(Light::kFlat).at(128, 100).g, 2) << upward;
  }
}

TEST_F(Models, ClearThingsBlendFromTheBackAndDecalsWinOverTheirWalls) {
  const auto pane = [&](glm::vec4 colour, double north) {
    site_.add({.offset = {-2, north, 0},
               .model = site_.keep(boxModel(
                   {2, 0.01, 2}, {.colour = colour, .alpha = Material::Alpha::kBlended}))});
  };
  pane({1, 0, 0, 0.9}, -0.2);
  pane({0, 1, 0, 0.9}, 0.2);
  scene::ModelUse sign = site_.keep(boxModel({1, 1, 1}, kGreen));
  sign.decal = true;
  site_.add({.offset = {2, 0, 0.5}, .model = sign});
  site_.add({.offset = {2, 0, 0}, .model = site_.keep(boxModel({2, 1, 2}, kRed))});
  for (const Light light : kLights) {
    for (const double heading : {10, 190}) {
      lookAt({0, 0, 1}, 9, heading, -5);
      const Image image = drawIn(light);
      EXPECT_EQ(hueOf(colourAt(image, {-2, 0, 1})), heading < 90 ? 'r' : 'g');
      const double face = heading < 90 ? -0.5 : 0.5;
      for (int i = -4; i <= 4; ++i)
        EXPECT_EQ(hueOf(colourAt(image, {2 + 0.1 * i, face, 1 + 0.1 * i})), 'g');
      EXPECT_EQ(hueOf(colourAt(image, {2, face, 1.8})), 'r');
    }
  }
}

TEST_F(Models, ASkinFollowsItsJoints) {
  assets::Model model = boxModel({1, 1, 4}, kRed);
  model.parts.push_back({"top", 0, {.translation = {0, 0, 4}}});
  glm::mat4 topFromMesh(1);
  topFromMesh[3].z = -4;
  model.skins = {{{{0, glm::mat4(1)}, {1, topFromMesh}}}};
  model.pieces[0].skin = 0;
  for (assets::ModelVertex& vertex : model.meshes[0].vertices) {
    vertex.joints = {0, 1, 0, 0};
    vertex.weights =
        vertex.position.z > 2 ? glm::u16vec4(0, 65535, 0, 0) : glm::u16vec4(65535, 0, 0, 0);
  }
  model.clips = {
      {"lean",
       2,
       {{1, assets::Clip::Curve::Drives::kTranslation, {0, 2}, {{0, 0, 4, 0}, {8, 0, 4, 0}}}}}};
  site_.add({.model = site_.keep(assets::withBounds(model))});
  lookAt({2, 0, 2}, 12, 0, 0);
  const Image image = drawIn(Light::kHillshade, scene::Seconds(1));
  EXPECT_EQ(hueOf(colourAt(image, {3, 0, 3})), 'r');
  EXPECT_NE(hueOf(colourAt(image, {0, 0, 3})), 'r');
  EXPECT_EQ(hueOf(colourAt(image, {0.2, 0, 0.2})), 'r');
}

TEST_F(Models, ACoarseLevelIsDrawnOnlyWhereItsErrorIsUnderAPixel) {
  assets::Model model = boxModel({10, 10, 10}, kRed);
  // So that it can be told from the finest, it has only the top.
  const std::vector<std::uint32_t>& all = model.meshes[0].levels[0].indices;
  model.meshes[0].levels.push_back({{all.begin() + 24, all.begin() + 30}, 0.2F});
  site_.add({.model = site_.keep(model)});
  // A pixel is 0.2 m wide at 44 m.
  for (const double range : {40, 200}) {
    lookAt({0, 0, 5}, range, 0, 0);
    EXPECT_EQ(hueOf(colourAt(drawIn(Light::kFlat), {0, -5, 4})) == 'r', range < 44);
  }
}

TEST_F(Models, EveryInstanceIsDrawnInItsOwnTint) {
  scene::ModelUse use = site_.keep(boxModel({2, 2, 1}));
  for (int i = 0; i < 100; ++i) {
    use.tint = i % 3 == 0 ? Rgba{255, 0, 0, 255} : Rgba{0, 0, 255, 255};
    site_.add({.offset = {i % 10 * 4 - 18, i / 10 * 4 - 18, 0}, .model = use});
  }
  lookAt({0, 0, 0}, 60, 0, -70);
  const Image image = drawIn(Light::kSun);
  for (int i = 0; i < 100; ++i) {
    EXPECT_EQ(hueOf(colourAt(image, {i % 10 * 4 - 18, i / 10 * 4 - 18, 1})), i % 3 == 0 ? 'r' : 'b')
        << i;
  }
}

TEST_F(Models, WhatGlowsShowsAtNight) {
  site_.add(
      {.model = site_.keep(boxModel({2, 2, 2}, {.colour = {0, 0, 0, 1}, .emission = {0, 1, 0}}))});
  lookAt({0, 0, 1}, 12, 0, 0);
  EXPECT_GT(colourAt(drawIn(Light::kSun, std::chrono::hours(12)), {0, 0, 1}).g, 150);
}

}  // namespace
}  // namespace tellurion
