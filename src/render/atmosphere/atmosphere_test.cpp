#include <glm/gtc/packing.hpp>

#include "astro/earth_sky.h"
#include "render/atmosphere/test_path_tracer.h"
#include "render/sun/daylight.h"
#include "render/test_drawing.h"

namespace tellurion {
namespace {

struct Look {
  double fromSun, pitch;  // Degrees.
};

class Air : public Drawing {
 protected:
  // The ground's colour gives it the albedo that the air's tables assume.
  Air() {
    auto ground = std::make_shared<TestGround>();
    ground->colour = [](LatLon) { return Rgba{114, 114, 114, 255}; };
    use(ground, kSphere);
    picture_.scene = std::make_shared<scene::Scene>(scene::Scene{
        .settings = {.environment = scene::Environment{.cityLights = 0, .shadows = false}}});
  }

  // On the equator at the equinox, in the afternoon, and under a new Moon.
  void expectTraced(double sunDegrees, double metres, const std::vector<Look>& looks,
                    double tolerance = 0.05) {
    for (const Look& look : looks) {
      const Ecef sun = astro::earthSkyAt(picture_.time).sun;
      Camera camera = cameraAt(0, glm::degrees(std::atan2(sun.y, sun.x)) + 90 - sunDegrees, metres,
                               270 + look.fromSun, look.pitch);
      camera.fov = Degrees(3);
      draw(TerrainRequest{camera, {9, 9}}, picture_);
      const View& view = frame_.snapshot->view();
      const Daylight light = daylightAt(view.eye, kSphere, picture_.time, {});
      const auto drawn = renderer_->readBackLight().at(4, 4);
      for (int channel = 0; channel < 3; ++channel) {
        PathTracer tracer(light.air, kSphere.ellipsoid.equatorialRadius, light.toSun, channel);
        const double ratio =
            glm::unpackHalf1x16(drawn[channel]) / (light.exposure * light.sunLux) /
            tracer.radiance(view.eye, view.ecefFromView[2], sunDegrees < 5 ? 16000 : 3000);
        EXPECT_NEAR(ratio, 1, tolerance) << "Sun " << sunDegrees << ", " << look.fromSun
                                         << " round, " << look.pitch << " up, channel " << channel;
      }
    }
  }

  const Body kSphere{{6378137, 0}};
  Picture picture_{.light = Light::kSun, .time = *scene::timeIn("2015-03-20T20:00Z")};
};

TEST_F(Air, TheSkyHasTheRadianceThatAPathTracerFinds) {
  const std::vector<Look> round{{0, 89}, {15, 20}, {20, 2}, {90, 30}, {90, 2}, {180, 12}, {180, 3}};
  for (const double sun : {70, 8}) expectTraced(sun, 2, round);
  expectTraced(40, 10e3, round);
  expectTraced(40, 400e3, {{0, -19.5}, {90, -19.3}});
}

TEST_F(Air, SoHasItAtSunsetAndInTwilight) {
  expectTraced(1, 2, {{0, 89}, {20, 2}, {180, 3}});
  expectTraced(-3, 2, {{0, 89}, {20, 2}, {90, 2}});
}

TEST_F(Air, SoHasTheGroundSeenThroughIt) {
  expectTraced(40, 3000, {{30, -2.5}, {90, -10}, {180, -60}});
  expectTraced(40, 400e3, {{0, -89}, {90, -25}});
}

// These are the worst that are known: the Earth's shadow, and the limb just under a setting Sun.
TEST_F(Air, TheHardestDirectionsAreWithinAnEighth) {
  expectTraced(-3, 2, {{180, 3}}, 0.125);
  expectTraced(-0.7, 3200, {{0, -1.9}, {0, -1.63}}, 0.125);
}

}  // namespace
}  // namespace tellurion
