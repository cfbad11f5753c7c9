// Shadows and occlusion, on the equator at the March equinox, where the Sun rises due east.
#include <glm/trigonometric.hpp>

#include <random>

#include "render/models/test_site.h"
#include "render/post/metering.h"
#include "render/shadows/cascades.h"
#include "render/sun/daylight.h"

namespace tellurion {
namespace {

constexpr glm::ivec2 kSize(320, 192);
constexpr double kMetresPerDegree = 111'319.5;

// About then, the Sun stands that high over longitude 0.
scene::Time morningWithSunAt(double degrees) {
  constexpr double kSunrise = 1'742'450'850;  // 2025-03-20T06:07:30Z
  return scene::Time(scene::Seconds(kSunrise + 240 * degrees));
}

glm::dvec3 toSunAt(scene::Time time) {
  return daylightAt(kWgs84.toEcef({latLon(0, 0)}), {}, time, {}).toSun;
}

// Its heights are a function of the metres east of longitude 0.
std::shared_ptr<TestGround> profile(const std::function<double(double)>& height,
                                    std::uint32_t zoom) {
  auto ground = std::make_shared<TestGround>();
  ground->height = [=](LatLon place) { return 100 + height(place.lon.degrees * kMetresPerDegree); };
  ground->colour = [](LatLon) { return Rgba{160, 160, 160, 255}; };
  ground->heightsZoom = zoom;
  return ground;
}

Camera over(double metresEast, double height) {
  return cameraAt(0, metresEast / kMetresPerDegree, height, 0, -90);
}

// The share of the pixels whose green differs by more than that.
double shareDiffering(const Image& a, const Image& b, int levels) {
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    count += std::abs(a.pixels[i].g - b.pixels[i].g) > levels ? 1 : 0;
  }
  return count / static_cast<double>(a.pixels.size());
}

class Shading : public Drawing {
 protected:
  Shading() {
    environment_.clouds.cover = 0;
    environment_.bloom = 0;
    environment_.haze = 0.2;
  }

  Picture picture() const {
    auto scene = std::make_shared<scene::Scene>();
    scene->settings.environment = environment_;
    return {.light = Light::kSun, .quality = quality_, .scene = scene, .time = time_};
  }

  void keepExposure(bool unsmoothed = false) {
    Metering metering = *renderer_->viewState().metering;
    metering.source = Metering::Source::kGiven;
    metering.supersampled = unsmoothed;
    renderer_->viewState().metering = std::make_shared<Metering>(metering);
  }

  // Without an effect and then with it, under one exposure.
  std::pair<Image, Image> offAndOn(const Camera& camera, bool scene::Environment::*effect) {
    environment_.*effect = false;
    renderer_->viewState() = {};
    Image off = draw({camera, kSize}, picture());
    keepExposure();
    environment_.*effect = true;
    return {std::move(off), draw({camera, kSize}, picture())};
  }

  // Going east along the middle row, where the ground has lost half of what it loses at most.
  double metresEastOfShadowsTip(const Camera& camera) {
    const auto [off, on] = offAndOn(camera, &scene::Environment::shadows);
    std::vector<int> lost;
    lost.reserve(kSize.x);
    for (int x = 0; x < kSize.x; ++x) {
      lost.push_back(off.at(x, kSize.y / 2).g - on.at(x, kSize.y / 2).g);
    }
    const int most = std::ranges::max(lost);
    EXPECT_GT(most - lost[0], 8);
    const auto tip = std::ranges::find_if(lost, [&](int one) { return 2 * one > most + lost[0]; });
    const Snapshot& ground = *frame_.snapshot;
    const Ray ray = ground.view().rayThrough({tip - lost.begin(), kSize.y / 2});
    return ground.cast(ray).value().place.lon.degrees * kMetresPerDegree;
  }

