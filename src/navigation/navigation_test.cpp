#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <cmath>
#include <functional>
#include <random>

#include "geo/geodesic.h"
#include "navigation/camera_limits.h"
#include "navigation/navigator.h"
#include "navigation/scale_bar.h"

namespace tellurion {
namespace {

constexpr glm::ivec2 kSize{1200, 800};
constexpr glm::dvec2 kCentre{600, 400};
constexpr Seconds kFrame{1.0 / 60};

using Relief = std::function<double(LatLon)>;

// Ground given by a formula no steeper than 45°. A map draws it flat.
class FormulaSurface : public Surface {
 public:
  FormulaSurface(Relief relief, bool flat) : relief_(std::move(relief)), flat_(flat) {}

  const View& view() const override { return view_; }
  EllipsoidHeight groundAt(LatLon place) const override {
    return EllipsoidHeight(flat_ ? 0 : relief_(place));
  }
  std::optional<SurfaceHit> cast(const Ray& ray) const override {
    double metres = 0;
    for (int step = 0; step < 3000 && metres < 1e8; ++step) {
      const Geodetic at = kWgs84.toGeodetic(ray.at(metres));
      const double above = at.height.metres - groundAt(at.place).metres;
      if (above < 1e-6) return SurfaceHit{ray.at(metres), at.place, MslHeight(relief_(at.place))};
      metres += above * 0.7;
    }
    return std::nullopt;
  }

 private:
  Relief relief_;
  bool flat_;
  View view_{};
};

Stage stageOf(Relief relief, bool flat = false) {
  return {{}, kSize, std::make_shared<FormulaSurface>(std::move(relief), flat)};
}

Stage plateau(double metres, bool flat = false) {
  return stageOf([=](LatLon) { return metres; }, flat);
}

// 500 to 2,500 m, with summits about 20 km apart.
double hills(LatLon place) {
  const glm::dvec3 phase = upAt(place) * 2000.0;
  return 1500 + 1000 * std::sin(phase.x) * std::cos(phase.y + phase.z);
}

Camera cameraAt(double lat, double lon, double height, double heading = 0, double pitch = -90) {
  return {{latLon(lat, lon), EllipsoidHeight(height)}, Degrees(heading), Degrees(pitch)};
}

Camera mapAt(double lat, double lon, double height) {
  Camera camera = cameraAt(lat, lon, height);
  camera.projection = Projection::kMap;
  return camera;
}

double pixelsOff(const Camera& camera, const Ecef& point, glm::dvec2 pixel) {
  return glm::distance(viewOf(camera, kSize).project(point).value(), pixel);
}

double metresTo(const Camera& camera, const Ecef& point) {
  return glm::distance(kWgs84.toEcef(camera.position), point);
}

double degreesApart(Degrees a, Degrees b) {
  return std::abs(std::remainder(a.degrees - b.degrees, 360));
}

void settle(Navigator& navigator, Seconds step = kFrame) {
  for (int frame = 0; navigator.moving(); ++frame) {
    ASSERT_LT(frame, 1000) << "never comes to rest";
    navigator.advance(step);
  }
}

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  double between(double low, double high) {
    return std::uniform_real_distribution(low, high)(engine_);
  }
  glm::dvec2 pixel(double reach) {
    return kCentre + glm::dvec2{between(-reach, reach), between(-reach, reach)};
  }
  // From 3 m above the ground to orbit; one in four is on a pole or the antimeridian.
  Camera camera(const Stage& stage) {
    const double kind = between(0, 1);
    const double lat = kind < 0.12 ? std::copysign(90, between(-1, 1)) : between(-90, 90);
    const double lon = kind > 0.88 ? 180 : between(-180, 180);
    const double clearance = std::exp(between(std::log(3), std::log(8e6)));
    const double heading = between(-180, 180);
    const double pitch = between(-90, clearance < 1e5 ? -40 : -85);
    return cameraAt(lat, lon, stage.groundAt(latLon(lat, lon)).metres + clearance, heading, pitch);
  }

