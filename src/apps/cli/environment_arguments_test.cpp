#include <gmock/gmock.h>

#include <fstream>

#include "apps/cli/view_arguments.h"
#include "scene/environment.h"
#include "scene/motion.h"
#include "testing/support.h"

namespace tellurion {
namespace {

using scene::Seconds;
using testing::HasSubstr;

Result<Picture> pictureOf(std::vector<std::string> arguments) {
  const auto view = std::get<ViewArguments>(parseViewArguments(std::move(arguments)));
  return openView(view).map([](const OpenedView& opened) { return opened.picture; });
}

scene::Environment environmentOf(const Picture& picture) {
  return environmentAt(picture.scene->settings, picture.time);
}

TEST(EnvironmentArguments, ImplyTheSunAndOutrankThePreset) {
  const Picture picture = valueOf(
      pictureOf({"--look-at", "30,88", "--clouds", "40%", "--weather", "storm", "--wind", "36km/h",
                 "--waves", "10ft", "--no-shadows", "--set", "fog.colour=#102030"}));
  const scene::Environment environment = environmentOf(picture);
  EXPECT_EQ(picture.light, Light::kSun);
  EXPECT_DOUBLE_EQ(environment.clouds.cover, 0.4);
  EXPECT_DOUBLE_EQ(environment.wind.metresPerSecond, 10);
  EXPECT_THAT(environment.sea.waveMetres, testing::Optional(testing::DoubleEq(3.048)));
  EXPECT_EQ(environment.fog.colour, (Rgba{16, 32, 48, 255}));
  EXPECT_TRUE(environment.rain > 0 && !environment.shadows);
  EXPECT_GT(environment.clouds.baseMetres, 5000) << "over Tibet";
  EXPECT_THAT(pictureOf({"--rain", "1", "--light", "flat"}).error().message, HasSubstr("--rain"));
}

TEST(EnvironmentArguments, OutrankTheScene) {
  const TemporaryFolder folder;
  const std::string file = folder / "a.tellurion";
  std::ofstream(file)
      << R"({"tellurion_scene": 1, "settings": {"light": "sun", "exaggeration": 2, "epoch": "2025-01-01",
    "animation": [{"property": "rain", "keys": [[0, 0], [100, 1]]}]}})";
  const Picture later = valueOf(pictureOf({file, "--time", "+25s"}));
  EXPECT_EQ(std::tuple(later.light, later.exaggeration, environmentOf(later).rain),
            std::tuple(Light::kSun, 2, 0.25));
  EXPECT_EQ(environmentOf(later).skyShift, Seconds(0));
  const Picture plain = valueOf(pictureOf({file, "--light", "hillshade", "--exaggeration", "1"}));
  EXPECT_EQ(std::tuple(plain.light, plain.exaggeration), std::tuple(Light::kHillshade, 1));
  EXPECT_EQ(environmentOf(valueOf(pictureOf({file, "--rain", "0.7"}))).rain, 0.7);
}

// On the equator at an equinox the Sun sinks 15 degrees an hour, and the equation of time puts noon
// 7.4 minutes late.
TEST(TimeWords, FollowTheSunAtThePlace) {
  const auto minutesAt = [](const char* place, const char* time) {
    const Picture picture =
        valueOf(pictureOf({"--look-at", place, "--pitch", "-90", "--time", time}));
    return (picture.time - *scene::timeIn("2025-03-20")).count() / 60;
  };
  EXPECT_NEAR(minutesAt("0,0", "2025-03-20Tnoon"), 727.4, 0.3);
  EXPECT_NEAR(minutesAt("0,0", "2025-03-20Tsunset"), 727.4 + 360 + 50.0 / 15, 0.3);
  EXPECT_NEAR(minutesAt("0,150", "2025-03-20 dawn+10min"), 727.4 - 600 - 360 - 24 + 10, 0.4);
  EXPECT_THAT(pictureOf({"--look-at", "80,0", "--time", "2025-06-21Tsunset"}).error().message,
              HasSubstr("no sunset"));
  EXPECT_TRUE(pictureOf({"--look-at", "80,0", "--time", "sunset"}));
}

TEST(Sunlight, OpensInDaylightAndLeavesTracksWhereTheyAre) {
  const auto elevation = [](const Picture& picture, LatLon place) {
    return astro::sunElevation(place, picture.time + environmentOf(picture).skyShift).degrees;
  };
  for (const LatLon place : {latLon(47, 11), latLon(-17, 180), latLon(-89, 0), latLon(85, -100)}) {
    const std::string text = fmt::format("{},{}", place.lat.degrees, place.lon.degrees);
    EXPECT_GT(elevation(valueOf(pictureOf({"--look-at", text, "--light", "sun"})), place), 10)
        << text;
  }
  const TemporaryFolder folder;
  const std::string file = folder / "a.tellurion";
  std::ofstream(file) << R"({"tellurion_scene": 1, "layers": [{"items": [{"track": {"segments":
    [[["2025-06-01T22:00Z", [47, 11]], ["2025-06-01T23:00Z", [47.1, 11]]]]}}]}]})";
  const Picture tracked = valueOf(pictureOf({file, "--light", "sun"}));
  EXPECT_EQ(tracked.time, scene::timeIn("2025-06-01T23:00Z"));
  EXPECT_GT(elevation(tracked, latLon(47, 11)), 20);
}

}  // namespace
}  // namespace tellurion
