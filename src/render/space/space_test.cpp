#include <glm/trigonometric.hpp>

#include "render/models/test_site.h"
#include "render/night/night_data.h"
#include "render/space/space_view.h"
#include "render/space/test_views.h"

namespace tellurion {
namespace {

using namespace space_views;
using astro::CelestialBody;
using astro::kAuMetres;
using std::numbers::pi;

class OtherBodies : public DrawingSite {
 protected:
  OtherBodies() {
    environment_.bloom = 0;
    environment_.shadows = environment_.occlusion = false;
  }

  // Adds a plain white planet, on a circle in the ICRF's equator.
  void add(CelestialBody body, double au) {
    body.parent = "Sun";
    body.geometricAlbedo = 0.5;
    body.orbit = {.semiMajorMetres = au * kAuMetres};
    system_ = valueOf(system_->with({"test", {std::move(body)}}));
  }

  void standOn(const std::string& name) {
    home_ = {valueOf(system_->find(name))->ellipsoid, {}, name};
    auto ground = std::make_shared<TestGround>();
    ground->colour = [](LatLon) { return Rgba{160, 160, 160, 255}; };
    use(ground, home_);
  }

  std::shared_ptr<const SpaceView> spaceFrom(const Ecef& eye) const {
    return std::make_shared<SpaceView>(system_, home_.name, eye, time_);
  }

  Image drawFrom(const Ecef& eye, const Ecef& target, double fov, Light light = Light::kSun,
                 glm::ivec2 size = kSize) {
    site_.settings.epoch = time_;
    site_.settings.environment = environment_;
    site_.settings.space = scene::Space{.orbits = false, .labels = false};
    Picture picture = pictureIn(light);
    picture.space = spaceFrom(eye);
    return draw({aimed(eye, target, fov, home_.ellipsoid), size}, picture);
  }

  double lightAt(const Ecef& point) {
    const glm::ivec2 pixel = *frame_.snapshot->view().project(point);
    return lightOf(renderer_->readBackLight().at(pixel.x, pixel.y)).g;
  }