 private:
  std::mt19937 engine_;
};

TEST(Pan, KeepsTheGroundUnderTheCursorEverywhere) {
  const Stage stage = plateau(4000);
  Dice dice(1);
  for (int trial = 0; trial < 400; ++trial) {
    SCOPED_TRACE(trial);
    const Camera start = dice.camera(stage);
    const Grip grip = gripAt(start, stage, dice.pixel(250)).value();
    Camera camera = start;
    for (int move = 0; move < 3; ++move) {
      const glm::dvec2 pixel = dice.pixel(250);
      camera = dragged(camera, stage, grip, pixel);
      ASSERT_LT(pixelsOff(camera, grip.point, pixel), 0.01);
    }
    EXPECT_EQ(camera.position.height, start.position.height);
    EXPECT_EQ(camera.pitch, start.pitch);
    EXPECT_EQ(camera.roll, Degrees(0));
  }
}

TEST(Pan, KeepsNorthUpAcrossTheAntimeridian) {
  const Stage stage = plateau(0);
  const Camera start = cameraAt(45, 175, 6e6);
  const Camera end = dragged(start, stage, gripAt(start, stage, {800, 350}).value(), {450, 380});
  EXPECT_LT(end.position.place.lon.degrees, -140);
  EXPECT_NEAR(end.heading.degrees, 0, 1e-3);
}

TEST(Pan, CrossesAPoleWithoutSpinning) {
  const Stage stage = plateau(0);
  Camera camera = cameraAt(86, 10, 2e6);
  const Grip grip = gripAt(camera, stage, {600, 150}).value();
  for (int y = 155; y <= 650; y += 5) {
    const Camera next = dragged(camera, stage, grip, {600, y});
    EXPECT_GT(glm::dot(ecefFromView(camera)[0], ecefFromView(next)[0]), 0.9999);
    camera = next;
  }
  EXPECT_NEAR(camera.position.place.lon.degrees, -170, 1e-6);
}

TEST(Pan, HoldsShortOfTheHorizonAndPicksUpAgain) {
  const Stage stage = plateau(0);
  for (const Camera& start : {cameraAt(10, 20, 1000, 30, -15), cameraAt(10, 20, 2.5e7)}) {
    const Grip grip = gripAt(start, stage, kCentre).value();
    Camera camera = start;
    for (int y = 390; y > -500; y -= 10) camera = dragged(camera, stage, grip, {600, y});
    // 1,000 m up, ground that is met at 2° lies 27 km off.
    EXPECT_LT(metresTo(camera, grip.point), start.position.height.metres * 30);
    EXPECT_LT(pixelsOff(dragged(camera, stage, grip, kCentre), grip.point, kCentre), 0.01);
  }
}

TEST(Pan, HoldsASlopeAboveTheEye) {
  const Stage stage =
      stageOf([](LatLon at) { return std::max(0.0, (at.lat.degrees - 0.02) * 5e4); });
  const Camera start = cameraAt(0, 0, 50, 0, 5);
  const Grip grip = gripAt(start, stage, kCentre).value();
  ASSERT_GT(kWgs84.toGeodetic(grip.point).height.metres, 100);
  EXPECT_LT(pixelsOff(dragged(start, stage, grip, {700, 450}), grip.point, {700, 450}), 0.01);
}

TEST(Pan, MapFollowsTheCursorAndStopsAtThePole) {
  const Stage stage = plateau(0, true);
  Dice dice(2);
  for (int trial = 0; trial < 200; ++trial) {
    const Camera start = mapAt(dice.between(-55, 55), trial % 4 == 0 ? 180 : trial - 100,
                               std::exp(dice.between(3, 15)));
    const Grip grip = gripAt(start, stage, dice.pixel(300)).value();
    const glm::dvec2 pixel = dice.pixel(300);
    ASSERT_LT(pixelsOff(dragged(start, stage, grip, pixel), grip.point, pixel), 0.01) << trial;
  }
  const Camera polar = mapAt(88, 30, 2e6);
  const Camera end = dragged(polar, stage, gripAt(polar, stage, kCentre).value(), {600, 790});
  EXPECT_EQ(end.position.place.lat, Latitude(90));
  EXPECT_NEAR(end.position.place.lon.degrees, 30, 1e-9);
}

TEST(Pan, GlidesOnAfterAThrowButNotAfterAPause) {
  const auto overshoot = [](Seconds pause, Seconds step) {
    Navigator navigator(cameraAt(40, 0, 5000), plateau(0));
    const Ecef point = navigator.stage().pointAt(navigator.camera(), {300, 400}).value();
    navigator.press(Gesture::kPan, {300, 400}, Seconds(0));
    for (int i = 1; i <= 20; ++i) navigator.drag({300 + 10 * i, 400}, Seconds(0.01 * i));
    navigator.release(Seconds(0.2) + pause);
    settle(navigator, step);
    return viewOf(navigator.camera(), kSize).project(point)->x - 500;
  };
  EXPECT_NEAR(overshoot(Seconds(0), kFrame), 200, 2);
  EXPECT_NEAR(overshoot(Seconds(0), Seconds(0.2)), 200, 2);
  EXPECT_NEAR(overshoot(Seconds(0.3), kFrame), 0, 0.01);
}

TEST(Zoom, KeepsTheGroundUnderTheCursorFromOrbitToEyeHeight) {
  for (const Camera& start : {cameraAt(46, 8, 1.5e7), mapAt(46, 8, 1e7), cameraAt(90, 0, 1e7)}) {
    const bool map = start.projection == Projection::kMap;
    Navigator navigator(start, stageOf(hills, map));
    const glm::dvec2 pixel(760, 520);
    const Ecef point = navigator.stage().pointAt(start, pixel).value();
    for (int notch = 0; notch < 30; ++notch) {
      navigator.zoom(pixel, 0.5);
      settle(navigator, Seconds(0.05));
      ASSERT_LT(pixelsOff(navigator.camera(), point, pixel), 0.5) << notch;
    }
    EXPECT_LT(navigator.stage().clearance(navigator.camera()), 11);
  }
}

TEST(Zoom, ScalesTheDistanceByTheFactor) {
  Navigator navigator(cameraAt(46, 8, 3000, 70, -35), plateau(1000));
  const Ecef point = navigator.stage().pointAt(navigator.camera(), {300, 500}).value();
  const double before = metresTo(navigator.camera(), point);
  navigator.zoom({300, 500}, 0.5);
  navigator.advance(kFrame);
  EXPECT_GT(metresTo(navigator.camera(), point), before * 0.8) << "it eases";
  navigator.zoom({300, 500}, 0.5);
  settle(navigator);
  EXPECT_NEAR(metresTo(navigator.camera(), point) / before, 0.25, 1e-3);
}

TEST(Zoom, OutFromAValleyEndsWithTheGlobeInTheCentre) {
  for (const double y : {100, 400, 700}) {
    Navigator navigator(cameraAt(46, 8, 1010, 70, -2), plateau(1000));
    for (int notch = 0; notch < 50; ++notch) {
      navigator.zoom({900, y}, 2);
      settle(navigator, Seconds(0.05));
    }
    EXPECT_EQ(navigator.camera().position.height.metres, kMaxEyeMetres);
    EXPECT_EQ(navigator.camera().pitch, Degrees(-90));
  }
}

TEST(Orbit, KeepsThePivotAtItsPixelAndDistance) {
  const Stage stage = plateau(800);
  Dice dice(3);
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    const Camera start = dice.camera(stage);
    const glm::dvec2 pixel = dice.pixel(200);
    const Ecef pivot = stage.pointAt(start, pixel).value();
    const Turn turn{Degrees(dice.between(-90, 90)), Degrees(dice.between(-10, 10))};
    const Camera end = orbited(start, stage, pivot, turn);
    ASSERT_LT(pixelsOff(end, pivot, pixel), 0.05);
    EXPECT_NEAR(metresTo(end, pivot) / metresTo(start, pivot), 1, 0.01);
    EXPECT_EQ(end.roll, Degrees(0));
  }
}

