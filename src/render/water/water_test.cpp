#include "render/models/test_site.h"
#include "render/post/metering.h"
#include "scene/waves.h"

namespace tellurion {
namespace {

using scene::Seconds;

const scene::Time kNoon = *scene::timeIn("2025-03-20T12:07Z");  // The Sun stands over 0°, 0°.

scene::Settings settingsWith(const scene::Environment& environment) {
  return {.environment = environment};
}

LatLon offset(LatLon place, glm::dvec2 metres) {
  return kWgs84.toGeodetic(kWgs84.toEcef({place}) + ecefFromLocal(place) * glm::dvec3(metres, 0))
      .place;
}

TEST(Waves, HaveTheHeightThatTheWindRaisesEverywhere) {
  // The World Meteorological Organization's probable heights for forces 4, 6 and 8.
  for (const auto& [wind, metres] : {std::pair(6.7, 1.0), {12.3, 3.0}, {17.2, 5.5}}) {
    const scene::Settings settings = settingsWith({.wind = {wind}});
    for (const LatLon place : {latLon(0, 0), latLon(57, 2), latLon(-17, 180), latLon(89.9, 40)}) {
      double squares = 0;
      constexpr int kSamples = 1500;
      for (int i = 0; i < kSamples; ++i) {
        const LatLon beside = offset(place, glm::dvec2(glm::ivec2(i % 40, i / 40)) * 97.0);
        squares += std::pow(scene::seaSurfaceAt(settings, beside, kNoon).height.metres, 2);
      }
      EXPECT_NEAR(4 * std::sqrt(squares / kSamples), metres, 0.22 * metres)
          << wind << " at " << place.lat.degrees;
    }
  }
}

TEST(Waves, RunDownwind) {
  const scene::Settings settings = settingsWith({.wind = {10, Degrees(0)}});
  // A surface that moves south rises where it slopes up to the north.
  glm::dvec2 drift(0);
  for (int i = 0; i < 500; ++i) {
    const LatLon place = offset(latLon(-40, 100), {i * 31.0, i * 17.0});
    const scene::WavePoint now = scene::seaSurfaceAt(settings, place, kNoon);
    const scene::WavePoint next = scene::seaSurfaceAt(settings, place, kNoon + Seconds(0.05));
    drift -= now.slope * (next.height.metres - now.height.metres);
  }
  EXPECT_LT(glm::normalize(drift).y, -0.9);
}

TEST(Waves, DoNotRaceWhileTheWindRisesAndVeers) {
  double before = 0;
  for (int i = 0; i <= 6000; ++i) {
    const scene::Settings settings = settingsWith({.wind = {5 + i / 600.0, Degrees(i * 0.06)}});
    const double height = scene::seaSurfaceAt(settings, latLon(57, 2), kNoon).height.metres;
    if (i > 0) {
      ASSERT_NEAR(height, before, 0.06) << i;
    }
    before = height;
  }
}

TEST(Waves, LeaveACalmSeaAtItsLevel) {
  const scene::WavePoint calm = scene::seaSurfaceAt(
      settingsWith({.wind = {0}, .sea = {.levelMetres = 3}}), latLon(1, 2), kNoon);
  EXPECT_EQ(calm.height.metres, 3);
  EXPECT_EQ(calm.slope, glm::dvec2(0));
}

class Water : public DrawingSite {
 protected:
  void useSea(std::function<double(LatLon)> floor, std::uint32_t zoom = 0) {
    auto ground = std::make_shared<TestGround>();
    ground->height = std::move(floor);
    ground->colour = [](LatLon) { return Rgba{230, 30, 20, 255}; };
    ground->heightsZoom = zoom;
    ground->flags = kSea;
    use(std::move(ground));
  }

  static Picture pictureOf(scene::Environment environment, scene::Time time = kNoon) {
    environment.bloom = 0;
    auto scene = std::make_shared<scene::Scene>();
    scene->settings = settingsWith(environment);
    return {
        .light = Light::kSun, .quality = Quality::kLow, .scene = std::move(scene), .time = time};
  }

