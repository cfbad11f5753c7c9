#include <map>

#include "render/clouds/cloud_layer.h"
#include "render/post/metering.h"
#include "render/sun/daylight.h"
#include "render/test_drawing.h"

namespace tellurion {
namespace {

using namespace std::chrono;
using namespace std::chrono_literals;

// The Sun is then within a degree of the zenith at 23° N, 0° E.
const scene::Time kNoon = sys_days(2025y / 6 / 21) + 12h;
constexpr glm::ivec2 kSize(96, 96);

template <class Function>
double meanOf(const Image& image, const Function& function) {
  double sum = 0;
  for (std::size_t i = 0; i < image.pixels.size(); ++i) sum += function(image.pixels[i], i);
  return sum / static_cast<double>(image.pixels.size());
}

// Whether grey hides more than half of the magenta behind.
bool isCloud(Rgba pixel) {
  return pixel.r - pixel.g < 128;
}

double cloudShare(const Image& image) {
  return meanOf(image, [](Rgba pixel, std::size_t) { return isCloud(pixel); });
}

double agreement(const Image& a, const Image& b) {
  return meanOf(a,
                [&](Rgba pixel, std::size_t i) { return isCloud(pixel) == isCloud(b.pixels[i]); });
}

Camera lookingUp(double lat, double lon, double metres = 100, double fov = 20) {
  return {{latLon(lat, lon), EllipsoidHeight(metres)}, {}, Degrees(90), {}, Degrees(fov)};
}

class Clouds : public Drawing {
 protected:
  Clouds() {
    auto ground = std::make_shared<TestGround>();
    ground->colour = [](LatLon) { return Rgba{150, 150, 150, 255}; };
    use(ground);
    environment_.shadows = environment_.occlusion = false;
    environment_.bloom = 0;
    clouds_.cover = 0.5;
  }

  Picture picture() const {
    auto scene = std::make_shared<scene::Scene>();
    scene->settings.epoch = kNoon;
    scene->settings.environment = environment_;
    return {.light = Light::kSun,
            .quality = quality_,
            .background = background_,
            .credits = false,
            .scene = scene,
            .time = time_};
  }

  Image seenBy(const Camera& camera) { return draw({camera, kSize}, picture()); }

  // So high and thin that a narrow view from below sees many, and none from the side.
  void useHighClouds() {
    clouds_ = {
        .cover = 0.5, .baseMetres = 20e3, .thicknessMetres = 150, .sizeMetres = 1000, .density = 8};
    background_ = kMagenta;
  }