TEST(Orbit, TurnsByTheAngleAndStopsAtTheGroundAndStraightDown) {
  const Stage stage = plateau(800);
  const Camera start = cameraAt(0, 0, 1800, 10, -45);
  const Ecef pivot = stage.pointAt(start, kCentre).value();
  const Camera turned = orbited(start, stage, pivot, {Degrees(30), Degrees(15)});
  EXPECT_NEAR(turned.heading.degrees, 40, 0.01);
  EXPECT_NEAR(turned.pitch.degrees, -30, 0.01);
  EXPECT_NEAR(orbited(start, stage, pivot, {{}, Degrees(-70)}).pitch.degrees, -90, 1e-3);
  const Camera low = orbited(start, stage, pivot, {{}, Degrees(70)});
  EXPECT_NEAR(stage.clearance(low), kEyeClearanceMetres, 0.01);
  EXPECT_LT(pixelsOff(low, pivot, kCentre), 0.05);
}

TEST(Look, DraggingTheSkyTurnsOnTheSpot) {
  const Camera start = cameraAt(0, 0, 100, 0, 0);
  Navigator navigator(start, plateau(0));
  navigator.press(Gesture::kPan, {600, 100}, Seconds(0));
  navigator.drag({400, 200}, Seconds(1));
  EXPECT_EQ(navigator.camera().position, start.position);
  EXPECT_NEAR(navigator.camera().heading.degrees, 10, 1e-9);
  EXPECT_NEAR(navigator.camera().pitch.degrees, 5, 1e-9);
}

