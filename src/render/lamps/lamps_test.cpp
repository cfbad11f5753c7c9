#include <glm/trigonometric.hpp>

#include <random>

#include "render/lamps/lamp_clusters.h"
#include "render/lamps/shadow_atlas.h"
#include "render/models/test_site.h"

namespace tellurion {
namespace {

using assets::boxModel;
using scene::Lamp;
using scene::TestStage;
using Kind = Lamp::Kind;

constexpr double kPi = std::numbers::pi;
constexpr double kGroundAlbedo = 0.75 * (128 / 255.0) * (128 / 255.0);

double windowAt(double metres, double range) {
  return std::pow(std::max(1 - std::pow(metres / range, 4), 0.0), 2);
}

// What an omni lamp casts on level ground.
double luxFrom(const scene::Node& node, const glm::dvec3& point) {
  const glm::dvec3 toLamp = node.offset - point;
  const double metres = glm::length(toLamp);
  return node.lamp->intensity * toLamp.z / std::pow(metres, 3) *
         windowAt(metres, node.lamp->rangeMetres);
}

struct Dice {
  std::mt19937 random{7};
  double operator()(double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  }
  glm::dvec3 within(double most) {
    return {(*this)(-most, most), (*this)(-most, most), (*this)(-most, most)};
  }
};

TEST(LampClusters, HoldEveryLampThatReachesAPointInOrBesideTheView) {
  Dice dice;
  LampList list;
  LampClusters clusters;
  for (const int count : {1, 30, 1000}) {
    TestStage site;
    for (int i = 0; i < count; ++i) {
      site.add({.offset = dice.within(150),
                .heading = Degrees(dice(0, 360)),
                .pitch = Degrees(dice(-90, 90)),
                .lamp = Lamp{.kind = i % 3 == 1 ? Kind::kSpot : Kind::kOmni,
                             .rangeMetres = std::pow(100, dice(0, 1)),
                             .outer = Degrees(dice(1, 90))}});
    }
    const auto stage = site.at();
    for (int turn = 0; turn < 8; ++turn) {
      const Camera camera{kWgs84.toGeodetic(TestStage::ecefOf(dice.within(200))),
                          Degrees(dice(0, 360)), Degrees(dice(-90, 90))};
      const View view = viewOf(camera, {640, 360}).part({{64 * turn, 0}, {256, 360}});
      // As for a mirror, the eye that the lamps are measured from need not be the view's.
      const Ecef eye = view.eye + dice.within(turn % 2 * 50);
      list.gather(stage.get(), eye);
      clusters.build(list, eye, view);
      for (int i = 0; i < 20'000; ++i) {
        const auto number = static_cast<std::uint32_t>(i % count);
        const LampSource& source = list.sources[number];
        const glm::dvec3 way = glm::normalize(dice.within(1));
        const Ecef point = source.origin + way * source.lamp->rangeMetres * std::sqrt(dice(0, 1));
        const bool beside = source.lamp->kind == Kind::kSpot &&
                            glm::dot(way, source.axis) < std::cos(source.lamp->outer.radians());
        if (beside || glm::dot(point - view.eye, view.ecefFromView[2]) < 0.02) continue;
        const auto found = clusters.lampsAround(point - eye);
        ASSERT_TRUE(std::ranges::binary_search(found, number)) << count << " " << turn << " " << i;
      }
    }
  }
}

TEST(LampAdaptation, ChangesSmoothlyWithDistanceAndIsNothingFromAfar) {
  TestStage site;
  for (int i = 0; i < 25; ++i) {
    site.add({.offset = {8 * (i % 5), 8 * (i / 5), 4}, .lamp = Lamp{.rangeMetres = 16}});
  }
  const auto stage = site.at();
  LampList list;
  const auto luxAt = [&](double metres) {
    list.gather(stage.get(), TestStage::ecefOf({16 + metres, 16, 2}));
    return list.adaptedLux();
  };
  // The deck has 12 to 20 lux.
  EXPECT_THAT(luxAt(0), testing::AllOf(testing::Gt(10), testing::Lt(60)));
  for (int step = 0; step < 100; ++step) {
    const double ratio = luxAt(std::pow(1.1, step + 1)) / luxAt(std::pow(1.1, step));
    EXPECT_THAT(ratio, testing::AllOf(testing::Gt(0.75), testing::Le(1.01))) << step;
  }
  EXPECT_LT(luxAt(30'000), 0.001);
}

TEST(LampAtlas, MapsNeverOverlapAndTheNearerAreLarger) {
  for (const int count : {2, 40, 400}) {
    TestStage site;
    for (int i = 0; i < count; ++i) {
      site.add({.offset = {100 * (count - i), 0, 0}, .lamp = Lamp{.shadows = true}});
    }
    const auto stage = site.at();
    LampList list;
    list.gather(stage.get(), TestStage::ecefOf({90, 0, 0}));
    ShadowAtlas atlas;
    constexpr int kCells = 2048 / ShadowAtlas::kLeastSide;
    atlas.layOut(list, 2048);
    ASSERT_EQ(std::ssize(atlas.maps()), std::min(count, kCells * kCells / 6));
    EXPECT_EQ(atlas.maps().front().lamp, count - 1);
    Raster<int> used(kCells, kCells);
    int last = 2048;
    for (const ShadowMap& map : atlas.maps()) {
      for (const ShadowFace& face : atlas.facesOf(map)) {
        EXPECT_LE(face.side, std::exchange(last, face.side)) << count;
        const int cells = face.side / ShadowAtlas::kLeastSide;
        for (int i = 0; i < cells * cells; ++i) {
          const glm::ivec2 at =
              face.corner / ShadowAtlas::kLeastSide + glm::ivec2(i % cells, i / cells);
          ASSERT_LT(std::max(at.x, at.y), kCells);
          ASSERT_EQ(used.at(at.x, at.y)++, 0);
        }
      }
    }
  }
}

// On a night with no Moon.
class Lamps : public DrawingSite {
 protected:
  Lamps() {
    site_.settings.epoch = *scene::timeIn("2025-01-29T23:00Z");
    environment_.clouds.cover = 0;
    environment_.cityLights = environment_.bloom = 0;
    environment_.occlusion = false;
    lookAt({0, 0, 0}, 40, 0, -90);
  }

  void drawLight() {
    site_.settings.environment = environment_;
    image_ = drawIn(Light::kSun);
    light_ = renderer_->readBackLight();
  }
  // In cd/m².
  glm::dvec3 luminanceAt(glm::ivec2 pixel) {
    return glm::dvec3(lightOf(light_.at(pixel.x, pixel.y))) /
           renderer_->viewState().metering->exposure;
  }
  glm::dvec3 groundAt(glm::ivec2 pixel) const {
    const Ray ray = frame_.snapshot->view().rayThrough(glm::dvec2(pixel) + 0.5);
    const glm::dvec3 from = TestStage::localOf(ray.origin);
    const glm::dvec3 along = TestStage::localOf(ray.origin + ray.direction) - from;
    return from - along * from.z / along.z;
  }
  // On the ground, beyond what falls in the picture's first pixel.
  double luxAt(glm::ivec2 pixel) {
    return (luminanceAt(pixel).g - luminanceAt({0, 0}).g) * kPi / kGroundAlbedo;
  }
  double luxOn(glm::dvec3 point) { return luxAt(pixelOf(point)); }

  // The illuminance that the picture's middle casts on the eye, beyond what its corner would.
  double luxOnEye() {
    double sum = 0;
    for (int i = 0; i < 21 * 21; ++i) {
      sum += luminanceAt(request_.size / 2 + glm::ivec2(i % 21, i / 21) - 10).g -
             luminanceAt(request_.size / 2 + glm::ivec2(30, i / 21 - 10)).g;
    }
    return sum * std::pow(frame_.snapshot->view().pixelMetres(1), 2);
  }

  void flood() {
    auto ground = std::make_shared<TestGround>();
    ground->height = [](LatLon) { return -60.0; };
    ground->flags = kSea;
    use(ground);
  }

  scene::Environment environment_;
  HalfLight light_{1, 1};
  Image image_;
};

TEST_F(Lamps, AnOmniLampFollowsTheInverseSquareAndCosineLaws) {
  site_.add(
      {.offset = {0, 0, 4},
       .lamp = Lamp{
           .colour = {255, 255, 0, 255}, .intensity = 320, .rangeMetres = 25, .glare = false}});
  drawLight();
  EXPECT_NEAR(luxOn({0, 0, 0}), 20, 0.3);
  for (const double east : {2, 4, 8, 16}) {
    const glm::ivec2 pixel = pixelOf({east, 0, 0});
    EXPECT_NEAR(luxAt(pixel) / luxFrom(*site_.items[0]->node, groundAt(pixel)), 1, 0.02) << east;
  }
  EXPECT_NEAR(luminanceAt(pixelOf({0, 0, 0})).b, luminanceAt({0, 0}).b, 0.002);
}

TEST_F(Lamps, ADirectionalLampCastsItsLuxTimesTheCosine) {
  site_.add({.offset = {1e5, 0, 0},
             .pitch = Degrees(-30),
             .lamp = Lamp{.kind = Kind::kDirectional, .intensity = 50}});
  drawLight();
  // The sky has a little of the lamp's light too.
  EXPECT_NEAR(luminanceAt({9, 9}).g * kPi / kGroundAlbedo, 25.4, 0.4);
}

TEST_F(Lamps, ASpotIsFullWithinItsInnerAngleAndNothingBeyondItsOuter) {
  site_.add({.offset = {0, 0, 10},
             .pitch = Degrees(-90),
             .lamp = Lamp{.kind = Kind::kSpot,
                          .intensity = 2000,
                          .rangeMetres = 100,
                          .inner = Degrees(25),
                          .outer = Degrees(45),
                          .glare = false}});
  drawLight();
  const auto cosine = [](double degrees) { return std::cos(glm::radians(degrees)); };
  for (const double degrees : {0, 23, 30, 35, 40, 46, 55}) {
    const glm::ivec2 pixel = pixelOf({0, 10 * std::tan(glm::radians(degrees)), 0});
    const glm::dvec3 point = groundAt(pixel);
    const double along = 10 / glm::distance(point, {0, 0, 10});
    const double share = std::clamp((along - cosine(45)) / (cosine(25) - cosine(45)), 0.0, 1.0);
    EXPECT_NEAR(luxAt(pixel) / luxFrom(*site_.items[0]->node, point), share * share, 0.02)
        << degrees;
  }
}

TEST_F(Lamps, ThePictureEqualsThePlainLoopOverAllOfThem) {
  Dice dice;
  for (int i = 0; i < 1000; ++i) {
    site_.add({.offset = {dice(-40, 40), dice(-40, 60), dice(1.5, 4)},
               .lamp = Lamp{.intensity = dice(5, 100),
                            .rangeMetres = i % 50 == 0 ? 30 : dice(3, 7),
                            .glare = false}});
  }
  lookAt({0, 0, 0}, 60, 20, -35);
  drawLight();
  for (int i = 0; i < request_.size.x * request_.size.y; i += 7) {
    const glm::ivec2 pixel(i % request_.size.x, i / request_.size.x);
    const glm::dvec3 point = groundAt(pixel);
    double lux = 0;
    for (const auto& item : site_.items) lux += luxFrom(*item->node, point);
    ASSERT_NEAR(luxAt(pixel), lux, 0.015 * lux + 0.03) << pixel.x << " " << pixel.y;
  }
}

TEST_F(Lamps, ALampIsSeenWithItsOwnBrightnessUnlessSomethingHidesIt) {
  for (const double metres : {30, 600}) {
    site_.items.clear();
    const double candela = metres < 100 ? 0.02 : 1;
    site_.add({.offset = {0, 0, 50}, .lamp = Lamp{.intensity = candela * 0.02, .rangeMetres = 1}});
    lookAt({0, 0, 50}, metres, 0, -20);
    drawLight();
    const double expected = 0.02 * candela / (metres * metres);
    EXPECT_NEAR(luxOnEye() / expected, 1, 0.08) << metres;

    site_.add({.offset = {0, -8, 0}, .model = site_.keep(boxModel({300, 1, 150}))});
    drawLight();
    EXPECT_NEAR(luxOnEye() / expected, 0, 0.08) << metres;
  }
}

TEST_F(Lamps, AFloodlitSiteIsNeitherBurntOutNorOverflows) {
  site_.add({.model = site_.keep(boxModel({3, 3, 3}, {.metallic = 1, .roughness = 0.1F}))});
  for (const double candela : {3e2, 3e5, 1e12}) {
    site_.items.resize(1);
    site_.add({.offset = {0, -4, 8}, .lamp = Lamp{.intensity = candela}});
    lookAt({0, 0, 0}, 25, 0, -30);
    drawLight();
    for (const glm::u16vec4 halves : light_.pixels) ASSERT_LT(halves.g, 0x7c00);
    if (candela > 1e6) continue;
    EXPECT_THAT(colourAt(image_, {0, -5, 0}).g, testing::AllOf(testing::Gt(70), testing::Lt(215)));
  }
}

TEST_F(Lamps, AShadowsEdgeLiesWhereGeometryPutsItAndLitSurfacesAreClean) {
  // From 12 m up, the top of a box 4 m high and wide falls on a square 6 m wide.
  const scene::ModelUse box = site_.keep(boxModel({4, 4, 4}));
  for (const Kind kind : {Kind::kSpot, Kind::kOmni}) {
    site_.items.clear();
    site_.add({.offset = {-6, 0, 12},
               .pitch = Degrees(-90),
               .lamp = Lamp{.kind = kind,
                            .intensity = 3000,
                            .rangeMetres = 22,
                            .inner = Degrees(54),
                            .outer = Degrees(55),
                            .shadows = true,
                            .glare = false}});
    site_.add({.model = box});
    drawLight();
    const auto shareAt = [&](glm::dvec3 point) {
      return luxOn(point) / luxFrom(*site_.items[0]->node, groundAt(pixelOf(point)));
    };
    for (const glm::dvec3 dark : {glm::dvec3(5.7, 0, 0), {2.5, 0, 0}, {4, 2.7, 0}, {4, -2.7, 0}}) {
      EXPECT_NEAR(shareAt(dark), 0, 0.03) << dark.x << " " << dark.y;
    }
    for (const glm::dvec3 lit : {glm::dvec3(6.3, 0, 0), {4, 3.3, 0}, {4, -3.3, 0}}) {
      EXPECT_NEAR(shareAt(lit), 1, 0.03) << lit.x << " " << lit.y;
    }
    for (int i = 0; i < 200; ++i) {
      ASSERT_NEAR(shareAt({-14 + 0.05 * i, 10 * std::sin(i), 0}), 1, 0.03) << i;
    }

    // The map that was kept must not outlast what it shows.
    site_.items.pop_back();
    site_.add({.offset = {-6, 6, 0}, .model = box});
    drawLight();
    EXPECT_NEAR(shareAt({4, 0, 0}), 1, 0.03);
    EXPECT_NEAR(shareAt({-6, 11, 0}), 0, 0.03);
  }
}

TEST_F(Lamps, AnObjectDoesNotShadeItself) {
  site_.add({.model = site_.keep(boxModel({30, 30, 1}))});
  lookAt({0, 0, 1}, 20, 0, -90);
  std::vector<HalfLight> lights;
  for (const bool shadows : {false, true}) {
    site_.items.resize(1);
    site_.add({.offset = {3, 2, 2}, .lamp = Lamp{.shadows = shadows, .glare = false}});
    drawLight();
    lights.push_back(light_);
  }
  for (std::size_t i = 0; i < light_.pixels.size(); ++i) {
    ASSERT_NEAR(lightOf(lights[1].pixels[i]).g / lightOf(lights[0].pixels[i]).g, 1, 0.02) << i;
  }
}

TEST_F(Lamps, ARidgeShadesTheGroundBehindIt) {
  auto ground = std::make_shared<TestGround>();
  ground->colour = [](LatLon) { return Rgba{128, 128, 128, 255}; };
  ground->height = [](LatLon place) {
    return 1 + std::max(60 - std::abs(place.lon.degrees - 8) * 77'000, 0.0);
  };
  ground->heightsZoom = 13;
  use(ground);
  lookAt({0, 0, 0}, 700, 0, -90);
  for (const bool shadows : {false, true}) {
    site_.items.clear();
    site_.add(
        {.offset = {-150, 0, 40},
         .lamp = Lamp{.intensity = 1e5, .rangeMetres = 420, .shadows = shadows, .glare = false}});
    drawLight();
    EXPECT_GT(luxOn({-220, 0, 1}), 4);
    EXPECT_NEAR(luxOn({130, 0, 1}), shadows ? 0 : 0.11, 0.04);
  }
}

TEST_F(Lamps, AHaloInFogMatchesTheIntegralAlongTheRay) {
  constexpr double kCandela = 5000, kRange = 30, kAway = 50, kExtinction = 0.003912;
  environment_.fog = {.density = 0.1, .topMetres = 900};
  request_.size = {1024, 192};
  for (const Kind kind : {Kind::kOmni, Kind::kSpot}) {
    site_.items.clear();
    site_.add({.offset = {0, 0, 300},
               .heading = Degrees(90),
               .lamp = Lamp{.kind = kind,
                            .intensity = kCandela,
                            .rangeMetres = kRange,
                            .inner = Degrees(15),
                            .outer = Degrees(30),
                            .glare = false}});
    lookAt({0, 0, 300}, kAway, 0, 0);
    drawLight();
    for (const double east : {-10, 10, 18}) {
      const glm::dvec3 eye(0, -kAway, 0), ray = glm::normalize(glm::dvec3(east, kAway, 0));
      double expected = 0;
      for (int step = 0; step < 1000; ++step) {
        const glm::dvec3 point = eye + ray * (0.1 * step);
        const double metres = glm::length(point), cosine = -glm::dot(ray, point) / metres;
        const double phase = (0.35 + 0.65 * 0.64 / std::pow(1.36 - 1.2 * cosine, 1.5)) / (4 * kPi);
        const double inCone = std::clamp((point.x / metres - 0.866) / 0.0999, 0.0, 1.0);
        expected += 0.1 * kExtinction * phase * kCandela / (metres * metres) *
                    windowAt(metres, kRange) * (kind == Kind::kSpot ? inCone * inCone : 1) *
                    std::exp(-0.5 * kExtinction * (0.1 * step + metres));
      }
      const double found = luminanceAt(pixelOf({east, 0, 300})).g - luminanceAt({0, 96}).g;
      EXPECT_NEAR(found, expected, 0.12 * expected + 0.001) << east;
    }
  }
}

TEST_F(Lamps, TheSeaGlittersFarBeyondTheRangeAndGlowsRoundASunkenLamp) {
  flood();
  environment_.wind.metresPerSecond = 8;
  const auto meanRed = [&](int column) {
    double sum = 0;
    for (int row = 105; row < 190; ++row) sum += luminanceAt({column, row}).r;
    return sum / 85;
  };
  site_.add({.offset = {0, 0, 20}, .lamp = Lamp{.colour = {255, 0, 0, 255}, .rangeMetres = 10}});
  lookAt({0, 0, 10}, 200, 0, 0);
  drawLight();
  EXPECT_GT(meanRed(128), 20 * meanRed(20));

  site_.items.clear();
  site_.add({.offset = {0, 0, -5}, .lamp = Lamp{.intensity = 3000, .rangeMetres = 12}});
  for (const double pitch : {-90, 0}) {
    lookAt({0, 0, -5}, 25, 0, pitch);
    drawLight();
    const glm::dvec3 glow = luminanceAt(pixelOf({3, 0, -5}));
    EXPECT_GT(glow.b, 10 * luminanceAt({0, 96}).b) << pitch;
    EXPECT_GT(glow.b, 2 * glow.r) << pitch;
  }
}

TEST_F(Lamps, TheSimpleLightsIgnoreThemAndSaySoOnce) {
  const Image without = drawIn(Light::kHillshade);
  site_.add({.offset = {0, 0, 4}, .lamp = Lamp{}});
  drawIn(Light::kHillshade);
  const Image with = drawIn(Light::kHillshade);
  EXPECT_EQ(colourAt(with, {8, 8, 0}), colourAt(without, {8, 8, 0}));
  EXPECT_THAT(renderer_->viewState().warnings,
              testing::ElementsAre(testing::HasSubstr("--light sun")));
}

}  // namespace
}  // namespace tellurion
