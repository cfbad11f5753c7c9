#include <gmock/gmock.h>
#include <glm/trigonometric.hpp>

#include "render/space/body_labels.h"
#include "render/space/disc_overlap.h"
#include "render/space/guides.h"
#include "render/space/test_views.h"
#include "render/sun/daylight.h"
#include "scene/scene_file.h"
#include "testing/support.h"

namespace tellurion {
namespace {

using namespace space_views;

std::shared_ptr<const SpaceView> spaceOf(std::string_view home, const Ecef& eye, scene::Time time) {
  return std::make_shared<SpaceView>(valueOf(astro::SolarSystem::builtIn()), home, eye, time);
}

TEST(SpaceSettings, AreKeptInASceneFile) {
  scene::Scene scene;
  scene.settings.space = scene::Space{.labels = false, .eclipticGrid = true};
  const std::string text = scene::sceneText(scene, ".");
  EXPECT_THAT(text, testing::HasSubstr("ecliptic_grid"));
  EXPECT_TRUE(valueOf(scene::parseScene(text, "a.tellurion")).settings.space ==
              scene.settings.space);
}

TEST(DiscOverlap, MatchesACountOfPoints) {
  constexpr int kSide = 400;
  for (const double other : {0.3, 0.95, 1.0, 1.06, 3.0, 900.0}) {
    for (const double gap : {-1.2, -0.8, -0.3, 0.0, 0.4, 0.9, 1.1}) {
      const double apart = std::abs(other + gap);
      int disc = 0, showing = 0;
      for (int i = 0; i < kSide * kSide; ++i) {
        const glm::dvec2 point = (glm::dvec2(i % kSide, i / kSide) + 0.5) * (2.0 / kSide) - 1.0;
        if (glm::length(point) > 1) continue;
        ++disc;
        showing += glm::distance(point, {apart, 0}) > other;
      }
      EXPECT_NEAR(glsl::discShowing(1e-3F, static_cast<float>(1e-3 * other),
                                    static_cast<float>(1e-3 * apart)),
                  1.0 * showing / disc, 0.002)
          << other << " " << gap;
    }
  }
}

TEST(Eclipses, TheMoonsUmbraOf2024HasItsPlaceAndLength) {
  const auto showing = [](LatLon place, double seconds) {
    const Ecef eye = kWgs84.toEcef({place});
    const Daylight light = daylightAt(eye, {}, kGreatEclipse + scene::Seconds(seconds), {});
    return light.eclipse ? starShowingAt(eye, *light.space->home->star, *light.eclipse) : 1.0;
  };
  for (const double side : {-1, 1}) {
    EXPECT_EQ(showing(kNazas, side * 115), 0);
    EXPECT_GT(showing(kNazas, side * 155), 0);
    // The path was 198 km wide, and ran north-east.
    EXPECT_EQ(showing(latLon(25.29 + side * 0.45, -104.138 - side * 0.6), 0), 0);
    EXPECT_GT(showing(latLon(25.29 + side * 0.7, -104.138 - side * 0.9), 0), 0);
  }
  EXPECT_EQ(showing(kNazas, 3 * 3600), 1);
}

TEST(SpaceView, PlanetsHaveTheMagnitudesOfTheAlmanac) {
  const auto magnitudeOf = [](std::string_view name, std::string_view time) {
    return spaceOf(kEarth, {7e6, 0, 0}, timeOf(time))->find(name)->magnitude;
  };
  EXPECT_NEAR(magnitudeOf("Jupiter", "2024-12-07T21:00Z"), -2.8, 0.15);
  EXPECT_NEAR(magnitudeOf("Mars", "2003-08-28T18:00Z"), -2.9, 0.15);
  // In the total eclipse of 14 March 2025, and the night before.
  EXPECT_GT(magnitudeOf("Moon", "2025-03-14T06:59Z"), -4);
  EXPECT_LT(magnitudeOf("Moon", "2025-03-13T06:59Z"), -12);
}

TEST(SpaceView, IsTheSameWhicheverBodyTheCameraBelongsTo) {
  const scene::Time time = timeOf("2025-01-10T00:00Z");
  const auto fromJupiter = spaceOf("Jupiter", {2e9, 1e9, 5e8}, time);
  const SeenBody& io = *fromJupiter->find("Io");
  const auto fromIo =
      spaceOf("Io", (fromJupiter->eye - io.centre) * fromJupiter->ecefFromBody(io), time);
  for (const char* name : {"Jupiter", "Io", "Callisto", "Sun", "Earth"}) {
    const glm::dvec3 one =
        fromJupiter->towards(*fromJupiter->find(name)) * fromJupiter->ecefFromIcrf;
    const glm::dvec3 other = fromIo->towards(*fromIo->find(name)) * fromIo->ecefFromIcrf;
    // Half a pixel of a usual view.
    EXPECT_LT(glm::distance(one, other), 4.5e-4) << name;
  }
}

TEST(SpaceView, AClickFindsABodyAndNotOneBehindAnother) {
  const scene::Time time = timeOf("2025-01-10T00:00Z");
  const Ecef moon = spaceOf(kEarth, {7e6, 0, 0}, time)->find("Moon")->centre;
  const auto clicked = [&](const Ecef& eye, glm::dvec2 offset) -> std::string {
    const View view = viewOf(aimed(eye, moon, 60), kSize);
    const auto space = spaceOf(kEarth, view.eye, time);
    const SeenBody* found = space->bodyAt(view, kMiddle + offset, 4);
    return found != nullptr ? found->body->name : "";
  };
  EXPECT_EQ(clicked(0.1 * moon, {3, 0}), "Moon");
  EXPECT_EQ(clicked(0.1 * moon, {0, 40}), "");
  EXPECT_EQ(clicked(-0.1 * moon, {0, 0}), "Earth");
}

double pixelsFrom(std::span<const ScreenLines::Piece> pieces, glm::dvec2 pixel) {
  double least = 1e9;
  for (const ScreenLines::Piece& piece : pieces) {
    const glm::dvec2 from = piece.from, run = piece.to - piece.from;
    if (run == glm::dvec2(0)) continue;
    const double share = std::clamp(glm::dot(pixel - from, run) / glm::dot(run, run), 0.0, 1.0);
    least = std::min(least, glm::distance(pixel, from + run * share));
  }
  return least;
}

TEST(Orbits, PassThroughTheirBodiesAtEveryZoom) {
  const auto space = spaceOf(kEarth, {3e11, 1e11, 9e11}, timeOf("2025-01-10T00:00Z"));
  for (const char* name : {"Mercury", "Neptune", "Pluto"}) {
    const SeenBody& seen = *space->find(name);
    for (const double fov : {120.0, 10.0, 0.5}) {
      const View view = viewOf(aimed(space->eye, seen.centre, fov), {1280, 720});
      EXPECT_LT(pixelsFrom(guideLines(*space, view, {.orbits = true}, 1), {640, 360}), 0.01)
          << name << " " << fov;
    }
  }
}

TEST(Orbits, FollowWhereTheBodyGoes) {
  const scene::Time time = timeOf("2025-01-10T00:00Z");
  const auto space = spaceOf("Sun", {0, 1e11, 9e11}, time);
  const View view = viewOf(aimed(space->eye, {0, 0, 0}, 60), {1280, 1280});
  const auto pieces = guideLines(*space, view, {}, 1);
  for (int days = 50; days < 687; days += 100) {
    const auto later =
        valueOf(space->system->stateOf(*space->find("Mars")->body, *space->home->body,
                                       astro::ttOf(time + std::chrono::days(days))));
    EXPECT_LT(pixelsFrom(pieces, *view.project(space->ecefFromIcrf * later.position.xyz)), 0.4);
  }
}

TEST(Orbits, AreHiddenBehindBodiesAndFadeNearTheGround) {
  const scene::Time time = timeOf("2025-01-10T00:00Z");
  // Just above the plane of Io's orbit, whose far side then runs behind Jupiter.
  const auto space = spaceOf("Jupiter", {1.5e9, 0, 3e7}, time);
  const Ellipsoid& ellipsoid = space->home->body->ellipsoid;
  const View view = viewOf(aimed(space->eye, {0, 0, 0}, 40, ellipsoid), {1280, 720}, ellipsoid);
  const SpaceEllipse orbit = *orbitOf(*space, *space->find("Io"));
  const auto pieces = guideLines(*space, view, {}, 1);
  int hidden = 0;
  for (int degrees = 0; degrees < 360; ++degrees) {
    const Ecef point = orbit.at(glm::radians(1.0 * degrees));
    if (glm::distance(point, space->find("Io")->centre) < 1e7) continue;
    const double pixels = pixelsFrom(pieces, *view.project(point));
    if (point.x < 0 && std::abs(point.y) < 8e7) {
      EXPECT_GT(pixels, 1) << degrees;
      ++hidden;
    } else if (point.x > 0 || std::abs(point.y) > 1e8) {
      EXPECT_LT(pixels, 0.3) << degrees;
    }
  }
  EXPECT_GT(hidden, 15);

  const auto low = spaceOf(kEarth, {6.8e6, 0, 0}, time);
  const View upward = viewOf(aimed(low->eye, {1e9, 0, 0}, 120), kSize);
  EXPECT_TRUE(guideLines(*low, upward, {}, 1).empty());
  EXPECT_FALSE(guideLines(*low, upward, {.orbits = true}, 1).empty());
}

TEST(BodyLabels, MoonsAppearAsTheySeparateAndNoneShowsByDay) {
  const auto named = [](const Ecef& eye, std::string_view time, double fov) {
    const auto space = spaceOf(kEarth, eye, timeOf(time));
    const View view = viewOf(aimed(eye, space->find("Jupiter")->centre, fov), {1280, 720});
    std::map<std::string, double> priorities;
    for (const SkyLabel& label : skyLabelsOf(view, {.light = Light::kSun, .space = space}))
      priorities[label.text] = label.priority;
    return priorities;
  };
  const Ecef alps = kWgs84.toEcef({latLon(46, 8)});
  EXPECT_TRUE(named(alps, "2025-01-10T21:00Z", 60).contains("Jupiter"));
  EXPECT_FALSE(named(alps, "2025-01-10T21:00Z", 60).contains("Ganymede"));
  const auto close = named(alps, "2025-01-10T21:00Z", 0.5);
  ASSERT_TRUE(close.contains("Ganymede"));
  EXPECT_GT(close.at("Jupiter"), close.at("Ganymede") + 0.1);
  EXPECT_TRUE(named(alps, "2025-06-21T11:00Z", 60).empty());
}

}  // namespace
}  // namespace tellurion