TEST(Keys, InterruptAFlightButNotALookAround) {
  Navigator navigator(cameraAt(0, 0, 100, 0, 0), plateau(0));
  navigator.flyTo(Gaze{{latLon(40, 40), {}}, 1000});
  navigator.steer({.travel = {0, 1, 0}});
  navigator.advance(Seconds(1));
  EXPECT_LT(navigator.camera().position.place.lat.degrees, 0.01);

  navigator.press(Gesture::kLook, kCentre, Seconds(0));
  navigator.steer({.travel = {1, 0, 0}});
  EXPECT_TRUE(navigator.dragging());
}

TEST(Keys, TravelAlongTheHeadingAtOneClearanceASecond) {
  for (const double clearance : {50.0, 20000.0}) {
    for (const int frames : {5, 100}) {
      const Camera start = cameraAt(30, 40, 500 + clearance, 60, -20);
      Navigator navigator(start, plateau(500));
      navigator.steer({.travel = {0, 1, 0}});
      for (int frame = 0; frame < frames; ++frame) navigator.advance(Seconds(1.0 / frames));
      navigator.steer({});
      settle(navigator);
      const Course course = courseBetween(start.position.place, navigator.camera().position.place);
      EXPECT_NEAR(course.metres / clearance, 1, 0.01);
      EXPECT_NEAR(course.bearing.degrees, 60, 0.3);
      EXPECT_NEAR(navigator.camera().heading.degrees, 60, 1e-9);
    }
  }
}

TEST(Flight, RisesFollowsTheGreatCircleAndEases) {
  const LatLon london = latLon(51.5, -0.1);
  const LatLon vancouver = latLon(49.3, -123.1);
  const Gaze to{{vancouver, EllipsoidHeight(70)}, 2000, Degrees(100), Degrees(-30)};
  const Flight flight({}, {{london, {}}, 500, {}, Degrees(-20)}, to, kWgs84);
  const double direct = courseBetween(london, vancouver).metres;
  double highest = 0;
  for (int step = 0; step <= 100; ++step) {
    const Camera camera = flight.at(flight.duration() * step / 100);
    const LatLon at = camera.position.place;
    EXPECT_LT(courseBetween(london, at).metres + courseBetween(at, vancouver).metres,
              direct * 1.005);
    highest = std::max(highest, camera.position.height.metres);
  }
  EXPECT_NEAR(highest / direct, 1, 0.2);
  const Camera end = flight.at(flight.duration());
  const Ecef eye = kWgs84.toEcef(end.position);
  EXPECT_LT(metresTo(cameraLookingAt(to.target, to.range, to.heading, to.pitch), eye), 1e-6);
  EXPECT_LT(metresTo(flight.at(flight.duration() - kFrame), eye), 10);
}