  std::shared_ptr<const astro::SolarSystem> system_ = valueOf(astro::SolarSystem::builtIn());
  Body home_;
  scene::Time time_ = timeOf("2025-01-10T00:00Z");
  scene::Environment environment_;
};

TEST_F(OtherBodies, ADiscHasItsSizeFlatteningAndPhase) {
  add({.name = "Ball", .ellipsoid = {1e7, 0.2}}, 3);
  const auto far = spaceFrom({7e6, 0, 0});
  const Ecef centre = far->find("Ball")->centre;
  const glm::dvec3 toSun = glm::normalize(far->home->star->centre - centre);
  const glm::dvec3 aside = glm::normalize(glm::cross(toSun, {0, 0, 1}));
  for (const double phase : {0.0, 60.0, 90.0, 120.0}) {
    // Its own light time moves it a little, once the eye is there.
    const glm::dvec3 offset =
        1e9 * (toSun * std::cos(glm::radians(phase)) + aside * std::sin(glm::radians(phase)));
    Ecef target = centre;
    for (int i = 0; i < 3; ++i) target = spaceFrom(target + offset)->find("Ball")->centre;
    drawFrom(target + offset, target, 1.5);
    const double radius = 1e7 / 1e9 / frame_.snapshot->view().pixelMetres(1);
    const HalfLight light = renderer_->readBackLight();
    double lit = 0;
    for (int y = 0; y < kSize.y; ++y) {
      for (int x = 0; x < kSize.x; ++x) {
        lit += glm::distance(glm::dvec2(x, y) + 0.5, kMiddle) < radius + 1 &&
               lightOf(light.at(x, y)).g > (phase == 0 ? 0.25 : 0.015);
      }
    }
    EXPECT_NEAR(lit / (pi * radius * radius * 0.8), (1 + std::cos(glm::radians(phase))) / 2, 0.025)
        << phase;
  }
}

TEST_F(OtherBodies, RingsAndTheirPlanetShadeEachOther) {
  // At J2000 it is on the y axis, and its north leans 30° towards the Sun.
  constexpr double kRadius = 5e7;
  time_ = timeOf("2000-01-01T12:00Z");
  add({.name = "Hoop",
       .ellipsoid = {kRadius, 0},
       .spin = {.pole = {Degrees(270), Degrees(60)}},
       .rings =
           {{1.49 * kRadius, 0}, {1.5 * kRadius, 0.5}, {1.8 * kRadius, 0.5}, {1.81 * kRadius, 0}}},
      5);
  standOn("Hoop");
  const glm::dvec3 toSun = glm::normalize(spaceFrom({1e9, 0, 0})->home->star->centre);
  ASSERT_NEAR(toSun.z, 0.5, 1e-3);
  const glm::dvec3 noon = glm::normalize(glm::dvec3(toSun.x, toSun.y, 0));
  const glm::dvec3 evening(-noon.y, noon.x, 0);
  // Under the middle of the ring, as the Sun shines; and as high a Sun to the north of it.
  const glm::dvec3 through = 1.65 * noon;
  const double along = glm::dot(through, toSun);
  const glm::dvec3 shaded = through - toSun * (along - std::sqrt(1 - 1.65 * 1.65 + along * along));
  const glm::dvec3 open = 2.0 * toSun * glm::dot(shaded, toSun) - shaded;

  // As terrain from near by, and as a far body.
  for (const double radii : {6.0, 60.0}) {
    drawFrom(kRadius * radii * shaded, kRadius * shaded, 300 / radii);
    const double under = lightAt(kRadius * shaded);
    drawFrom(kRadius * radii * open, kRadius * open, 300 / radii);
    EXPECT_NEAR(under / lightAt(kRadius * open), std::exp(-0.5 / 0.5), 0.03) << radii;

    drawFrom(kRadius * radii * glm::normalize(glm::dvec3(0, 0, 3) - noon), {0, 0, 0}, 300 / radii);
    const double litFace = lightAt(1.65 * kRadius * evening);
    EXPECT_GT(litFace, 0.1);
    EXPECT_LT(lightAt(-1.65 * kRadius * noon), 0.05 * litFace);

    // They pass in front of the dark ground, and behind the lit ground.
    const Ecef eye = kRadius * radii * glm::normalize(glm::dvec3(0, 0, 0.2) + evening);
    drawFrom(eye, {0, 0, 0}, 300 / radii);
    EXPECT_GT(lightAt(1.65 * kRadius * glm::normalize(evening - 0.35 * noon)), 0.1);
    EXPECT_LT(lightAt(1.65 * kRadius * glm::normalize(-evening - 0.45 * noon)), 0.04);
  }
}

TEST_F(OtherBodies, APointHasTheLightOfAStarOfItsMagnitude) {
  const Ecef eye(0, 0, 3e9);
  const auto space = spaceFrom(eye);
  const auto lightTowards = [&](const Ecef& target) {
    drawFrom(eye, target, 2, Light::kSun, {640, 32});
    const HalfLight light = renderer_->readBackLight();
    double sum = 0;
    for (int i = 0; i < 100; ++i) {
      sum += glm::dot(glm::vec3(lightOf(light.at(315 + i % 10, 11 + i / 10))),
                      {0.2126F, 0.7152F, 0.0722F});
    }
    return sum;
  };
  const SeenBody& saturn = *space->find("Saturn");
  const Star arcturus = readStars()[2];
  const double ofStar =
      lightTowards(eye + space->ecefFromIcrf * glm::dvec3(arcturus.direction) * 1e15);
  ASSERT_GT(ofStar, 1);
  const SeenBody& uranus = *space->find("Uranus");
  for (const SeenBody* planet : {&uranus, space->find("Mercury")}) {
    EXPECT_NEAR(lightTowards(planet->centre) / ofStar /
                    std::pow(0.44, planet->magnitude - arcturus.magnitude),
                1, 0.08)
        << planet->body->name;
  }
  EXPECT_GT(lightTowards(saturn.centre), 10 * lightTowards(uranus.centre));
}

TEST_F(OtherBodies, TheMoonsShadowDarkensTheGroundAndTheSky) {
  time_ = kGreatEclipse;
  const Ecef place = kWgs84.toEcef({kNazas});
  // Its own ground, and the Earth as a far body.
  for (const double radii : {2.0, 60.0}) {
    drawFrom(place * radii, place, 120 / radii);
    EXPECT_LT(lightAt(place), 0.05 * lightAt(kWgs84.toEcef({latLon(-5, -90)}))) << radii;
  }

  const auto nitsOverhead = [&] {
    const Ecef eye = kWgs84.toEcef({kNazas, EllipsoidHeight(100)});
    const Ecef north = kWgs84.toEcef({latLon(26, -104.138), EllipsoidHeight(1e5)});
    drawFrom(eye, north, 30);
    return lightAt(north) / renderer_->viewState().metering->exposure;
  };
  const double total = nitsOverhead();
  time_ += std::chrono::days(1);
  EXPECT_GT(total, 1e-5 * nitsOverhead());
  EXPECT_LT(total, 1e-3 * nitsOverhead());
}

TEST_F(OtherBodies, TheEclipsedMoonIsCopper) {
  time_ = timeOf("2025-03-14T06:59Z");
  const Ecef eye = kWgs84.toEcef({latLon(30, -100), EllipsoidHeight(2000)});
  const Rgba colour = drawFrom(eye, spaceFrom(eye)->find("Moon")->centre, 0.8).at(96, 96);
  EXPECT_GT(colour.r, 50);
  EXPECT_GT(colour.r, 1.5 * colour.g);
  EXPECT_GT(colour.g, colour.b);
}

TEST_F(OtherBodies, NoonIsAsBrightOnCharonAsOnMercuryUnderABlackSky) {
  std::vector<int> grounds;
  for (const char* name : {"Mercury", "Charon"}) {
    standOn(name);
    const double radius = home_.ellipsoid.equatorialRadius;
    const glm::dvec3 up = glm::normalize(spaceFrom({2 * radius, 0, 0})->home->star->centre);
    const Ecef eye = home_.ellipsoid.pointWithNormal(up) + 100.0 * up;
    const Ecef ahead = eye + glm::normalize(glm::cross(up, {0, 0, 1})) * 1e4;
    for (const Light light : {Light::kHillshade, Light::kSun}) {
      const Image image = drawFrom(eye, ahead, 60, light);
      const auto dark =
          std::ranges::count_if(image.pixels, [](Rgba pixel) { return pixel.b < 70; });
      EXPECT_NEAR(static_cast<double>(dark) / (kSize.x * kSize.y), 0.5, 0.04) << name;
      if (light == Light::kSun) grounds.push_back(std::max(image.at(8, 8).g, image.at(183, 183).g));
    }
  }
  EXPECT_GT(grounds[0], 120);
  EXPECT_NEAR(grounds[0], grounds[1], 20);
}

TEST_F(OtherBodies, AModelAt1MetreAndAPlanetAt40AuDoNotFight) {
  // Through a lens of 2°, the edge of a box runs down the middle of a great blue planet, and half
  // of that box is covered by another, a millimetre nearer.
  add({.name = "Giant", .ellipsoid = {0.5 * kAuMetres, 0}, .tint = {0.1, 0.1, 2}}, 40);
  standOn("Moon");
  const double radius = home_.ellipsoid.equatorialRadius;
  const Ecef giant = spaceFrom({radius, 0, 0})->find("Giant")->centre;
  ASSERT_NEAR(glm::length(giant) / kAuMetres, 40, 1);
  const glm::dvec3 up = glm::normalize(giant);
  const Ecef eye = up * (radius + 2);
  const Camera camera = aimed(eye, giant, 2, home_.ellipsoid);
  const glm::dmat3 axes = ecefFromView(camera);

  const auto glowing = [&](glm::vec3 colour) {
    return site_.keep(assets::boxModel({0.1, 0.1, 0.1}, {.colour = {colour, 1}, .unlit = true}));
  };
  site_.add({.model = glowing({1, 0, 0})});
  site_.add({.model = glowing({0, 1, 0})});
  site_.settings.space = scene::Space{.orbits = true, .labels = false};
  site_.settings.epoch = time_;
  for (const Light light : {Light::kHillshade, Light::kSun}) {
    Picture picture = pictureIn(light);
    picture.space = spaceFrom(eye);
    auto stage = std::make_shared<scene::Stage>(*picture.stage);
    stage->nodes[0].ecefFromNode = {axes[0], axes[2], axes[1],
                                    eye + axes * glm::dvec3(-0.05, -0.05, 1.051)};
    stage->nodes[1].ecefFromNode = {axes[0], axes[2], axes[1],
                                    eye + axes * glm::dvec3(-0.05, 0, 1.05)};
    picture.stage = stage;
    const Image image = draw({camera, kSize}, picture);
    int wrong = 0;
    for (int y = 60; y < 132; ++y) {
      for (int x = 60; x < 132; ++x) {
        if (std::abs(x - 96) < 3 || std::abs(y - 96) < 3) continue;
        const Rgba pixel = image.at(x, y);
        const int most = std::max({pixel.r, pixel.g, pixel.b});
        wrong += most < 60 || most != (x > 96 ? pixel.b : y < 96 ? pixel.g : pixel.r);
      }
    }
    EXPECT_EQ(wrong, 0);
  }
}

}  // namespace
}  // namespace tellurion
