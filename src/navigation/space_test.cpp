// Moves far from the ground, and from body to body.
#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <cmath>

#include "astro/brightness.h"
#include "navigation/camera_frames.h"
#include "navigation/camera_limits.h"
#include "navigation/navigator.h"
#include "navigation/scale_bar.h"
#include "navigation/voyage.h"
#include "testing/support.h"

namespace tellurion {
namespace {

using namespace std::chrono_literals;

constexpr glm::ivec2 kSize{1200, 800};
constexpr glm::dvec2 kCentre{600, 400};
constexpr Seconds kFrame{1.0 / 60};
constexpr astro::Utc kThen = std::chrono::sys_days(2031y / 3 / 1);

class Afar : public testing::Test {
 protected:
  static Camera above(double metres, const char* body = "") {
    return {.position = {latLon(30, 10), EllipsoidHeight(metres)},
            .heading = Degrees(20),
            .pitch = Degrees(-90),
            .body = body};
  }

  void start(const Camera& camera) {
    navigator_.jumpTo(camera);
    navigator_.advance({});
  }

  const astro::CelestialBody& body(std::string_view name) const {
    return *valueOf(system_->find(name));
  }
  const Stage& stage() const { return navigator_.stage(); }

  void pass(Seconds time) {
    Stage later = stage();
    later.time += time;
    navigator_.setStage(later);
  }

  // Calls `each` after every frame, until the camera is still.
  template <class Each>
  void run(Each each) {
    for (int frame = 0; navigator_.moving(); ++frame) {
      ASSERT_LT(frame, 600);
      navigator_.advance(kFrame);
      each();
      if (HasFatalFailure()) return;
    }
  }

  Camera from(std::string_view name) const {
    return valueOf(inFrameOf(*system_, navigator_.camera(), kEarth, name, stage().time));
  }
  glm::dvec2 pixelOf(std::string_view name) const {
    return viewOf(from(name), kSize, body(name).ellipsoid).project(Ecef(0)).value();
  }
  glm::dmat3 againstStars() const {
    return system_->orientationOf(*stage().celestial(), stage().time).matrix *
           ecefFromView(navigator_.camera());
  }
  static double degreesBetween(const glm::dmat3& a, const glm::dmat3& b) {
    return Degrees::fromRadians(std::max(radiansBetween(a[0], b[0]), radiansBetween(a[2], b[2])))
        .degrees;
  }