TEST(Flight, IsSmoothBetweenAnyTwoViews) {
  const Stage stage = plateau(0);
  Dice dice(4);
  for (int trial = 0; trial < 60; ++trial) {
    SCOPED_TRACE(trial);
    const Camera start = trial == 0 ? cameraAt(0, 0, 1000) : dice.camera(stage);
    const Camera end = trial == 0 ? cameraAt(0, 180, 1000) : dice.camera(stage);
    const Flight flight(start, gazeOf(start, stage), gazeOf(end, stage), kWgs84);
    Camera last = start;
    for (int step = 0; step <= 500; ++step) {
      const Camera next = flight.at(flight.duration() * step / 500);
      ASSERT_LT(metresTo(next, kWgs84.toEcef(last.position)), 0.3 * last.position.height.metres);
      ASSERT_GT(glm::dot(ecefFromView(next)[1], ecefFromView(last)[1]), 0.99) << step;
      last = next;
    }
    EXPECT_LT(metresTo(last, kWgs84.toEcef(end.position)), 1e-3 * end.position.height.metres);
  }
}

TEST(Flight, ComesDownWhenCoarseGroundGivesWay) {
  Navigator navigator(cameraAt(0, 0, 1e6), plateau(3000));
  navigator.flyTo(Gaze{{latLon(1, 1), EllipsoidHeight(500)}, 200});
  settle(navigator);
  EXPECT_NEAR(navigator.camera().position.height.metres, 3001, 1e-6);
  navigator.setStage(plateau(500));
  EXPECT_NEAR(navigator.camera().position.height.metres, 700, 1e-6);
}

TEST(Flight, FacingNorthKeepsTheCentre) {
  Navigator navigator(cameraAt(46, 8, 6000, 140, -35), stageOf(hills));
  const Ecef centre = navigator.stage().pointAt(navigator.camera(), kCentre).value();
  navigator.faceNorth();
  while (navigator.moving()) {
    navigator.advance(kFrame);
    ASSERT_LT(pixelsOff(navigator.camera(), centre, kCentre), 0.05);
  }
  EXPECT_LT(degreesApart(navigator.camera().heading, {}), 1e-6);
}

TEST(Flight, TheWholeGlobeFillsThePicture) {
  for (const Camera& start : {cameraAt(0, 8, 6000, 140, -35), mapAt(0, 8, 6000)}) {
    Navigator navigator(start, plateau(0));
    navigator.showWholeBody();
    settle(navigator);
    const View view = viewOf(navigator.camera(), kSize);
    EXPECT_FALSE(kWgs84.intersect(view.rayThrough({600, 30})));
    EXPECT_TRUE(kWgs84.intersect(view.rayThrough({600, 50})));
  }
}

TEST(Projection, SwitchKeepsThePlaceAndScaleBothWays) {
  const Stage relief = stageOf(hills);
  const Camera start = cameraAt(46, 8, 6000, 140, -35);
  const Ecef centre = relief.pointAt(start, kCentre).value();
  const double scale = viewOf(start, kSize).pixelMetres(metresTo(start, centre));

  const Camera map = withProjection(start, relief, Projection::kMap);
  EXPECT_LT(courseBetween(map.position.place, kWgs84.toGeodetic(centre).place).metres, 1e-3);
  EXPECT_NEAR(viewOf(map, kSize).pixelMetres(0), scale, 1e-6);

  const Camera back = withProjection(map, stageOf(hills, true), Projection::kPerspective);
  EXPECT_LT(pixelsOff(back, centre, kCentre), 0.01);
  EXPECT_NEAR(viewOf(back, kSize).pixelMetres(metresTo(back, centre)), scale, 1e-6);

  Navigator navigator(start, relief);
  navigator.setProjection(Projection::kMap);
  navigator.setProjection(Projection::kPerspective);
  EXPECT_EQ(navigator.camera(), start);
}

