#include "scene/particles.h"
#include "render/models/test_site.h"
#include "scene/animation.h"
#include "scene/environment.h"

namespace tellurion {
namespace {

using scene::Emitter;
using scene::Seconds;

class Particles : public DrawingSite {
 protected:
  Particles() { site_.settings.environment = scene::Environment{.wind = {0}}; }

  std::vector<scene::Particle> at(double seconds) {
    const scene::Time time = site_.settings.epoch + Seconds(seconds);
    const auto stage = site_.at(scene::sceneAt(site_.scene(), time), Seconds(seconds));
    std::vector<scene::Particle> particles;
    addParticles(*stage, stage->nodes[stage->emitters[0]], time, particles);
    return particles;
  }

  // Of those in the second half of their lives.
  glm::dvec3 middleOfOld(double seconds) {
    glm::dvec4 sum(0);
    for (const scene::Particle& particle : at(seconds)) {
      if (particle.spent > 0.5F) sum += glm::dvec4(scene::TestStage::localOf(particle.position), 1);
    }
    return sum / sum.w;
  }
};

TEST_F(Particles, EachMovesSmoothlyWhateverWasAskedBefore) {
  site_.add({.emitter = Emitter{}});
  const auto first = at(100);
  at(7);
  int followed = 0;
  for (const scene::Particle& later : at(100.04)) {
    const auto same = std::ranges::find(first, later.seed, &scene::Particle::seed);
    if (same == first.end()) continue;
    ++followed;
    EXPECT_LT(glm::distance(same->position, later.position), 0.2);
  }
  EXPECT_GE(followed, 69);
}

TEST_F(Particles, SmokeRisesAndGoesWithTheWind) {
  site_.settings.environment = scene::Environment{.wind = {10, Degrees(270)}};
  site_.add({.emitter = Emitter{.life = Seconds(8)}});
  // They are 6 s old on average, and took about 1 s to gain the wind's speed.
  const glm::dvec3 middle = middleOfOld(50);
  EXPECT_NEAR(middle.x, 50, 4);
  EXPECT_NEAR(middle.y, 0, 2);
  EXPECT_GT(middle.z, 7);
}

TEST_F(Particles, SmokeStaysBehindWhatMoves) {
  const scene::Id ship = site_.add(
      {}, {.position = {scene::TestStage::kPlace}, .motion = scene::Motion{5, Degrees(0)}});
  site_.add({.parent = ship, .emitter = Emitter{.life = Seconds(8)}});
  EXPECT_NEAR(middleOfOld(20).y, 5 * (20 - 6), 2);
}

TEST_F(Particles, SprayFallsAndSmokeOutlastsItsSource) {
  site_.add({.emitter = Emitter{.kind = Emitter::Kind::kSpray, .life = Seconds(4)}});
  EXPECT_LT(middleOfOld(20).z, -10);

  site_.items.clear();
  const scene::Channel stops{"node.emitter.strength",
                             {{Seconds(0), 1.0, scene::Easing::kStep}, {Seconds(10), 0.0}}};
  site_.add({.emitter = Emitter{.life = Seconds(8)}},
            {.position = {scene::TestStage::kPlace}, .animation = scene::Animation{{stops}}});
  EXPECT_NEAR(static_cast<double>(at(14).size()), static_cast<double>(at(9).size()) / 2, 2);
  EXPECT_TRUE(at(18.1).empty());
}

TEST_F(Particles, AFireGlowsInEveryLightUnlessAWallHidesIt) {
  site_.add({.emitter = Emitter{.kind = Emitter::Kind::kFire}});
  site_.add({.offset = {0, 3, 0},
             .model = site_.keep(assets::boxModel({8, 0.2, 8}, {.colour = {0, 0, 0.1, 1}}))});
  for (const Light light : {Light::kHillshade, Light::kSun}) {
    for (const double heading : {0, 180}) {
      lookAt({0, 0, 1}, 12, heading, -5);
      const auto orange = std::ranges::count_if(drawIn(light).pixels, [](Rgba colour) {
        return colour.r > 180 && colour.r > colour.b + 60;
      });
      if (heading == 0) {
        EXPECT_GT(orange, 300);
      } else {
        EXPECT_EQ(orange, 0);
      }
    }
  }
}

}  // namespace
}  // namespace tellurion
