#include "render/shading/shading.h"

#include "render/models/test_site.h"

namespace tellurion {
namespace {

using assets::boxModel;
using Alpha = UserShader::Alpha;
using Numbers = std::vector<double>;
using testing::AllOf;
using testing::HasSubstr;

constexpr std::array kLights{Light::kFlat, Light::kHillshade, Light::kSun};
constexpr std::array kQualities{Quality::kLow, Quality::kMedium, Quality::kHigh};

UserShader passOf(const std::string& name, const std::string& glsl) {
  return valueOf(UserShader::pass(name, {name + ".glsl", glsl}));
}

template <class T>
std::string faultOf(const Result<T>& result) {
  return result ? "no fault" : result.error().message;
}

int largestDifference(const Image& a, const Image& b) {
  int most = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const Rgba p = a.pixels[i], q = b.pixels[i];
    most = std::max({most, std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)});
  }
  return most;
}

TEST(UserShaders, ParametersHaveTheirDefaultsAndAreSetByName) {
  UserShader shader = passOf("look", R"(
      uniform float gain = 0.25 * 2.0, unset;  // uniform float notOne;
      uniform ivec2 step2 = ivec2(-3, 4);
      uniform mat2 turn = mat2(1, 2, 3, 4);
      uniform bool on = true;
      uniform sampler2D logo;
      vec3 shade(Pixel here) { return here.colour * gain; })");
  EXPECT_EQ(valueOf(shader.get("gain")), ParameterValue(0.5));
  EXPECT_EQ(valueOf(shader.get("unset")), ParameterValue(0.0));
  EXPECT_EQ(valueOf(shader.get("step2")), ParameterValue(Numbers{-3, 4}));
  EXPECT_EQ(valueOf(shader.get("turn")), ParameterValue(Numbers{1, 2, 3, 4}));
  EXPECT_EQ(valueOf(shader.get("on")), ParameterValue(true));

  const std::string all =
      "gain (float), unset (float), step2 (ivec2), turn (mat2), on (bool), logo (sampler2D).";
  EXPECT_THAT(faultOf(shader.set("gian", 1.0)), AllOf(HasSubstr("\"gian\""), HasSubstr(all)));
  EXPECT_THAT(faultOf(shader.set("gain", true)),
              AllOf(HasSubstr("a finite number"), HasSubstr(all)));
  EXPECT_THAT(faultOf(shader.set("gain", std::nan(""))), HasSubstr("a finite number"));
  EXPECT_THAT(faultOf(shader.set("step2", Numbers{1, 2.5})), HasSubstr("2 whole numbers"));
  EXPECT_THAT(faultOf(shader.set("turn", Numbers{1, 2})), HasSubstr("4 finite numbers"));
  EXPECT_THAT(faultOf(shader.set("logo", 1.0)), HasSubstr("takes a picture"));
  EXPECT_EQ(valueOf(shader.get("step2")), ParameterValue(Numbers{-3, 4}));

  Shading shading;
  shading.add(shader);
  EXPECT_TRUE(shading.set("look", "gain", 2.0));
  EXPECT_EQ(valueOf(shading.shaders[0].get("gain")), ParameterValue(2.0));
  EXPECT_EQ(valueOf(shader.get("gain")), ParameterValue(0.5));
  EXPECT_THAT(faultOf(shading.set("lock", "gain", 2.0)), HasSubstr("There are: look."));
}

