#include <gmock/gmock.h>

#include "analysis/radio/diffraction.h"
#include "analysis/radio/hilltops.h"
#include "analysis/radio/level_tally.h"
#include "analysis/radio/radio_path.h"
#include "analysis/radio/radio_units.h"
#include "analysis/sight_line.h"
#include "analysis/site_tally.h"
#include "analysis/test_grounds.h"

namespace tellurion {
namespace {

using enum MadeUpGround::Kind;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr LatLon kMiddle = latLon(47.3, 11.4);

TEST(RadioUnits, AreThoseOfDataSheets) {
  EXPECT_EQ(parseMegahertz("145.5"), 145.5);
  EXPECT_EQ(parseMegahertz("2.4 GHz"), 2400);
  EXPECT_EQ(parseMegahertz("145500kHz"), 145.5);
  EXPECT_NEAR(*parsePowerDbm("5W"), 36.99, 0.005);
  EXPECT_NEAR(*parsePowerDbm("100 mW"), 20, 1e-9);
  EXPECT_NEAR(*parsePowerDbm("1kW"), 60, 1e-9);
  EXPECT_EQ(parsePowerDbm("-10dBW"), 20);
  EXPECT_EQ(parsePowerDbm("+14dBm"), 14);
  EXPECT_NEAR(*parseSensitivityDbm("0.25µV"), -119.03, 0.005);
  EXPECT_NEAR(*parseGainDbi("3dBd"), 5.15, 1e-9);
  EXPECT_EQ(parseDecibels("3 dB"), 3);
  for (const char* text : {"5", "0W", "-1W", "W", "5 volts", "nanW"})
    EXPECT_THAT(parsePowerDbm(text).error().message, HasSubstr("5W")) << text;
}

TEST(Radio, PresetsAreSoundAndNonsenseIsRefused) {
  for (const RadioPreset& preset : radioPresets())
    EXPECT_TRUE(checkRadio(preset.radio)) << preset.name;
  EXPECT_EQ(radioPreset("Wi-Fi")->megahertz, 2437);
  EXPECT_EQ(radioPreset("70 cm")->megahertz, 435);
  EXPECT_THAT(radioPreset("cb").error().message, HasSubstr("2m, 70cm"));
  EXPECT_THAT(checkRadio({2.4, 20, 0, 0, 0, -90}).error().message, HasSubstr("2.4GHz"));
  EXPECT_THAT(checkRadio({145, 20, 0, 0, 0, 118}).error().message, HasSubstr("sign"));
  EXPECT_THAT(checkRadio({145, 20, 0, 0, -3, -118}).error().message, HasSubstr("gain"));
}

// The expected values of these tests are from the validation examples of ITU-R P.1812, in its
// reference implementation by OFCOM (github.com/eeveetza/Py1812, tests/validation_results).
struct ItuPoint {
  double km, ground, clutter;
};
const std::vector<ItuPoint> kFromKippure{
    {0, 754.4, 10},   {0.2, 754.4, 10}, {0.4, 729.9, 10}, {0.6, 685.3, 10}, {0.8, 634.3, 10},
    {1, 610.3, 10},   {1.2, 601, 10},   {1.4, 591.7, 10}, {1.6, 530.4, 10}, {1.8, 455.9, 10},
    {2, 385.1, 10},   {2.5, 373.4, 10}, {3, 358.5, 0},    {3.5, 309, 0},    {4, 316.6, 15},
    {4.5, 335.3, 10}, {5, 408.1, 10},   {5.5, 532.7, 10}, {6, 556.3, 10},   {6.5, 556.3, 10},
    {7, 488.2, 10},   {7.5, 367.7, 10}, {8, 304.8, 0},    {8.5, 292.6, 0},  {9, 238.3, 0},
    {9.5, 265.1, 0},  {10, 250.3, 0}};

TEST(Diffraction, MatchesTheItuExamplesOverTerrain) {
  const Diffraction diffraction({.megahertz = 95.3, .polarisation = Polarisation::kHorizontal});
  const auto check = [&](std::span<const ItuPoint> points, double loss, glm::dvec2 smoothHeights) {
    PathShape bare(points.back().km * 1e3, {754.4, 814.4},
                   {points.back().ground, points.back().ground + 7}, 8930776.786, 0);
    PathShape cluttered = bare;
    for (std::size_t i = 1; i < points.size(); ++i) {
      bare.add(points[i].km * 1e3, points[i].ground);
      bare.sums.add(points[i - 1].km * 1e3, points[i - 1].ground, points[i].km * 1e3,
                    points[i].ground);
      cluttered.add(points[i].km * 1e3, points[i].ground + points[i].clutter);
    }
    const SmoothPath smooth = smoothPathOf(bare);
    EXPECT_NEAR(smooth.transmitter, smoothHeights[0], 1e-4);
    EXPECT_NEAR(smooth.receiver, smoothHeights[1], 1e-4);
    EXPECT_NEAR(diffraction.bullingtonLoss(cluttered.real, bare.metres) +
                    diffraction.smoothEarthLoss(smooth),
                loss, 0.001);
  };
  check(kFromKippure, 28.49553647, {276.74987, 50.38713});
  check(std::span(kFromKippure).first(6), 15.34252882, {60, 7});
}

TEST(Diffraction, MatchesTheItuExamplesOverASphere) {
  using enum Polarisation;
  constexpr double kRadius = 3 * 6371e3;
  const auto check = [](double megahertz, Polarisation polarisation, SmoothPath path,
                        double spherical, double bullington) {
    const auto losses =
        Diffraction({.megahertz = megahertz, .polarisation = polarisation}).lossesOver(path);
    EXPECT_NEAR(losses.spherical, spherical, 0.001);
    EXPECT_NEAR(losses.bullington, bullington, 0.001);
  };
  check(98.2, kHorizontal, {96.2e3, kRadius, 200, 200}, 1.070248895, 1.019665977);
  check(95.3, kVertical, {235.1e3, kRadius, 734.4522796, 154.8142878, 0.9096129307}, 14.04702621,
        13.84863239);
  check(98.2, kHorizontal, {96.2e3, kRadius, 44.46182993, 19.07975011}, 37.42847713, 16.1773341);
  check(3000, kVertical, {96.2e3, kRadius, 44.46182993, 19.07975011}, 36.35501536, 24.71004691);
}

TEST(Diffraction, AKnifeEdgeFollowsTheFresnelIntegrals) {
  EXPECT_NEAR(knifeEdgeLoss(0), 6.02, 0.02);
  EXPECT_NEAR(knifeEdgeLoss(1), 13.86, 0.1);
  EXPECT_NEAR(knifeEdgeLoss(10), 32.95, 0.15);
  EXPECT_EQ(knifeEdgeLoss(-0.8), 0);
}

TEST(Diffraction, TheQuickTestPassesOnlyPathsThatLoseNothing) {
  std::mt19937 random(3);
  const auto between = [&](double low, double high) {
    return low * std::pow(high / low, std::uniform_real_distribution<double>()(random));
  };
  int passed = 0;
  for (int i = 0; i < 5000; ++i) {
    const Diffraction diffraction({.megahertz = between(30, 50e3)});
    const SmoothPath path{between(10, 500e3), 8.5e6, between(0.01, 1e4), between(0.01, 1e4),
                          (i % 3) / 2.0};
    const auto [spherical, bullington] = diffraction.lossesOver(path);
    ASSERT_TRUE(std::isfinite(spherical + bullington)) << i;
    if (!diffraction.surelyClears(path)) continue;
    ++passed;
    EXPECT_EQ(spherical, 0) << i;
  }
  EXPECT_GT(passed, 1000);
}

// Straight between points 10 m apart.
Profile profileOf(double metres, const std::function<double(double)>& height) {
  Profile profile{kMiddle, kMiddle, metres, Degrees(0)};
  for (int step = 0; step < metres / 10; ++step) {
    const double start = 10.0 * step;
    profile.stretches.push_back(
        {start,
         start + 10,
         {height(start) + 0 * height(start + 10), height(start + 10) - height(start), 0}});
  }
  return profile;
}

PathLoss lossOver(const Profile& profile, double from, double to, const Radio& radio) {
  return radioPathAlong(profile, MslHeight(from), MslHeight(to), radio, kRadioRefraction).loss;
}

TEST(RadioPath, HighAboveTheGroundLosesAsInFreeSpace) {
  const RadioPath path = radioPathAlong(profileOf(10e3, [](double) { return 100; }), MslHeight(600),
                                        MslHeight(600), {2400}, kRadioRefraction);
  EXPECT_NEAR(path.loss.total(), 32.448 + 20 * std::log10(2400 * 10), 0.001);
  // The textbook's radius is 8.656 √(km / GHz), and the bulge 1.47 m.
  EXPECT_NEAR(path.tightest->fresnelMetres, 8.656 * std::sqrt(10 / 2.4), 0.01);
  EXPECT_NEAR(path.tightest->clearanceMetres(), 500 - 1.47, 0.01);
}

TEST(RadioPath, AGrazedRidgeLosesSixDecibelsAndBullingtonsCorrection) {
  const double bulge = 5e3 * 5e3 / 2 / radiusOfCurvature(kMiddle.lat, Degrees(0)) * 0.75;
  const PathLoss loss =
      lossOver(profileOf(10e3, [&](double along) { return along == 5e3 ? 1000 - bulge : 100; }),
               1000, 1000, {435});
  EXPECT_NEAR(loss.terrain, 6.03 + (1 - std::exp(-6.03 / 6)) * 10.2, 0.01);
  EXPECT_EQ(loss.smoothEarth, 0);
}

TEST(RadioPath, OverAPlainTheLevelFallsAsTwoRaysMakeIt) {
  // With the ground's reflection, the loss is 20 log(d² / (h1 h2)) at any frequency.
  const PathLoss loss = lossOver(profileOf(3e3, [](double) { return 10; }), 20, 13,
                                 {.megahertz = 435, .polarisation = Polarisation::kHorizontal});
  EXPECT_NEAR(loss.total(), 20 * std::log10(3e3 * 3e3 / 30), 2);
  EXPECT_GT(loss.smoothEarth, 1);
}

TEST(RadioPath, ClutterStandsOnLandButNotAtTheAntennas) {
  const Radio wooded{.megahertz = 435, .clutterMetres = 15};
  const auto land = [](double) { return 10; };
  EXPECT_GT(lossOver(profileOf(3e3, land), 40, 12, wooded).clutter, 10);
  EXPECT_EQ(lossOver(profileOf(90, land), 12, 12, wooded).clutter, 0);
  EXPECT_EQ(lossOver(profileOf(3e3, [](double) { return 0; }), 30, 2, wooded).clutter, 0);
}

TEST(RadioPath, AcrossAVoidIsUnknownAndLosesAtLeastSoMuch) {
  const auto ridge = [](double along) { return 300 - std::abs(along - 2e3) / 10; };
  const auto holed = [&](double along) {
    return along > 3e3 && along < 3.1e3 ? std::nan("") : ridge(along);
  };
  const RadioPath path = radioPathAlong(profileOf(4e3, holed), MslHeight(110), MslHeight(110),
                                        {145}, kRadioRefraction);
  EXPECT_FALSE(path.known);
  EXPECT_GT(path.loss.terrain, 20);
  EXPECT_LE(path.loss.total(), lossOver(profileOf(4e3, ridge), 110, 110, {145}).total());
}

struct Agreement {
  std::vector<double> differences;  // In rising order.
  int unknown = 0;
};

// Every so many cells of a signal map, against their own paths.
Agreement compare(const MadeUpGround& ground, glm::dvec2 siteCell, double mast,
                  const Radio& radio) {
  const LatLon site = ground.placeOf(siteCell);
  const PlacedField field = *placeField(ground, {site, 100 * ground.cellMetres()});
  const double height = ground.heightAt(siteCell);
  const Raster<float> levels =
      *computeSignal(*Relief::read(ground, field.window, 1, {}), field,
                     {.transmitter = {height, height + mast}, .radio = radio, .threads = 2});
  Agreement agreement;
  for (int i = 0; i < std::ssize(levels.pixels); i += 17) {
    if (std::isnan(levels.pixels[i])) continue;
    const glm::dvec2 cell =
        glm::dvec2(field.window.x + i % levels.width, field.window.y + i / levels.width) + 0.5;
    const Profile profile = *profileBetween(ground, site, ground.placeOf(cell));
    const RadioPath path =
        radioPathAlong(profile, MslHeight(height + mast),
                       MslHeight(profile.heightAt(profile.metres) + 2), radio, kRadioRefraction);
    EXPECT_EQ(levels.pixels[i] != kUnknownLevel, path.known) << cell.x << "," << cell.y;
    agreement.unknown += path.known ? 0 : 1;
    if (path.known)
      agreement.differences.push_back(
          std::abs(radio.losslessDbm() - path.loss.total() - levels.pixels[i]));
  }
  std::ranges::sort(agreement.differences);
  return agreement;
}

TEST(SignalMap, AgreesWithEachCellsOwnPath) {
  unsigned seed = 0;
  for (const MadeUpGround::Kind kind : {kDegrees, kProjected}) {
    for (const double relief : {3.0, 200.0}) {
      for (const Radio& radio : {Radio{.megahertz = 145}, Radio{.megahertz = 2437},
                                 Radio{.megahertz = 868, .clutterMetres = 10}}) {
        const MadeUpGround ground(kind, kMiddle, 320, 30, hills(relief, relief / 100, ++seed));
        const auto [differences, unknown] =
            compare(ground, {160.3, 155.9}, seed % 2 == 0 ? 2 : 20, radio);
        ASSERT_GT(differences.size(), 1500);
        EXPECT_EQ(unknown, 0);
        EXPECT_LT(differences[differences.size() / 2], 0.05) << seed;
        EXPECT_LT(differences[differences.size() * 99 / 100], 1) << seed;
      }
    }
  }
}

TEST(SignalMap, IsUnknownExactlyBehindVoids) {
  MadeUpGround ground(kProjected, kMiddle, 240, 30, hills(100, 1));
  for (const glm::ivec2 cell : {glm::ivec2(130, 124), {60, 70}, {61, 70}, {118, 160}})
    ground.heights.at(cell.x, cell.y) = std::nanf("");
  const auto [differences, unknown] = compare(ground, {120.2, 120.7}, 10, {435});
  EXPECT_GT(unknown, 50);
  EXPECT_LT(differences[differences.size() * 99 / 100], 1);
}

TEST(LevelTally, KeepsTheBestSiteAndDoubtsOnlyWhatIsNotCovered) {
  const auto row = [](std::vector<float> levels) {
    Raster<float> raster(5, 1);
    raster.pixels = std::move(levels);
    return raster;
  };
  const Window window{3, 7, 5, 1};
  LevelTally second(window);
  second.add(2, window, row({-80, -90, kUnknownLevel, kUnknownLevel, NAN}));
  LevelTally tally(window);
  tally.add(second);
  tally.add(1, window, row({-80, -95, -99, -120, -120}));
  tally.settle(-100);
  EXPECT_THAT(tally.levels.pixels, ElementsAre(-80, -90, -99, testing::IsNan(), -120));
  EXPECT_THAT(tally.sites.pixels, ElementsAre(1, 2, 1, kNoSite, 0));
}

TEST(Hilltops, AreTheSummitsFarthestFromHigherGround) {
  const MadeUpGround ground(kProjected, kMiddle, 300, 30, [](int x, int y) {
    const auto cone = [&](int east, int south, double top) {
      return top - 10 * std::hypot(x - east, y - south);
    };
    return static_cast<float>(std::max(
        {0.0, cone(50, 50, 900), cone(75, 50, 850), cone(220, 240, 400), cone(280, 20, 990)}));
  });
  const CellSet area =
      CellSet::where(ground.extent(), [](int x, int y) { return x < 150 || y > 150; });
  EXPECT_THAT(
      *findHilltops(ground, ground.extent(), area, 9),
      ElementsAre(glm::dvec2(50.5, 50.5), glm::dvec2(220.5, 240.5), glm::dvec2(75.5, 50.5)));
}

}  // namespace
}  // namespace tellurion