  scene::Environment environment_;
  Quality quality_ = Quality::kLow;
  scene::Time time_ = morningWithSunAt(20);
};

TEST_F(Shading, AWallsShadowHasTheLengthThatTrigonometryGives) {
  static constexpr double kHeight = 400;
  use(profile([](double east) { return std::clamp(8 * east + kHeight, 0.0, kHeight); }, 14));
  for (const auto& [quality, degrees] : {std::pair(Quality::kLow, 45.0),
                                         {Quality::kLow, 20},
                                         {Quality::kLow, 7},
                                         {Quality::kMedium, 20}}) {
    quality_ = quality;
    time_ = morningWithSunAt(degrees);
    const double length = kHeight / std::tan(std::asin(toSunAt(time_).x));
    EXPECT_NEAR(metresEastOfShadowsTip(over(-length, 500 + length)), -length, 0.03 * length)
        << degrees;
  }
}

TEST_F(Shading, AMountainFarOutOfViewShadesThePlainAsTheEarthsCurveAllows) {
  constexpr double kPeakEast = 60e3;
  static constexpr double kHeight = 5000;
  use(profile([](double east) { return std::clamp(east - kPeakEast + kHeight, 0.0, kHeight); }, 9));
  time_ = morningWithSunAt(4.5);
  // The ray that grazes the peak. Over a flat Earth its shadow would end 3.6 km further on.
  const Ray ray{kWgs84.toEcef({latLon(0, kPeakEast / kMetresPerDegree), EllipsoidHeight(5100)}),
                -toSunAt(time_)};
  const Ecef tip = ray.at(kWgs84.intersect(ray, EllipsoidHeight(100)).value());
  EXPECT_NEAR(metresEastOfShadowsTip(over(0, 12000)),
              kWgs84.toGeodetic(tip).place.lon.degrees * kMetresPerDegree, 1200);
}

TEST_F(Shading, SlopesThatTheSunGrazesDoNotShadeThemselves) {
  // No slope is steeper than 8.5°, and the Sun stands 1.5° higher.
  const auto ground = profile([](double) { return 0; }, 12);
  ground->height = [](LatLon place) {
    const glm::dvec2 metres = glm::dvec2(place.lon.degrees, place.lat.degrees) * kMetresPerDegree;
    return 200 + 60 * std::sin(metres.x / 400) * std::cos(metres.y / 300);
  };
  use(ground);
  time_ = morningWithSunAt(10);
  for (const Quality quality : {Quality::kLow, Quality::kMedium}) {
    quality_ = quality;
    for (const Camera& camera : {over(0, 6000), cameraAt(0, 0, 300, 200, -10)}) {
      const auto [off, on] = offAndOn(camera, &scene::Environment::shadows);
      EXPECT_FALSE(frame_.snapshot->sides().empty());
      EXPECT_LT(shareDiffering(off, on, 3), 0.001) << camera.pitch.degrees;
    }
  }
}

TEST_F(Shading, AFrameDoesNotDependOnThoseBefore) {
  use(mountains());
  time_ = morningWithSunAt(8);
  const Camera camera = cameraAt(0.1, 0.1, 4000, 20, -20);
  const auto [off, first] = offAndOn(camera, &scene::Environment::shadows);
  EXPECT_GT(shareDiffering(off, first, 8), 0.02);
  EXPECT_EQ(shareDiffering(first, draw({camera, kSize}, picture()), 0), 0);
  draw({cameraAt(0.1, 0.11, 3500, 60, -30), kSize}, picture());
  EXPECT_EQ(shareDiffering(first, draw({camera, kSize}, picture()), 0), 0);
}

TEST_F(Shading, APartMatchesTheWholePicture) {
  use(mountains());
  time_ = morningWithSunAt(8);
  quality_ = Quality::kMedium;
  const Camera camera = cameraAt(0.1, 0.1, 4000, 20, -30);
  draw({camera, kSize}, picture());
  keepExposure(/*unsmoothed=*/true);
  const Image whole = draw({.camera = camera, .size = kSize, .meshErrorPixels = 0}, picture());
  // It reaches beyond the picture's bottom right corner.
  const Image part = draw({.camera = camera,
                           .size = kSize,
                           .meshErrorPixels = 0,
                           .part = PixelRect{{128, 0}, {256, 256}}},
                          picture());
  int differing = 0;
  for (int y = 0; y < kSize.y; ++y) {
    for (int x = 192; x < kSize.x; ++x) {
      differing += std::abs(whole.at(x, y).g - part.at(x - 128, y).g) > 2 ? 1 : 0;
    }
  }
  EXPECT_LE(differing, 5);
}

TEST_F(Shading, OcclusionLeavesLevelGroundAndWhatLiesFarBehindASilhouetteAlone) {
  quality_ = Quality::kMedium;
  time_ = morningWithSunAt(-2);
  // The camera stands on a plateau, and looks over its edge at a plain.
  use(profile([](double east) { return std::clamp(2000 - 4 * east, 0.0, 1000.0); }, 12));
  for (const double pitch : {-2.0, -15.0}) {
    const auto [off, on] =
        offAndOn(cameraAt(0, 0, 1140, 90, pitch), &scene::Environment::occlusion);
    EXPECT_EQ(shareDiffering(off, on, 1), 0) << pitch;
  }
}

TEST_F(Shading, OcclusionDarkensAGorgeByTheSkyThatItsSidesHide) {
  quality_ = Quality::kMedium;
  time_ = morningWithSunAt(-2);
  // A floor 60 m wide between sides of 45°, which hide 1 - cos 45° of its light.
  use(profile([](double east) { return std::clamp(std::abs(east) - 30, 0.0, 1500.0); }, 12));
  const Camera camera = over(0, 8000);
  const auto [off, on] = offAndOn(camera, &scene::Environment::occlusion);
  EXPECT_NEAR(on.at(10, 96).g, off.at(10, 96).g, 1);

  // What exposures do to the same floor gives the scale.
  environment_.occlusion = false;
  const auto floorIn = [](const Image& image) {
    double sum = 0;
    for (int y = 80; y < 112; ++y) sum += image.at(160, y).g;
    return sum / 32;
  };
  const auto dimmedTo = [&](double share) {
    environment_.exposureStops = std::log2(share);
    return floorIn(draw({camera, kSize}, picture()));
  };
  EXPECT_LT(floorIn(on), dimmedTo(0.87));
  EXPECT_GT(floorIn(on), dimmedTo(0.68));
}

class ObjectShadows : public DrawingSite {
 protected:
  ObjectShadows() {
    environment_.clouds.cover = 0;
    environment_.bloom = 0;
    site_.settings.environment = environment_;
    request_.size = {480, 320};
  }

