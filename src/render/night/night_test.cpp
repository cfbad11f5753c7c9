#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "astro/earth_sky.h"
#include "geo/tiling.h"
#include "places/kinds.h"
#include "places/place_index.h"
#include "render/night/night_data.h"
#include "render/night/town_map.h"
#include "render/post/metering.h"
#include "render/test_drawing.h"
#include "scene/environment.h"

namespace tellurion {
namespace {

using namespace std::chrono;
using namespace std::chrono_literals;

constexpr glm::ivec2 kSize(160, 160);
const glm::dvec2 kMiddle = glm::dvec2(kSize) / 2.0;

// New Moon was at 12:36 on 29 January 2025.
const scene::Time kDarkNight = sys_days(2025y / 1 / 29) + 23h;
constexpr LatLon kParis = latLon(48.86, 2.35);

double greenOf(Rgba pixel) {
  return std::pow(pixel.g / 255.0, 2);
}

double meanLight(const Image& image) {
  double sum = 0;
  for (const Rgba pixel : image.pixels) sum += greenOf(pixel);
  return sum / static_cast<double>(image.pixels.size());
}

struct Patch {
  double pixels = 0;
  glm::dvec2 centre{0};
};

// The pixels whose green is above `least`.
Patch brighterThan(const Image& image, int least) {
  Patch patch;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y).g <= least) continue;
      ++patch.pixels;
      patch.centre += glm::dvec2(x, y) + 0.5;
    }
  }
  patch.centre /= std::max(patch.pixels, 1.0);
  return patch;
}

Camera standing(LatLon place, double metres, double heading, double pitch, double fov) {
  return {{place, EllipsoidHeight(metres)}, Degrees(heading), Degrees(pitch), {}, Degrees(fov)};
}

// From where the target is 50° high in the south, so that north is up.
Camera facing(const Ecef& target, double fov) {
  const LatLon under = kWgs84.toGeodetic(target).place;
  Camera camera = standing(latLon(under.lat.degrees + 40, under.lon.degrees), 2000, 180, 0, fov);
  const glm::dvec3 towards = glm::normalize(target - kWgs84.toEcef(camera.position));
  camera.pitch = Degrees::fromRadians(std::asin(glm::dot(towards, upAt(camera.position.place))));
  return camera;
}

double pixelsAcross(double degrees, double fov) {
  return kSize.x * std::tan(glm::radians(degrees / 2)) / std::tan(glm::radians(fov / 2));
}

class Night : public Drawing {
 protected:
  Night() {
    environment_.clouds.cover = 0;
    environment_.bloom = 0;
    environment_.shadows = environment_.occlusion = false;
    use(ground_);
  }

  Image at(scene::Time time, const TerrainRequest& request) {
    auto scene = std::make_shared<scene::Scene>();
    scene->settings.environment = environment_;
    return draw(request, {.light = Light::kSun, .credits = false, .scene = scene, .time = time});
  }
  Image at(scene::Time time, const Camera& camera) { return at(time, {camera, kSize}); }

  std::shared_ptr<TestGround> ground_ = std::make_shared<TestGround>();
  scene::Environment environment_;
};

TEST(NightData, StarsRunFromTheBrightestAndHaveTheirColours) {
  const std::vector<Star> stars = readStars();
  ASSERT_GT(stars.size(), 8000);
  EXPECT_TRUE(std::ranges::is_sorted(stars, {}, &Star::magnitude));
  const Star& sirius = stars[0];
  const Star& arcturus = stars[2];
  EXPECT_GT(sirius.colour.b, sirius.colour.r);
  EXPECT_GT(arcturus.colour.r, 1.4 * arcturus.colour.b);
  EXPECT_THAT([] { readNightMap("absent.webp"); },
              testing::Throws<tl::bad_expected_access<Error>>(
                  testing::ResultOf([](const auto& refusal) { return refusal.error().message; },
                                    testing::HasSubstr("absent.webp"))));
}

TEST(TownMap, PutsTownsInTheirPlacesOverTheAntimeridian) {
  const LatLon town = latLon(-16.5, -179.6);
  const LatLon peak = latLon(-17.5, 179.5);
  const SharedGazetteer places = indexedPlaces(
      {{.name = "A", .kind = "town", .position = town, .importance = importanceOfPopulation(50e3)},
       {.name = "B", .kind = "peak", .position = peak, .importance = 0.7}});
  const auto valueAt = [&](LatLon eye, LatLon place) {
    const TownWindow window = townWindowAround(eye);
    const Raster<std::uint8_t> map = drawTowns(*places, window);
    const glm::ivec2 texel = uvInTile(kRootTiles[0], place) * 65536.0;
    return map.at((texel.x - 256 * window.x) & 65535, texel.y - 256 * window.y);
  };
  const LatLon eye = latLon(-17, 179);
  EXPECT_GT(valueAt(eye, town), 100);
  EXPECT_EQ(valueAt(eye, town), valueAt(latLon(-15, -178), town));
  EXPECT_EQ(valueAt(eye, latLon(-16.4, -179.6)), 0);
  EXPECT_EQ(valueAt(eye, peak), 0);
  EXPECT_EQ(townReachMetres(latLon(90, 0)), 0);
}