  scene::Environment environment_;
  scene::Clouds& clouds_ = environment_.clouds;
  Quality quality_ = Quality::kLow;
  std::optional<Rgba> background_;
  scene::Time time_ = kNoon;
};

TEST(CloudLayer, ThresholdsAreTheNormalQuantiles) {
  EXPECT_NEAR(thresholdFor(0.5), 0, 1e-6);
  EXPECT_NEAR(thresholdFor(0.025), 1.959964, 1e-5);
  EXPECT_NEAR(thresholdFor(0.9), -1.281552, 1e-5);
}

TEST(CloudLayer, ErasFadeIntoEachOtherWithoutAJump) {
  const auto weightOf = [](std::int64_t number, double seconds) {
    double weight = 0;
    for (const CloudEra& era : erasAt(scene::Seconds(seconds))) {
      if (era.number == number) weight = era.weight;
    }
    return weight;
  };
  for (int seconds = -20'000; seconds < 20'000; seconds += 5) {
    double squares = 0;
    for (std::int64_t number = -4; number < 3; ++number) {
      squares += std::pow(weightOf(number, seconds), 2);
      ASSERT_NEAR(weightOf(number, seconds), weightOf(number, seconds + 5), 0.012) << seconds;
    }
    ASSERT_NEAR(squares, 1, 1e-9) << seconds;
  }
}

TEST(CloudLayer, TheEyeAdaptsInPartAndOnlyBelowThem) {
  const scene::Environment overcast{.clouds = {.cover = 1}};
  const auto gainAt = [&](double metres) {
    const Ecef eye = kWgs84.toEcef({latLon(23, 0), EllipsoidHeight(metres)});
    return daylightAt(eye, {}, kNoon, overcast).exposure / daylightAt(eye, {}, kNoon, {}).exposure;
  };
  EXPECT_GT(gainAt(100), 1.5);
  EXPECT_LT(gainAt(100), 1 / opticsOf(overcast.clouds).passed);
  EXPECT_EQ(gainAt(9000), 1);
}

TEST_F(Clouds, CoverTheShareOfTheSkyThatIsAskedForAnywhere) {
  useHighClouds();
  std::map<std::pair<Quality, double>, double> shares;
  for (const auto& [lat, lon] : {std::pair(23, 0), {90, 0}, {75, 180}}) {
    const TerrainFrame frame = complete({lookingUp(lat, lon, 100, 60), kSize}, picture());
    for (const Quality quality : {Quality::kLow, Quality::kHigh}) {
      for (const double cover : {0.15, 0.5, 0.8}) {
        quality_ = quality;
        clouds_.cover = cover;
        // These pixels are large enough to be covered in part.
        const auto hidden = [](Rgba pixel, std::size_t) {
          return 1 - std::max(pixel.r - pixel.g, 0) / 255.0;
        };
        shares[{quality, cover}] += meanOf(draw(frame, picture()), hidden) / 3;
      }
      clouds_.cover = 1;
      EXPECT_EQ(cloudShare(draw(frame, picture())), 1);
    }
  }
  for (const auto& [asked, share] : shares) {
    const auto [quality, cover] = asked;
    EXPECT_NEAR(share, cover, 0.07) << static_cast<int>(quality);
  }
}

TEST_F(Clouds, TheVolumeIsWhereTheShellIs) {
  useHighClouds();
  const Image shell = seenBy(lookingUp(23, 0));
  quality_ = Quality::kHigh;
  EXPECT_GT(agreement(shell, seenBy(lookingUp(23, 0))), 0.85);
  ++clouds_.seed;
  EXPECT_LT(agreement(shell, seenBy(lookingUp(23, 0))), 0.7);
}

TEST_F(Clouds, DriftWithTheWind) {
  useHighClouds();
  environment_.wind = {20, Degrees(225)};
  const Image before = seenBy(lookingUp(60, 0));
  time_ += 35s;
  // 495 m north and east, where a degree is 111.4 and 55.8 km long.
  EXPECT_GT(agreement(before, seenBy(lookingUp(60 + 495 / 111.4e3, 495 / 55.8e3))), 0.95);
  EXPECT_LT(agreement(before, seenBy(lookingUp(60, 0))), 0.7);
}

TEST_F(Clouds, ChangeSlowlyInACalm) {
  useHighClouds();
  environment_.wind.metresPerSecond = 0;
  const Image before = seenBy(lookingUp(23, 0));
  time_ += 10s;
  EXPECT_GT(agreement(before, seenBy(lookingUp(23, 0))), 0.98);
  time_ += 30min;
  EXPECT_LT(agreement(before, seenBy(lookingUp(23, 0))), 0.8);
}

TEST_F(Clouds, ShadeTheGroundBelowThemUnderAnOverheadSun) {
  useHighClouds();
  const Image sky = seenBy(lookingUp(23.44, 0.46));
  Camera underThem = lookingUp(23.44, 0.46, 19'900);
  underThem.pitch = Degrees(-90);
  const Image ground = seenBy(underThem);
  const double mean = meanOf(ground, [](Rgba pixel, std::size_t) { return pixel.r; });
  const double matching = meanOf(ground, [&](Rgba pixel, std::size_t index) {
    const int i = static_cast<int>(index);
    return (pixel.r < mean) == isCloud(sky.at(i % kSize.x, kSize.y - 1 - i / kSize.x));
  });
  EXPECT_GT(matching, 0.85);
}

TEST_F(Clouds, AnOvercastIsGreyAndHidesTheSun) {
  clouds_.cover = 1;
  for (const Camera& camera : {lookingUp(23, 0), cameraAt(23, 0, 500, 0, 0)}) {
    for (const Rgba pixel : seenBy(camera).pixels) {
      ASSERT_NEAR(pixel.r, pixel.b, 25);
      ASSERT_LT(pixel.g, 235);
    }
  }
}

TEST_F(Clouds, TheCameraFliesIntoTheVolumeAndTheShellFadesBeforeIt) {
  clouds_.cover = 1;
  background_ = kMagenta;
  const Camera inside = lookingUp(23, 0, clouds_.baseMetres + 0.15 * clouds_.thicknessMetres);
  EXPECT_EQ(cloudShare(seenBy(inside)), 0);
  quality_ = Quality::kHigh;
  EXPECT_EQ(cloudShare(seenBy(inside)), 1);
}

TEST_F(Clouds, PartsOfAPictureMatch) {
  use(mountains(6));
  clouds_.baseMetres = 1500;
  renderer_->viewState().metering =
      std::make_shared<Metering>(Metering{.source = Metering::Source::kGiven});
  for (const Quality quality : {Quality::kLow, Quality::kHigh}) {
    quality_ = quality;
    // A picture this large has a ray for each 2 × 2 pixels.
    TerrainRequest request{cameraAt(23, 0, 3600, 30, -10), {1601, 901}};
    request.part = PixelRect{{704, 384}, {192, 192}};
    const Image whole = draw(request, picture());
    request.part = PixelRect{{768, 448}, {97, 97}};
    const Image part = draw(request, picture());
    int worst = 0;
    for (int y = 8; y < part.height - 8; ++y) {
      for (int x = 8; x < part.width - 8; ++x) {
        worst = std::max(worst, std::abs(part.at(x, y).g - whole.at(x + 64, y + 64).g));
      }
    }
    EXPECT_LE(worst, 3) << static_cast<int>(quality);
  }
}

}  // namespace
}  // namespace tellurion