TEST(UserShaders, AFaultNamesTheFileAndTheLine) {
  const std::string good = "\nvec3 shade(Pixel here) { return here.colour; }";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"/* a\r\nb */\r\nvec3 shade(Pixel here) {\r\n  return tint;\r\n}", "my.glsl:4: 'tint'"},
      {"vec3 paint(Pixel here) { return here.colour; }", "must define vec3 shade(Pixel here)"},
      {"\nvec3 shade(vec2 at) { return vec3(0); }", "my.glsl:2: it must define"},
      {"", "must define"},
      {"\n#include \"other.glsl\"" + good, "my.glsl:2: #include"},
      {"layout(binding = 0) uniform sampler2D s;" + good, "my.glsl:1: layout"},
      {"\nuniform Block { float x; };" + good, "my.glsl:2: \"Block\" cannot be bound"},
      {"\nout vec4 more;" + good, "my.glsl:2: \"more\" cannot be bound"},
      {"uniform float many[3];" + good, "my.glsl:1: \"many\" must be"},
      {"uniform samplerCube sky;" + good, "my.glsl:1: \"sky\" must be"},
      {"uniform sampler2D a, b, c, d, e, f, g, h, i;" + good, "one too many"},
      {"double twice(double x) { return x + x; }\n"
       "vec3 shade(Pixel here) { return vec3(twice(here.time)); }",
       "doubles"},
      {"vec3 shade(Pixel here) {\n return gl_FragCoord.xyz; }", "my.glsl:2: gl_FragCoord"},
      {"vec3 shade(Pixel here) { return shade(here); }", "ecursion"},
      {"uniform float x;\nvec3 shade(Pixel here) { x = 1.0; return vec3(x); }", "my.glsl:2: "}};
  for (const auto& [glsl, fault] : cases) {
    EXPECT_THAT(faultOf(UserShader::pass("my", {"my.glsl", glsl})), HasSubstr(fault)) << glsl;
  }
  EXPECT_EQ(faultOf(UserShader::pass("my", {"my.glsl", "uniform\xC2\xA0 float x;" + good})),
            "no fault");
  EXPECT_EQ(faultOf(UserShader::pass("my", {"my.glsl", "\xEF\xBB\xBF#version 450" + good})),
            "no fault");
}

class UserShading : public DrawingSite {
 protected:
  void addMaterial(const std::string& glsl, std::optional<Alpha> alpha = {}) {
    shading_.add(valueOf(UserShader::material("own", {"own.glsl", glsl}, alpha)));
  }
  void addBox(glm::vec3 size, scene::Node node = {}, const assets::Material& material = {}) {
    scene::ModelUse use = site_.keep(boxModel(size, material));
    use.material = "own";
    node.model = use;
    site_.add(std::move(node));
  }
  Picture shadedIn(Light light, scene::Seconds time = {}) {
    Picture picture = pictureIn(light, time);
    picture.shading = std::make_shared<const Shading>(shading_);
    picture.credits = false;
    return picture;
  }
  Image drawShaded(Light light, scene::Seconds time = {}) {
    renderer_->viewState() = {};
    return draw(request_, shadedIn(light, time));
  }

  Shading shading_;
};

TEST_F(UserShading, AMaterialIsLitAsTheSameOneInAFileWouldBe) {
  // Its names are those of the product's own GLSL, and of Material's members.
  addMaterial(R"(
      uniform vec3 paint = vec3(1.0);
      uniform float roughness, frame = 0.2;
      struct Place { float roughness, sun; };
      float sun = frame * 2.0;
      void shade(inout Material material, Point here) {
        Place place = Place(roughness, sun);
        material.albedo = paint;
        material.roughness = place.roughness;
        material.emission = vec3(0.0, 0.0, place.sun);
      })");
  ASSERT_TRUE(shading_.set("own", "paint", Numbers{0.7, 0.2, 0.1}));
  ASSERT_TRUE(shading_.set("own", "roughness", 0.4));
  ASSERT_TRUE(shading_.set("own", "frame", 0.05));
  lookAt({0, 0, 1}, 12, 140, -30);
  for (const Light light : kLights) {
    site_.items.clear();
    addBox({3, 3, 3}, {.heading = Degrees(30)});
    const Image shaded = drawShaded(light);
    site_.items.clear();
    const assets::Material same{
        .colour = {0.7, 0.2, 0.1, 1}, .roughness = 0.4F, .emission = {0, 0, 0.1}};
    site_.add({.heading = Degrees(30), .model = site_.keep(boxModel({3, 3, 3}, same))});
    EXPECT_LE(largestDifference(shaded, drawShaded(light)), 1);
  }
}