// Meeus, Astronomical Algorithms, example 12.a: sidereal time at Greenwich was 13h 10m 46.4s at the
// start of 10 April 1987. Precession had Vega at 18h 36m 30.5s, +38° 46.3′ then.
TEST_F(Night, VegaStandsWhereSiderealTimePutsIt) {
  const double longitude = 15 * ((18 + 36 / 60.0 + 30.5 / 3600) - (13 + 10 / 60.0 + 46.4 / 3600));
  const scene::Time time = sys_days(1987y / 4 / 10);
  environment_.exposureStops = 1;
  // It is dawn there, so from above the air. The star is on the meridian, 1° above the axis.
  const Image image = at(time, standing(latLon(68.772, longitude), 400e3, 180, 59, 4));
  const Patch vega = brighterThan(image, 110);
  ASSERT_GT(vega.pixels, 0);
  EXPECT_LT(glm::distance(vega.centre, kMiddle - glm::dvec2(0, pixelsAcross(2, 4) / 2)), 1);
}

TEST_F(Night, DaylightDrownsTheStars) {
  const auto specks = [&](scene::Time time) {
    const Image image = at(time, {standing(kParis, 100, 0, 60, 60), {640, 360}});
    int count = 0;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 2; x < image.width; ++x) count += image.at(x, y).g > image.at(x - 2, y).g + 20;
    }
    return count;
  };
  const int dark = specks(kDarkNight);
  const int moonlit = specks(sys_days(2025y / 2 / 12) + 23h);
  EXPECT_GT(moonlit, 10);
  EXPECT_GT(dark, 2 * moonlit);
  EXPECT_EQ(specks(kDarkNight - 11h), 0);
}

TEST_F(Night, StarsKeepTheirLightAtAnySizeAndAsTheCameraTurns) {
  // The middle fifth of the picture, near the galactic pole and from space.
  const auto light = [&](int side, double heading) {
    at(kDarkNight, {.camera = standing(latLon(25, 75), 400e3, heading, 89, 60),
                    .size = glm::ivec2(side),
                    .part = PixelRect{glm::ivec2(side * 2 / 5), glm::ivec2(side / 5)}});
    const HalfLight drawn = renderer_->readBackLight();
    double sum = 0;
    for (const glm::u16vec4 pixel : drawn.pixels) sum += lightOf(pixel).g;
    return sum / static_cast<double>(drawn.pixels.size());
  };
  const double screen = light(1920, 0);
  EXPECT_GT(screen, 0);
  EXPECT_NEAR(light(1920, 0.2) / screen, 1, 0.03);
  EXPECT_NEAR(light(3840, 0) / screen, 1, 0.05);
}

TEST_F(Night, TheSunHasItsPlaceAndSize) {
  // At the June solstice of 2025, 02:42, it was overhead at 23.44° N, 139.95° E, and 0.5246° wide.
  environment_.exposureStops = -6;
  const Image image =
      at(sys_days(2025y / 6 / 21) + 2h + 42min, standing(latLon(63.44, 139.95), 2000, 180, 50, 2));
  const Patch disc = brighterThan(image, 128);
  EXPECT_LT(glm::distance(disc.centre, kMiddle), pixelsAcross(0.02, 2));
  EXPECT_NEAR(2 * std::sqrt(disc.pixels / std::numbers::pi), pixelsAcross(0.5246, 2), 1.5);
}

TEST_F(Night, TheMoonHidesTheSun) {
  // The annular eclipse of 14 October 2023, at its greatest, had a magnitude of 0.952.
  const scene::Time time = sys_days(2023y / 10 / 14) + 17h + 59min + 29s;
  Camera camera = standing(latLon(11.368, -83.102), 10, 0, 0, 0.7);
  const Ecef eye = kWgs84.toEcef(camera.position);
  const glm::dvec3 ahead = glm::normalize(astro::earthSkyAt(time).sun - eye);
  const glm::dvec3 right = glm::normalize(glm::cross(ahead, eye));
  camera = withPose(camera, eye, {right, glm::cross(right, ahead), ahead});
  environment_.exposureStops = -6;
  const Image image = at(time, camera);
  const double whole = std::numbers::pi * std::pow(pixelsAcross(0.5344, 0.7) / 2, 2);
  EXPECT_LT(image.at(80, 80).g, 128);
  EXPECT_NEAR(brighterThan(image, 128).pixels / whole, 1 - 0.952 * 0.952, 0.025);
}