  // Along the ground, the shadow of a point a metre over it.
  glm::dvec3 shadowPerMetre(scene::Seconds sinceEpoch) const {
    const glm::dvec3 toSun =
        toSunAt(site_.settings.epoch + sinceEpoch) * ecefFromLocal(scene::TestStage::kPlace);
    return {-glm::dvec2(toSun) / toSun.z, 0};
  }

  bool isShaded(const Image& image, glm::dvec3 local) const {
    return colourAt(image, local).g < 0.85 * image.at(2, image.height - 2).g;
  }

  scene::Environment environment_;
};

TEST_F(ObjectShadows, APolesShadowRunsFromItsFootToWhereTrigonometrySays) {
  site_.add({.model = site_.keep(assets::boxModel({0.6, 0.6, 10}, {}))});
  // The Sun stands at 67°, 44° and 18°.
  for (const double hours : {0.0, 3.4, 5.9}) {
    const scene::Seconds since(hours * 3600);
    const glm::dvec3 tip = 10.0 * shadowPerMetre(since);
    const glm::dvec3 along = glm::normalize(tip);
    lookAt(tip / 2.0, 8 + 1.5 * glm::length(tip), 0, -89);
    const Image image = drawIn(Light::kSun, since);
    // The far edge of its top casts the tip, 0.3 to 0.42 m beyond its middle's.
    EXPECT_TRUE(isShaded(image, tip * 0.98 + along * 0.2)) << hours;
    EXPECT_FALSE(isShaded(image, tip * 1.02 + along * 0.5)) << hours;
    EXPECT_TRUE(isShaded(image, along * 0.7)) << hours;
    EXPECT_FALSE(isShaded(image, tip / 2.0 + glm::dvec3(along.y, -along.x, 0) * 0.8)) << hours;
  }
}

TEST_F(ObjectShadows, ABoxDoesNotShadeItsOwnLitFaces) {
  site_.add({.heading = Degrees(10),
             .model = site_.keep(assets::boxModel({30, 30, 8}, {.roughness = 1}))});
  // From the Sun's side, its shadow is hidden.
  lookAt({0, 0, 4}, 25, 80, -20);
  const scene::Seconds evening(5.9 * 3600);
  const Image on = drawIn(Light::kSun, evening);
  environment_.shadows = false;
  site_.settings.environment = environment_;
  EXPECT_LT(shareDiffering(on, drawIn(Light::kSun, evening), 3), 0.001);
}

Cascades groundBetween(float low, float high) {
  Cascades ground;
  ground.heights.fill(HeightRange{low, high});
  return ground;
}

std::vector<Cascade> fitted(const Camera& camera, scene::Time time) {
  return CascadeFitter(viewOf(camera, {1280, 720}), kWgs84, toSunAt(time), 1280)
      .forGround(groundBetween(0, 2000));
}

TEST(Cascades, HoldAllThatIsInViewFromAnywhere) {
  std::mt19937 random(5);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  int checked = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const double ground = between(0, 2000);
    Camera camera = cameraAt(between(-90, 90), between(-180, 180),
                             ground + std::exp(between(1, 13)), between(0, 360), between(-90, 0));
    camera.fov = Degrees(std::exp(between(0, 4.7)));
    const View view = viewOf(camera, {1280, 720});
    Cascades receivers = groundBetween(0, 2000);
    std::fill(receivers.heights.begin() + 19, receivers.heights.end(), std::nullopt);
    const std::vector<Cascade> cascades =
        CascadeFitter(view, kWgs84, toSunAt(morningWithSunAt(between(0, 360))), 1280)
            .forGround(receivers);
    for (int i = 0; i < 20; ++i) {
      const Ray ray = view.rayThrough({between(0, 1280), between(0, 720)});
      const auto metres = kWgs84.intersect(ray, EllipsoidHeight(ground));
      if (!metres || *metres > std::exp2(18)) continue;
      const auto cascade = std::ranges::find_if(
          cascades, [&](const Cascade& one) { return one.reach() >= *metres; });
      ASSERT_NE(cascade, cascades.end()) << trial;
      const glm::dvec4 clip = cascade->clipFrom(view.eye) * glm::dvec4(ray.direction * *metres, 1);
      ASSERT_LT(std::max({std::abs(clip.x), std::abs(clip.y), std::abs(2 * clip.z - 1)}), 1)
          << trial;
      ASSERT_LE(std::max(cascade->size.x, cascade->size.y), 1280);
      ++checked;
    }
  }
  EXPECT_GT(checked, 3000);
}