TEST_F(UserShading, AMaterialKnowsItsPlaceInTheNodeItsPicturesAndTheTime) {
  addMaterial(R"(
      uniform sampler2D blank, picture;
      void shade(inout Material material, Point here) {
        material.albedo = vec3(0.0);
        material.roughness = 1.0;
        vec3 shown = vec3(here.position.y / 4.0 + 0.5, material.normal.x * here.time / 10.0,
                          texture(picture, here.uv).b * texture(blank, here.uv).b);
        material.emission = lightFromColour(shown);
      })");
  const std::vector<std::byte> blue{std::byte{0}, std::byte{0}, std::byte{100}, std::byte{255}};
  ASSERT_TRUE(shading_.set(
      "own", "picture",
      std::make_shared<const assets::Texture>(assets::Texture{.size = {1, 1}, .mips = {blue}})));
  // Its right side faces south, and ahead is east.
  addBox({0.1, 4, 4}, {.heading = Degrees(90)});
  lookAt({0, 0, 2}, 10, 0, 0);
  const Image image = drawShaded(Light::kFlat, scene::Seconds(3605));
  for (const double east : {-1, 1}) {
    const Rgba colour = colourAt(image, {east, -0.05, 2});
    EXPECT_NEAR(colour.r, 255 * (east / 4 + 0.5), 3);
    EXPECT_NEAR(colour.g, 128, 1);
    EXPECT_NEAR(colour.b, 100, 1);
  }
}

TEST_F(UserShading, AMaskCutsTheShadowAsItChanges) {
  addMaterial(R"(
      void shade(inout Material material, Point here) {
        material.opacity = step(0.0, here.position.x * (here.time - 0.0005));
      })",
              Alpha::kMasked);
  addBox({8, 8, 0.1}, {.offset = {0, 0, 4}});
  lookAt({0, 1.5, 0}, 14, 0, -12);
  Picture picture = shadedIn(Light::kSun);
  for (const double cast : {-2, 2}) {
    const Image image = draw(request_, picture);
    EXPECT_LT(colourAt(image, {cast, 1.5, 0}).g + 25, colourAt(image, {-cast, 1.5, 0}).g);
    picture.time += std::chrono::milliseconds(1);
  }
}

TEST_F(UserShading, ALampsKeptShadowFollowsAModelThatMovesOrChanges) {
  site_.settings.epoch = *scene::timeIn("2025-01-29T23:00Z");
  const std::string nothing = "void shade(inout Material material, Point here) {}";
  addMaterial(nothing, Alpha::kOpaque);
  shading_.add(valueOf(UserShader::material("glass", {"glass.glsl", nothing}, Alpha::kBlended)));
  const scene::ModelUse wide = site_.keep(boxModel({4, 4, 0.1})),
                        thin = site_.keep(boxModel({0.2, 0.2, 0.1}));
  const auto shading = std::make_shared<const Shading>(shading_);
  lookAt({0, 0, 0}, 14, 0, -12);
  const auto isShaded = [&](scene::ModelUse use, const char* material, double east) {
    use.material = material;
    site_.items.clear();
    site_.add({.offset = {0, 0, 12},
               .lamp = scene::Lamp{.intensity = 3000, .shadows = true, .glare = false}});
    site_.add({.offset = {east, 0, 6}, .model = use});
    Picture picture = pictureIn(Light::kSun);
    picture.shading = shading;
    const Image image = draw(request_, picture);
    return colourAt(image, {2, 0, 0}).g + 25 < colourAt(image, {-5, 0, 0}).g;
  };
  EXPECT_TRUE(isShaded(wide, "own", 0));
  EXPECT_FALSE(isShaded(wide, "glass", 0));
  EXPECT_TRUE(isShaded(wide, "own", 0));
  EXPECT_FALSE(isShaded(wide, "own", 5));
  EXPECT_TRUE(isShaded(wide, "", 0));
  EXPECT_FALSE(isShaded(thin, "", 0));
}