TEST(Projection, FromLookingAtTheSkyTheMapShowsTheSurroundings) {
  const Camera start = cameraAt(46, 8, 502, 140, 20);
  const Camera map = withProjection(start, plateau(500), Projection::kMap);
  EXPECT_EQ(map.position.place, start.position.place);
  EXPECT_GT(map.position.height.metres, 1000);
}

TEST(Navigator, NoRunOfGesturesEntersTheGroundRollsOrLosesTheGlobe) {
  const Stage stage = stageOf(hills);
  Dice dice(5);
  for (int trial = 0; trial < 40; ++trial) {
    Navigator navigator(dice.camera(stage), stage);
    for (int action = 0; action < 25; ++action) {
      SCOPED_TRACE(testing::Message() << "trial " << trial << ", action " << action);
      const int kind = static_cast<int>(dice.between(0, 7));
      const glm::dvec2 pixel = dice.pixel(400);
      navigator.steer({});
      if (kind < 3) {
        navigator.press(static_cast<Gesture>(kind), pixel, Seconds(0));
        navigator.drag(dice.pixel(900), Seconds(0.05));
        navigator.release(Seconds(0.05));
      } else if (kind < 5) {
        navigator.zoom(pixel, std::exp(dice.between(-4, 4)));
      } else if (kind == 5) {
        const glm::dvec2 way = (pixel - kCentre) / 400.0;
        navigator.steer({.travel = {way, dice.between(-1, 1)}, .orbit = way});
      } else {
        navigator.flyToward(pixel);
      }
      for (int frame = 0; frame < 5; ++frame) {
        navigator.advance(Seconds(0.1));
        const Camera camera = navigator.camera();
        ASSERT_GE(stage.clearance(camera), kEyeClearanceMetres - 1e-9);
        ASSERT_LE(camera.position.height.metres, kMaxEyeMetres);
        if (navigator.far()) continue;
        ASSERT_EQ(camera.roll, Degrees(0));
        if (camera.position.height.metres > 3e6) {
          ASSERT_TRUE(kWgs84.intersect(stage.view(camera).rayThrough(kCentre)));
        }
      }
    }
  }
}

TEST(ScaleBar, TakesTheLongestRoundLength) {
  EXPECT_EQ(scaleBarFor(1, 150).label, "100 m");
  EXPECT_EQ(scaleBarFor(30, 150).label, "2 km");
  EXPECT_EQ(scaleBarFor(40000, 150).label, "5000 km");
  EXPECT_EQ(scaleBarFor(0.004, 150).label, "50 cm");
  EXPECT_DOUBLE_EQ(scaleBarFor(25, 150).pixels, 80);
}

TEST(ScaleBar, MeasuresTheGroundInTheCentre) {
  for (const Camera& camera : {cameraAt(60, 5, 9000, 30, -40), mapAt(60, 5, 50000)}) {
    const Stage stage = plateau(0);
    const ScaleBar bar = scaleBarOf(camera, stage, 150).value();
    const auto placeAt = [&](double offset) {
      return kWgs84.toGeodetic(stage.pointAt(camera, kCentre + glm::dvec2(offset, 0)).value())
          .place;
    };
    const double metres = courseBetween(placeAt(-bar.pixels / 2), placeAt(bar.pixels / 2)).metres;
    EXPECT_NEAR(metres / bar.metres, 1, 1e-3);
  }
  EXPECT_FALSE(scaleBarOf(cameraAt(0, 0, 100, 0, 10), plateau(0), 150));
}

}  // namespace
}  // namespace tellurion