TEST(Cascades, KeepTheirTexelsAsTheCameraMovesAndMostOfTheirMapsAsItTurnsALittle) {
  const scene::Time time = morningWithSunAt(30);
  const std::vector<Cascade> before = fitted(cameraAt(1, 1, 1000, 40, -10), time);
  const std::vector<Cascade> turned = fitted(cameraAt(1, 1, 1000, 40.2, -10), time);
  const std::vector<Cascade> moved = fitted(cameraAt(1.00001, 1, 1003, 130, -15), time);
  ASSERT_EQ(before.size(), turned.size());
  ASSERT_EQ(before.size(), moved.size());
  std::size_t kept = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    kept += before[i] == turned[i] ? 1 : 0;
    EXPECT_EQ(before[i].origin, moved[i].origin);
    EXPECT_EQ(before[i].ecefFromLight, moved[i].ecefFromLight);
    EXPECT_EQ(before[i].texelMetres, moved[i].texelMetres);
  }
  EXPECT_GE(kept + 2, before.size());
}

TEST(Cascades, ChangeOnlyEveryFewSecondsAsTheSunMoves) {
  const Camera camera = cameraAt(1, 1, 1000, 40, -10);
  int changes = 0;
  for (int frame = 0; frame < 240; ++frame) {
    const scene::Time time = morningWithSunAt(30) + scene::Seconds(frame / 24.0);
    changes += fitted(camera, time) != fitted(camera, time + scene::Seconds(1 / 24.0)) ? 1 : 0;
  }
  EXPECT_THAT(changes, testing::AllOf(testing::Ge(1), testing::Le(5)));
}

TEST(Cascades, GiveAGirderThirtyMetresAwaySeveralTexelsAndFarGroundNoMap) {
  const View view = viewOf(cameraAt(0, 0, 10, 0, -10), {1280, 720});
  const std::array girder{BoundingSphere{view.rayThrough({640, 360}).at(30), 3}};
  Cascades receivers = groundBetween(0, 0);
  receivers.include(girder, view.eye, kWgs84);
  const std::vector<Cascade> cascades =
      CascadeFitter(view, kWgs84, toSunAt(morningWithSunAt(50)), shadowMapSide(view, Quality::kLow))
          .forObjects(receivers, girder);
  const auto cascade = std::ranges::find(cascades, 5, &Cascade::number);
  ASSERT_NE(cascade, cascades.end());
  EXPECT_GT(0.3 / cascade->texelMetres.x, 6);
  EXPECT_LE(cascades.back().reach(), 256);
}

}  // namespace
}  // namespace tellurion