TEST_F(UserShading, ATransparentMaterialBlendsAndAnUnknownOneWarnsOnce) {
  addBox({4, 0.1, 4}, {}, {.colour = {0, 0, 0, 1}, .roughness = 1});
  lookAt({0, 0, 2}, 10, 0, 0);
  shading_.add(
      valueOf(UserShader::material("other", {"", "void shade(inout Material m, Point p) {}"})));
  const auto onWall = [&] {
    Picture picture = shadedIn(Light::kFlat);
    picture.background = kMagenta;
    return colourAt(draw(request_, picture), {0, 0, 3.5});
  };
  for (int i = 0; i < 2; ++i) EXPECT_EQ(onWall().r, 0);
  EXPECT_THAT(renderer_->viewState().warnings,
              testing::ElementsAre(AllOf(HasSubstr("\"own\""), HasSubstr("There are: other."))));
  addMaterial("void shade(inout Material m, Point p) { m.opacity = 0.25; }", Alpha::kBlended);
  EXPECT_NEAR(onWall().r, 0.75 * 255, 1);
  EXPECT_GT(colourAt(drawShaded(Light::kSun), {0, 0, 3.5}).b, 100);
  shading_.shaders.back().enabled = false;
  EXPECT_EQ(onWall().r, 0);
}

TEST_F(UserShading, PassesChainInOrderUnderTheOverlaysInEveryLightAndQuality) {
  request_.size = {64, 48};
  lookAt({0, 0, 0}, 300, 0, -10);
  shading_.add(passOf("shift", R"(
      uniform bool on;
      vec3 shade(Pixel here) {
        if (on) return 1.0 - colourAt(here.position + vec2(0.0, 5.0));
        return here.colour;
      })"));
  shading_.add(passOf("halve", "vec3 shade(Pixel here) { return here.colour * 0.5; }"));
  shading_.add(passOf("swap", "vec3 shade(Pixel here) { return here.colour.bgr; }"));
  ASSERT_TRUE(shading_.set("shift", "on", true));
  auto dot = std::make_shared<Image>(1, 1);
  dot->pixels[0] = kMagenta;
  for (const Light light : {Light::kHillshade, Light::kSun}) {
    for (const Quality quality : kQualities) {
      if (light == Light::kSun && quality == Quality::kHigh) continue;  // As medium, but slower.
      Picture picture = shadedIn(light);
      picture.quality = quality;
      picture.overlays = {{dot, {0, 0}}};
      renderer_->viewState() = {};
      const Image shaded = draw(request_, picture);
      picture.shading = nullptr;
      renderer_->viewState() = {};
      const Image plain = draw(request_, picture);
      Image expected = plain;
      const auto changed = [](int level) { return static_cast<std::uint8_t>((255 - level) / 2); };
      for (int y = 0; y < plain.height; ++y) {
        for (int x = 0; x < plain.width; ++x) {
          const Rgba from = plain.at(x, std::min(y + 5, plain.height - 1));
          expected.at(x, y) = {changed(from.b), changed(from.g), changed(from.r), 255};
        }
      }
      expected.at(0, 0) = kMagenta;
      EXPECT_LE(largestDifference(shaded, expected), 1);
    }
  }
}

TEST_F(UserShading, APassKnowsTheDistanceAndItsPlaceInTheWholePicture) {
  site_.add({.model = site_.keep(boxModel({12, 0.02, 4}, {}))});
  lookAt({0, 0, 2}, 10, 0, 0);
  shading_.add(passOf("measure", R"(
      vec3 shade(Pixel here) {
        return vec3(here.distance == kSky ? 0.0 : here.distance / 12.75, here.position / here.size);
      })"));
  for (const Light light : kLights) {
    const Image image = drawShaded(light);
    EXPECT_NEAR(colourAt(image, {0, 0, 2}).r, 200, 1);
    EXPECT_NEAR(colourAt(image, {4, 0, 3}).r, 20 * std::sqrt(117), 1);
    EXPECT_EQ(image.at(64, 0).r, 0);
    EXPECT_NEAR(image.at(64, 144).g, 64, 1);
    EXPECT_NEAR(image.at(64, 144).b, 192, 1);
  }
}

}  // namespace
}  // namespace tellurion