TEST_F(Night, TheMoonIsLitTowardsTheSun) {
  // From space, where the sky is black at any hour.
  const auto lit = [&](scene::Time time) {
    const Ecef moon = astro::earthSkyAt(time).moon;
    const LatLon under = kWgs84.toGeodetic(moon).place;
    const Camera camera = standing(under, 300e3, 180, 90, 0.8);
    environment_.exposureStops = 2;
    Patch patch = brighterThan(at(time, camera), 100);
    const double metres = glm::distance(moon, kWgs84.toEcef(camera.position));
    patch.pixels /=
        std::numbers::pi * std::pow(pixelsAcross(glm::degrees(2 * 1737.4e3 / metres), 0.8) / 2, 2);
    return patch;
  };
  const Patch full = lit(sys_days(2025y / 2 / 12) + 13h + 53min);
  EXPECT_NEAR(full.pixels, 1, 0.03);
  EXPECT_LT(glm::distance(full.centre, kMiddle), 1);

  // The light fades out towards the terminator, so a little under half is bright.
  const Patch first = lit(sys_days(2025y / 2 / 5) + 8h + 2min);
  const Patch last = lit(sys_days(2025y / 2 / 20) + 17h + 33min);
  for (const Patch& quarter : {first, last}) {
    EXPECT_GT(quarter.pixels, 0.35);
    EXPECT_LT(quarter.pixels, 0.51);
  }
  EXPECT_GT(first.centre.x, kMiddle.x + 15);  // West is on the right.
  EXPECT_LT(last.centre.x, kMiddle.x - 15);
}

TEST_F(Night, TheFullMoonShowsItsFaceTheRightWayUp) {
  // At the solstice the Moon's axis is within a few degrees of north.
  const scene::Time time = sys_days(2023y / 12 / 27) + 33min;
  const Image image = at(time, facing(astro::earthSkyAt(time).moon, 0.6));
  const auto around = [&](int x, int y) {
    int sum = 0;
    for (int i = 0; i < 21 * 21; ++i) sum += image.at(x + i % 21 - 10, y + i / 21 - 10).g;
    return sum / (21 * 21);
  };
  const int procellarum = around(35, 62);
  const int southernHighlands = around(90, 125);
  EXPECT_LT(procellarum, southernHighlands - 30);
  EXPECT_LT(procellarum, around(45, 115));
  EXPECT_LT(around(62, 45), around(62, 120) - 20);  // Imbrium.
  EXPECT_LT(around(38, 85), around(105, 115) - 20);
  EXPECT_LT(southernHighlands, 250);
}

TEST_F(Night, CitiesShineOnlyWhereAndWhenTheyShould) {
  const auto added = [&](scene::Time time, LatLon place) {
    const Camera camera = standing(place, 10e3, 0, -90, 60);
    environment_.cityLights = 0;
    const double without = meanLight(at(time, camera));
    environment_.cityLights = 1;
    return meanLight(at(time, camera)) - without;
  };
  EXPECT_GT(added(kDarkNight, kParis), 0.02);
  EXPECT_NEAR(added(kDarkNight, latLon(23, 12)), 0, 1e-4);
  EXPECT_EQ(added(kDarkNight - 11h, kParis), 0);
}

TEST_F(Night, CitiesAreMadeOfPointsAndShunSlopes) {
  const Camera camera = standing(kParis, 2500, 0, -90, 30);
  const double share = brighterThan(at(kDarkNight, camera), 128).pixels / (kSize.x * kSize.y);
  EXPECT_GT(share, 0.005);
  EXPECT_LT(share, 0.2);

  auto hillside = std::make_shared<TestGround>();
  hillside->heightsZoom = 12;
  hillside->height = [](LatLon place) {
    return std::clamp(500 + 55e3 * (place.lat.degrees - kParis.lat.degrees), 10.0, 1000.0);
  };
  use(hillside);
  EXPECT_EQ(brighterThan(at(kDarkNight, camera), 128).pixels, 0);
}

TEST_F(Night, APartMatchesTheWhole) {
  TerrainRequest request{standing(kParis, 3000, 180, 0, 70), {320, 256}};
  // The light as drawn, since a part that is drawn alone meters its own exposure.
  EXPECT_GT(brighterThan(at(kDarkNight, request), 128).pixels, 20);
  const HalfLight whole = renderer_->readBackLight();
  request.part = PixelRect{{64, 0}, {256, 256}};
  at(kDarkNight, request);
  const HalfLight part = renderer_->readBackLight();
  int differing = 0;
  for (int y = 0; y < part.height; ++y) {
    for (int x = 64; x < part.width; ++x) {
      const float inPart = std::sqrt(lightOf(part.at(x, y)).g);
      differing += std::abs(inPart - std::sqrt(lightOf(whole.at(x + 64, y)).g)) > 6 / 255.0F;
    }
  }
  EXPECT_LT(differing, 20);
}

}  // namespace
}  // namespace tellurion