  std::shared_ptr<const astro::SolarSystem> system_ = valueOf(astro::SolarSystem::builtIn());
  Navigator navigator_{above(1000), {.size = kSize, .system = system_, .time = kThen}};
};

TEST_F(Afar, OneZoomLeadsFromAStreetToAMoonOfJupiter) {
  start(above(50));
  glm::dmat3 last = againstStars();
  const auto notch = [&](glm::dvec2 pixel, double factor) {
    navigator_.zoom(pixel, factor);
    run([&] { ASSERT_LT(degreesBetween(std::exchange(last, againstStars()), againstStars()), 1); });
  };
  int notches = 0;
  for (; navigator_.camera().position.height.metres < 20 * astro::kAuMetres; ++notches)
    notch(kCentre, 1 / 0.7);
  EXPECT_LT(notches, 65);

  for (const auto& [name, until] : {std::pair("Jupiter", 5e9), {"Europa", 100.0}}) {
    const glm::dvec2 pixel = pixelOf(name);
    navigator_.centreOn(name);
    ASSERT_EQ(navigator_.camera().body, name);
    EXPECT_EQ(stage().body.ellipsoid, body(name).ellipsoid);
    EXPECT_LT(glm::distance(pixelOf(name), pixel), 1e-3);
    notch(pixel, 0.7);
    EXPECT_LT(glm::distance(pixelOf(name), pixel), 0.1);
    while (navigator_.camera().position.height.metres > until)
      notch(navigator_.far() ? pixel : kCentre, 0.7);
  }
  EXPECT_EQ(navigator_.camera().roll, Degrees(0));
  EXPECT_NEAR(navigator_.camera().pitch.degrees, -90, 0.01);
}

TEST_F(Afar, ADragCirclesTheBodyAtAnyDistanceAndItsNearSideFollows) {
  for (const double metres : {1e9, 1e11, 1e13}) {
    start(above(metres, "Saturn"));
    const Ecef nearSide = stage().view(navigator_.camera()).eye / 10.0;
    const glm::dmat3 before = againstStars();
    navigator_.press(Gesture::kPan, kCentre, 0s);
    navigator_.drag(kCentre + glm::dvec2(150, 100), 1s);
    navigator_.release(2s);
    EXPECT_EQ(navigator_.camera().position.height.metres, metres);
    EXPECT_GT(degreesBetween(before, againstStars()), 20);
    EXPECT_LT(glm::distance(pixelOf("Saturn"), kCentre), 15);
    const glm::dvec2 moved = stage().view(navigator_.camera()).project(nearSide).value() - kCentre;
    EXPECT_GT(moved.x, 10) << metres;
    EXPECT_GT(moved.y, 10) << metres;
  }
}

TEST_F(Afar, TheViewHoldsToTheStarsFarOutAndToTheGroundNearIt) {
  for (const Camera& camera : {above(1e8), above(1e12), above(2e8, "Jupiter"), above(1e7, "Io")}) {
    start(camera);
    const glm::dmat3 before = againstStars();
    for (int step = 0; step < 200; ++step) pass(7h);
    EXPECT_LT(degreesBetween(before, againstStars()), 0.01) << camera.body;
    EXPECT_EQ(navigator_.camera().position.height, camera.position.height);
  }
  for (const Camera& camera : {above(1e3), above(2e7), above(1e5, "Mars")}) {
    start(camera);
    pass(7h);
    EXPECT_EQ(navigator_.camera(), camera);
  }
  // A film or a plan sets a camera and the time that goes with it.
  navigator_.jumpTo(above(1e9));
  pass(7h);
  EXPECT_EQ(navigator_.camera(), above(1e9));
}

TEST_F(Afar, AFlightReachesEveryBodysSunlitSideSmoothlyWhileTimeRuns) {
  for (const astro::CelestialBody& goal : system_->bodies()) {
    navigator_.flyToBody(goal.name);
    glm::dmat3 last = againstStars();
    run([&] {
      ASSERT_GT(navigator_.wanted().position.height.metres, 0) << goal.name;
      ASSERT_LT(degreesBetween(std::exchange(last, againstStars()), againstStars()), 8)
          << goal.name;
      pass(10s);
    });
    ASSERT_EQ(stage().body.name, goal.name);
    const View view = stage().view(navigator_.camera());
    const double rim = goal.name == "Saturn" ? 136'775e3 : goal.ellipsoid.equatorialRadius;
    const double pixels = rim / view.pixelMetres(glm::length(view.eye));
    EXPECT_LT(pixels, 400) << goal.name;
    EXPECT_GT(pixels, 80) << goal.name;
    if (goal.parent.empty()) continue;
    const auto sun = system_->statesFrom(goal, astro::ttOf(stage().time))[0].position;
    const auto eye =
        system_->orientationOf(goal, stage().time) * astro::Vector<astro::Fixed>{view.eye};
    EXPECT_LT(astro::phaseAngle(sun, eye).degrees, 50) << goal.name;
  }
}

TEST_F(Afar, AVoyageJoinsTwoGroundsWithoutAJump) {
  Camera street = above(30, "Earth"), crater = above(2, "Pluto");
  street.pitch = Degrees(5);
  crater.pitch = Degrees(-10);
  const Voyage voyage = valueOf(Voyage::between(*system_, street, crater, kThen));
  EXPECT_EQ(voyage.at(0), street);
  EXPECT_EQ(voyage.at(1), crater);
  Camera last = street;
  for (int step = 1; step <= 2000; ++step) {
    const Camera now = voyage.at(step / 2000.0);
    const Camera before = valueOf(inFrameOf(*system_, last, kEarth, now.body, kThen));
    const Ellipsoid& ellipsoid = body(now.body).ellipsoid;
    const double height = now.position.height.metres;
    ASSERT_GT(height, 1.9) << step;
    ASSERT_LT(glm::distance(ellipsoid.toEcef(before.position), ellipsoid.toEcef(now.position)),
              0.05 * (height + 100))
        << step;
    ASSERT_LT(degreesBetween(ecefFromView(before), ecefFromView(now)), 1.5) << step;
    last = now;
  }
  crater.body = "Vulcan";
  EXPECT_FALSE(Voyage::between(*system_, street, crater, kThen));
}

TEST_F(Afar, ACameraWithoutABodyIsOnTheScenes) {
  start(above(5e5, "Mars"));
  navigator_.flyTo(above(800));
  run([] {});
  EXPECT_EQ(navigator_.camera(), above(800));
  EXPECT_FALSE(stage().away());

  start(above(5e5, "Mars"));
  navigator_.setProjection(Projection::kMap);
  EXPECT_EQ(navigator_.camera().body, "Mars");
}

TEST_F(Afar, AnOverviewShowsThePlanetsOrTheLargeMoons) {
  for (const auto& [centre, farthest] : {std::pair("Sun", "Neptune"), {"Jupiter", "Callisto"}}) {
    navigator_.flyToBody(centre, Navigator::Framing::kWithSatellites);
    run([] {});
    const glm::dvec2 off = glm::abs(pixelOf(farthest) - kCentre);
    EXPECT_TRUE(off.x < 600 && off.y < 400 && glm::length(off) > 100) << centre;
  }
}

TEST_F(Afar, WhatIsFollowedStaysInTheCentreThroughDragsAndZooms) {
  start(above(5e5, "Mars"));
  std::optional<Geodetic> at{{latLon(10, 20), EllipsoidHeight(4e5)}};
  const auto expectCentred = [&](double range) {
    const View view = stage().view(navigator_.camera());
    EXPECT_LT(glm::distance(view.project(kWgs84.toEcef(*at)).value(), kCentre), 0.1);
    EXPECT_NEAR(glm::distance(view.eye, kWgs84.toEcef(*at)), range, 1);
  };
  navigator_.follow([&] { return at; }, 2e6);
  run([&] { at->place.lon.degrees += 0.01; });
  at->place.lat.degrees = 70;
  navigator_.press(Gesture::kPan, kCentre, 0s);
  navigator_.drag({900, 450}, 1s);
  navigator_.release(2s);
  navigator_.zoom({10, 10}, 0.25);
  run([] {});
  expectCentred(5e5);
  EXPECT_TRUE(navigator_.following());
  at.reset();
  navigator_.advance(kFrame);
  EXPECT_FALSE(navigator_.following());
}

TEST(FarLengths, AreInUnitsThatSuitThem) {
  EXPECT_EQ(scaleBarFor(4e6, 150).label, "500,000 km");
  EXPECT_EQ(scaleBarFor(4e7, 150).label, "5 million km");
  EXPECT_EQ(scaleBarFor(3e9, 150).label, "2 au");
  EXPECT_DOUBLE_EQ(scaleBarFor(3e9, 150).pixels, 2 * 149'597'870'700 / 3e9);
  EXPECT_EQ(farDistanceText(22'200), "22.2 km");
  EXPECT_EQ(farDistanceText(384'004e3), "384,004 km");
  EXPECT_EQ(farDistanceText(1.883e9), "1.88 million km");
  EXPECT_EQ(farDistanceText(778.5e9), "5.204 au");
  EXPECT_EQ(farDistanceText(4.017e16), "4.25 ly");
}

}  // namespace
}  // namespace tellurion