  static int brightness(Rgba pixel) { return pixel.r + pixel.g + pixel.b; }
};

// From a trough, the skyline is the highest crest in each direction.
TEST_F(Water, DrawsTheWavesThatTheCpuGives) {
  useSea([](LatLon) { return -500.0; });
  Picture picture = pictureOf({.wind = {3}, .sea = {.levelMetres = 2, .waveMetres = 4}});
  picture.background = kMagenta;
  const scene::Settings& settings = picture.scene->settings;
  for (const LatLon place : {latLon(57.3, 2.1), latLon(-17, 179.9999)}) {
    while (scene::seaSurfaceAt(settings, place, picture.time).height.metres > 0.6)
      picture.time += Seconds(1);
    const double eye = scene::seaSurfaceAt(settings, place, picture.time).height.metres + 0.6;
    const Image image =
        draw({{{place, EllipsoidHeight(eye)}, Degrees(90), Degrees(0)}, {240, 160}}, picture);
    const double pixel = frame_.snapshot->view().pixelMetres(1);
    for (int x = 10; x < 240; x += 40) {
      double steepest = -1;
      for (int step = 0; std::pow(1.01, step) < 300; ++step) {
        const double ahead = std::pow(1.01, step);
        const LatLon there = offset(place, glm::dvec2(1, (119.5 - x) * pixel) * ahead);
        steepest = std::max(
            steepest,
            (scene::seaSurfaceAt(settings, there, picture.time).height.metres - eye) / ahead);
      }
      int skyline = 0;
      while (skyline < 159 && image.at(x, skyline).g < 8) ++skyline;
      EXPECT_GT(steepest / pixel, 4);
      EXPECT_NEAR(80 - skyline, steepest / pixel, 1.5) << x;
    }
  }
}

TEST_F(Water, ShowsItsFloorOnlyInTheShallows) {
  const auto seenOver = [&](double floor) {
    useSea([=](LatLon place) { return floor + std::sin(place.lon.radians() * 40 + 1) / 4; }, 11);
    return draw({cameraAt(30, 0, 100, 0, -90), {32, 32}}, pictureOf({.wind = {1}})).at(16, 16);
  };
  const Rgba shallow = seenOver(-6), deep = seenOver(-100), deeper = seenOver(-3000);
  EXPECT_GT(shallow.g, deep.g + 15);
  EXPECT_GT(deep.b, deep.r + 20);
  EXPECT_NEAR(brightness(deep), brightness(deeper), 4);
}

TEST_F(Water, MirrorsAHillAsFarBelowItsFootAsItStandsAbove) {
  // A red ridge, 200 m high, whose crest is 2 km to the north.
  useSea(
      [](LatLon place) {
        return std::max(200 - std::abs(place.lat.degrees * 110574 - 2000) / 2, -50.0);
      },
      12);
  const Image image = draw({cameraAt(0, 0, 2, 0, 0), {256, 128}}, pictureOf({.wind = {0}}));
  const auto isRed = [&](int y) { return image.at(128, y).r > image.at(128, y).b; };
  const double crest = 0.1 / frame_.snapshot->view().pixelMetres(1);
  int lowest = 66;
  while (lowest < 127 && isRed(lowest)) ++lowest;
  EXPECT_NEAR(lowest - 64, crest, 3);
}

TEST_F(Water, ShowsTheSkyFromBelowWithinSnellsWindow) {
  useSea([](LatLon) { return -500.0; });
  Camera camera = cameraAt(30, 0, -3, 0, 90);
  camera.fov = Degrees(120);
  const Image image = draw({camera, {200, 16}}, pictureOf({.wind = {0}}));
  EXPECT_EQ(frame_.camera.position.height.metres, -3);
  int edge = 100;
  for (int x = 100; x < 198; ++x) {
    const auto fall = [&](int at) {
      return brightness(image.at(at, 8)) - brightness(image.at(at + 1, 8));
    };
    if (fall(x) > fall(edge)) edge = x;
  }
  const double tangent = (edge + 1 - 100) * frame_.snapshot->view().pixelMetres(1);
  EXPECT_NEAR(Degrees::fromRadians(std::atan(tangent)).degrees, 48.6, 1);
}

TEST_F(Water, LetsTheEyeSinkToTheFloorAndIsPickedAtItsSurface) {
  useSea([](LatLon) { return -60.0; });
  const Picture picture = pictureOf({.sea = {.levelMetres = 5}});
  EXPECT_NEAR(
      complete({cameraAt(0, 0, -900, 0, 0), {32, 32}}, picture).camera.position.height.metres, -59,
      0.1);
  const TerrainFrame above = complete({cameraAt(0, 0, 50, 0, -45), {32, 32}}, picture);
  EXPECT_NEAR(above.snapshot->pick({16, 16})->height.metres, 5, 1e-3);
  // The other lights have no water to sink into.
  EXPECT_NEAR(complete({cameraAt(0, 0, -900, 0, 0), {32, 32}}, {}).camera.position.height.metres, 1,
              0.1);
}

TEST_F(Water, ShowsAModelThatIsSunkNearItsSurfaceAndMirrorsOneAbove) {
  useSea([](LatLon) { return -500.0; });
  site_.settings.environment = scene::Environment{.wind = {0}};
  const scene::ModelUse box =
      site_.keep(assets::boxModel({4, 4, 4}, {.colour = {0.9, 0.9, 0.9, 1}}));
  site_.add({.offset = {-6, 0, -5}, .model = box});
  site_.add({.offset = {6, 0, -80}, .model = box});
  lookAt({0, 0, 0}, 40, 0, -90);
  const Image above = drawIn(Light::kSun);
  const int open = brightness(colourAt(above, {0, 10, 0}));
  EXPECT_GT(brightness(colourAt(above, {-6, 0, -1})), open + 150);
  EXPECT_NEAR(brightness(colourAt(above, {6, 0, -76})), open, 12);

  site_.add({.offset = {0, 50, 1},
             .model = site_.keep(assets::boxModel({8, 1, 4}, {.colour = {0.9, 0, 0, 1}}))});
  lookAt({0, 50, 0}, 40, 0, -3);
  const Image beside = drawIn(Light::kSun);
  const Rgba image = colourAt(beside, {0, 50, -3}), sky = colourAt(beside, {10, 50, -3});
  EXPECT_GT(image.r, image.b);
  EXPECT_LT(sky.r, sky.b);
}

TEST_F(Water, LeavesDrapedPlansWholeInAStorm) {
  useSea([](LatLon) { return -500.0; });
  site_.settings.environment = scene::Environment{.wind = {20}};
  site_.add({}, {.position = {scene::TestStage::kPlace},
                 .style = {.stroke = {}, .fill = kMagenta},
                 .shape = scene::Shape(scene::Ring{.outerMetres = 100})});
  lookAt({0, 0, 0}, 150, 0, -20);
  const Image image = drawIn(Light::kSun);
  for (int north = -60; north < 80; north += 10) {
    EXPECT_EQ(colourAt(image, {20, north, 0}), kMagenta) << north;
  }
}

TEST_F(Water, GlintsFromOrbitUnlessItIsDrained) {
  useSea([](LatLon) { return -500.0; });
  const TerrainRequest orbit{cameraAt(0, 0, 800e3, 0, -90), {96, 96}};
  Picture picture = pictureOf({});
  const Image image = draw(orbit, picture);
  // The glint is white, and the sea and the haze are blue.
  EXPECT_GT(image.at(48, 48).r, image.at(2, 2).r + 30);
  picture.drainSea = true;
  EXPECT_GT(draw(orbit, picture).at(2, 2).r, 150);
}

TEST_F(Water, LooksAlikeWhenItIsLitWithTheGround) {
  useSea([](LatLon) { return -500.0; });
  for (const double pitch : {-90, -35}) {
    // Only the second has pixels of over 30 m.
    std::array<glm::vec4, 2> middles{};
    // Several places, since only the first shows gusts.
    for (int shot = 0; shot < 16; ++shot) {
      const int wide = shot % 2;
      Camera camera = cameraAt(0, 0.02 * (shot - wide), 60e3, 0, pitch);
      camera.fov = Degrees(wide == 0 ? 1.9 : 2.1);
      draw({camera, {64, 64}}, pictureOf({}));
      for (const auto light : renderer_->readBackLight().pixels) middles.at(wide) += lightOf(light);
    }
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(middles[1][i] / middles[0][i], 1, 0.12) << pitch;
  }
}

TEST_F(Water, APartMatchesTheWhole) {
  useSea(
      [](LatLon place) {
        return std::max(200 - std::abs(place.lat.degrees * 110574 - 1000) / 2, -50.0);
      },
      12);
  const Picture picture = pictureOf({.wind = {7}});
  TerrainRequest request{cameraAt(0, 0, 4, 0, -3), {320, 256}};
  // The light as drawn, since a part that is drawn alone meters its own exposure.
  draw(request, picture);
  const HalfLight whole = renderer_->readBackLight();
  request.part = {{64, 64}, {256, 192}};
  draw(request, picture);
  const HalfLight part = renderer_->readBackLight();
  int unlike = 0;
  for (int y = 64; y < 192; ++y) {
    for (int x = 64; x < 256; ++x) {
      const float inPart = std::sqrt(lightOf(part.at(x, y)).g);
      unlike +=
          std::abs(inPart - std::sqrt(lightOf(whole.at(x + 64, y + 64)).g)) > 4 / 255.0F ? 1 : 0;
    }
  }
  EXPECT_LT(unlike, 25);
}

}  // namespace
}  // namespace tellurion
