#include <cstring>
#include <random>

#include "geo/geodesic.h"
#include "gpu/pipeline.h"
#include "render/frame_params.h"
#include "render/post/metering.h"
#include "render/test_drawing.h"
#include "scene/environment.h"
#include "scene/lightning.h"
#include "shaders/full_screen.vert.h"
#include "shaders/test_layer.frag.h"

namespace tellurion {
namespace {

using scene::Environment;
using scene::Seconds;

constexpr double kRadius = 6378137;
const scene::Time kNoon = *scene::timeIn("2025-03-20T12:00Z");
const scene::Time kMidnight = *scene::timeIn("2025-03-29T00:00Z");  // The Moon is new.

Picture pictureOf(Environment environment, scene::Time time = kNoon) {
  environment.bloom = 0;
  environment.cityLights = 0;
  environment.shadows = environment.occlusion = false;
  auto scene = std::make_shared<scene::Scene>();
  scene->settings.environment = environment;
  return {.light = Light::kSun,
          .quality = Quality::kLow,
          .credits = false,
          .scene = scene,
          .time = time};
}

std::shared_ptr<TestGround> plain(Rgba colour) {
  auto ground = std::make_shared<TestGround>();
  ground->height = [](LatLon) { return 100.0; };
  ground->colour = [=](LatLon) { return colour; };
  return ground;
}

double meanGreen(const Image& image, int fromRow, int toRow) {
  double sum = 0;
  for (int y = fromRow; y < toRow; ++y) {
    for (int x = 0; x < image.width; ++x) sum += image.at(x, y).g;
  }
  return sum / (image.width * (toRow - fromRow));
}

// Of the pixels of `part`, which lies at `origin` in `whole`.
int differing(const Image& part, const Image& whole, glm::ivec2 origin = glm::ivec2(0)) {
  int count = 0;
  for (int y = 0; y < part.height; ++y) {
    for (int x = 0; x < part.width; ++x) {
      count += std::abs(part.at(x, y).g - whole.at(origin.x + x, origin.y + y).g) > 3;
    }
  }
  return count;
}

TEST(FogLayer, MatchesBruteForceOnTheCurvedEarth) {
  constexpr int kRays = 200, kSteps = 20'000;
  std::mt19937 random(3);
  std::uniform_real_distribution<double> unit;
  std::vector<glm::vec4> rays;
  std::vector<double> expected;
  while (rays.size() < kRays) {
    const double from = kRadius + 3000 * std::pow(unit(random), 2);
    const double past = from * std::pow(2 * unit(random) - 1, 5);
    const double metres = 10 * std::pow(30'000, unit(random));
    const auto heightAt = [&](double t) {
      return std::sqrt(from * from + t * (2 * past + t)) - kRadius;
    };
    if (heightAt(std::clamp(-past, 0.0, metres)) < 0) continue;
    double sum = 0;
    for (int i = 0; i < kSteps; ++i) {
      sum += std::min(std::exp((800 - heightAt((i + 0.5) * metres / kSteps)) / 100), 1.0);
    }
    rays.emplace_back(heightAt(0), heightAt(metres), past, past + metres);
    expected.push_back(sum * metres / kSteps);
  }

  const auto device = valueOf(gpu::Device::create(valueOf(gpu::Instance::create({})), {}));
  using Usage = vk::ImageUsageFlagBits;
  const gpu::Texture target(
      *device, {vk::Format::eR32Sfloat, {kRays, 1}, Usage::eColorAttachment | Usage::eTransferSrc});
  const gpu::Buffer result(*device, kRays * sizeof(float), vk::BufferUsageFlagBits::eTransferDst,
                           gpu::Memory::kReadBack);
  gpu::Pipeline pipeline(*device, {.vertex = kFullScreenVert,
                                   .fragment = kTestLayerFrag,
                                   .blocks = {glsl::FrameParams::layout()}});
  gpu::CommandList commands(*device);
  const glsl::FrameParams frame{.radius = static_cast<float>(kRadius)};
  commands.begin();
  commands.beginDrawing({{{target.ref()}}});
  pipeline.cover(commands, {{"frame", commands.stage(std::as_bytes(std::span(&frame, 1)))},
                            {"rays", commands.stage(std::as_bytes(std::span(rays)))}});
  commands.endDrawing();
  commands.transition(target.ref(), gpu::Use::kTarget, gpu::Use::kCopySource);
  commands.copy(target.ref(), result);
  commands.separateCopiesAndDraws();
  commands.submit();
  commands.wait();

  std::array<float, kRays> found{};
  std::memcpy(found.data(), result.mapped(), sizeof found);
  for (std::size_t i = 0; i < kRays; ++i) {
    EXPECT_NEAR(found[i], expected[i], 0.015 * expected[i] + 0.1) << i;
  }
}

using Weather = Drawing;

// Black ground has the share 1 - 0.02^(distance / visibility) of the horizon's light. Where that is
// a half, one more stop must match the horizon, whatever the tone curve.
TEST_F(Weather, FogFollowsKoschmiedersLaw) {
  use(plain({0, 0, 0, 255}));
  Camera camera = cameraAt(0, 0, 105, 0, 0);
  camera.fov = Degrees(2);
  const TerrainRequest request{camera, {64, 256}};
  const auto rowAt = [](double metres) {
    return static_cast<int>(128 + 5 / metres * 32 / std::tan(Degrees(1).radians()));
  };
  for (const double visibility : {500.0, 1000.0}) {
    Environment foggy{.fog = {.density = 100 / visibility, .topMetres = 900}, .exposureStops = -1};
    const Image normal = draw(request, pictureOf(foggy));
    const double horizon = meanGreen(normal, 124, 128);
    foggy.exposureStops = 0;
    const Image doubled = draw(request, pictureOf(foggy));
    const int half = rowAt(visibility * std::log(0.5) / std::log(0.02));
    EXPECT_NEAR(meanGreen(doubled, half - 1, half + 2), horizon, 2) << visibility;
    EXPECT_LT(meanGreen(normal, half - 1, half + 2), horizon - 20);
    EXPECT_NEAR(meanGreen(normal, rowAt(visibility), rowAt(visibility) + 1), horizon - 1, 1.5);
  }
}

TEST_F(Weather, FogHasItsColourLiesUnderTheSkyAndIsDarkAtNight) {
  use(plain({0, 90, 0, 255}));
  const TerrainRequest request{cameraAt(0, 0, 2500, 0, 0), {96, 96}};
  const Environment foggy{
      .fog = {.density = 0.5, .topMetres = 900, .colour = {255, 150, 150, 255}}};
  const Image clear = draw(request, pictureOf({}));
  const Image day = draw(request, pictureOf(foggy));
  EXPECT_GT(day.at(48, 90).r, day.at(48, 90).g + 25);
  EXPECT_GT(day.at(48, 90).r, clear.at(48, 90).r + 80);
  EXPECT_GT(day.at(48, 5).b, day.at(48, 5).r + 25);
  EXPECT_LT(draw(request, pictureOf(foggy, kMidnight)).at(48, 90).r, day.at(48, 90).r / 2);
}

TEST_F(Weather, RainDarkensTheGroundAndSnowWhitensIt) {
  use(plain({110, 110, 110, 255}));
  const TerrainRequest request{cameraAt(0, 0, 130, 0, -90), {64, 64}};
  const double dry = meanGreen(draw(request, pictureOf({})), 0, 64);
  EXPECT_LT(meanGreen(draw(request, pictureOf({.rain = 0.4})), 0, 64), dry - 5);
  EXPECT_GT(meanGreen(draw(request, pictureOf({.snow = 0.6})), 0, 64), dry + 30);
}

TEST_F(Weather, FlakesKeepTheirPlacesAndDoNotFallAboveTheClouds) {
  use(plain({0, 0, 0, 255}));
  const Environment snowy{.snow = 0.3};
  const auto shot = [&](const Camera& camera, double seconds) {
    return draw({camera, {160, 120}}, pictureOf(snowy, kNoon + Seconds(seconds)));
  };
  for (const LatLon place : {latLon(47, 11), latLon(-10, 180), latLon(89.9, 40)}) {
    Camera camera{{place, EllipsoidHeight(200)}, Degrees(0), Degrees(-60)};
    if (std::abs(place.lon.degrees) == 180) camera.position.place.lon = Longitude(180 - 1e-10);
    const Image first = shot(camera, 0);
    const int reshuffled = differing(shot(camera, 1), first);
    camera.position.place = destination(place, {1e-4, Degrees(60)});
    EXPECT_LT(20 * differing(shot(camera, 0), first), reshuffled + 1) << place.lat.degrees;
    if (place.lat.degrees == 47) {
      EXPECT_GT(reshuffled, 200);
    }
  }
  const Camera above = cameraAt(47, 11, 3030, 0, -60);
  EXPECT_EQ(differing(shot(above, 0), shot(above, 1)), 0);
}

TEST_F(Weather, AStrikeShowsWhereItIsAndLightsTheGround) {
  use(plain({150, 150, 150, 255}));
  const TerrainRequest request{cameraAt(0, 0, 300, 0, 0), {192, 108}};
  Picture picture = pictureOf({.lightningPerMinute = 0.5}, kMidnight);
  const scene::Settings& settings = picture.scene->settings;
  const scene::Time time = scene::nextStrikeAhead(settings, request.camera, kMidnight).value();
  picture.time = time - Seconds(0.02);
  draw(request, picture);
  const float before = lightOf(renderer_->readBackLight().at(96, 80)).g;
  picture.time = time;
  const Image during = draw(request, picture);
  EXPECT_GT(lightOf(renderer_->readBackLight().at(96, 80)).g, 2 * before);

  const LatLon place = scene::strikesNear(settings, request.camera.position.place, 8000,
                                          {time - Seconds(0.02), time})
                           .at(0)
                           .place;
  const double foot =
      frame_.snapshot->view().project(kWgs84.toEcef({place, EllipsoidHeight(0)}))->x;
  int brightest = 0;
  for (int x = 0; x < during.width; ++x) {
    if (during.at(x, 52).g > during.at(brightest, 52).g) brightest = x;
  }
  EXPECT_NEAR(brightest, foot, 12);
  EXPECT_GT(during.at(brightest, 52).g, 200);
}

TEST_F(Weather, APartMatchesTheWholePicture) {
  use(mountains(8));
  TerrainRequest request{cameraAt(47, 11, 3400, 70, -10), {256, 192}};
  const Picture picture = pictureOf({.clouds = {.baseMetres = 5000},
                                     .fog = {.density = 0.3, .topMetres = 1500},
                                     .rain = 0.5,
                                     .snow = 0.2,
                                     .lightningPerMinute = 300});
  const Image whole = draw(request, picture);
  request.part = PixelRect{{64, 64}, {192, 128}};
  const Image part = draw(request, picture);
  // The outermost pixels lack their neighbours for anti-aliasing.
  Image inner(160, 96);
  for (int y = 0; y < inner.height; ++y) {
    for (int x = 0; x < inner.width; ++x) inner.at(x, y) = part.at(x + 16, y + 16);
  }
  EXPECT_LT(differing(inner, whole, {80, 80}), 8);
}

scene::Settings stormOf(double perMinute) {
  return {.environment = Environment{.lightningPerMinute = perMinute}};
}

TEST(Lightning, StrikesAsOftenAsAskedAnywhere) {
  for (const LatLon place : {latLon(47, 11), latLon(0, 180), latLon(90, 0), latLon(-89.97, -70)}) {
    const auto strikes = scene::strikesNear(stormOf(30), place, scene::kLightningCountedMetres,
                                            {kNoon, kNoon + Seconds(3600)});
    // Four standard deviations of a Poisson count.
    EXPECT_NEAR(static_cast<double>(strikes.size()), 1800, 170) << place.lat.degrees;
  }
}

TEST(Lightning, NeitherTheRateNorTheObserverMovesAStrike) {
  const scene::Period period{kNoon, kNoon + Seconds(300)};
  const auto few = scene::strikesNear(stormOf(10), latLon(60, 179.99), 5000, period);
  ASSERT_GT(few.size(), 10U);
  EXPECT_THAT(scene::strikesNear(stormOf(11), latLon(60.02, -179.97), 9000, period),
              testing::IsSupersetOf(few));
}

TEST(Lightning, NoStrikeFallsBetweenAFilmsFramesAndEachBoltReachesTheGround) {
  for (const scene::Strike& strike :
       scene::strikesNear(stormOf(20), latLon(0, 0), 6000, {kNoon, kNoon + Seconds(60)})) {
    const scene::Time frame(Seconds(std::ceil(strike.time.time_since_epoch().count() * 24) / 24));
    EXPECT_EQ(brightnessOf(strike, frame), 1);
    EXPECT_EQ(brightnessOf(strike, strike.time - Seconds(0.001)), 0);
    EXPECT_EQ(brightnessOf(strike, strike.time + scene::kLongestStrike + Seconds(0.001)), 0);
    const auto bolt = boltOf(strike);
    std::size_t last = 0;
    while (bolt.at(last + 1).from == bolt[last].to) ++last;
    EXPECT_GE(bolt.front().from.z, 1);
    EXPECT_EQ(bolt[last].to, glm::dvec3(0));
  }
}

}  // namespace
}  // namespace tellurion
