#include "scene/particles.h"

#include <algorithm>
#include <numbers>

#include "scene/animation.h"
#include "scene/environment.h"
#include "scene/motion.h"

namespace tellurion::scene {
namespace {

// How a kind behaves. Speeds and lives are for an emitter of 1 m radius, and grow with the root of
// its radius, as those of buoyant plumes do.
struct Habit {
  int alive;
  double speed, spread;  // Along z, and across it as a share of that.
  double life;
  double settling;  // The share of its life in which it takes the air's speed.
  double rise;      // The speed that it then has, upward.
  double windShare;
  double firstRadius, growth;  // In the emitter's radii, and in metres for each metre gone.
  double opacity;
  Rgba colour;
};

constexpr std::array<Habit, 3> kHabits{{
    {56, 1.6, 0.35, 1.0, 0.3, 3.6, 0.3, 0.7, 0.02, 0.85, {255, 140, 30, 255}},
    {72, 3.0, 0.25, 9.0, 0.12, 1.5, 1.0, 1.0, 0.11, 0.75, {70, 68, 66, 255}},
    {128, 5.0, 0.2, 1.4, 1.0, -13.0, 0.7, 0.5, 0.055, 0.3, {255, 255, 255, 255}},
}};

// Evenly from 0 to 1, by Steele, Lea and Flood's SplitMix64.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}
  double roll() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return static_cast<double>((bits ^ bits >> 31) >> 11) * 0x1p-53;
  }
  glm::dvec2 inDisc() {
    const double angle = 2 * std::numbers::pi * roll();
    return glm::dvec2(std::cos(angle), std::sin(angle)) * std::sqrt(roll());
  }

 private:
  std::uint64_t state_;
};

// Where the thing that carries an emitter was, so that what has left it stays behind.
class Carrier {
 public:
  Carrier(const Stage& stage, const PlacedNode& emitter)
      : scene_(*stage.scene), root_(emitter.item) {
    // Parents come first, which also ends a loop of them.
    for (const PlacedNode* node = &emitter; node;) {
      root_ = node->item;
      const PlacedNode* parent = stage.find(node->node().parent);
      node = parent < node ? parent : nullptr;
    }
    position_ = findChannel(root_->animation, "position");
    offset_ = findChannel(root_->animation, "node.offset_m");
    moving_ = position_ || offset_ || moves(scene_, *root_);
  }

  // Only its differences mean anything.
  Ecef at(Time time) const {
    if (!moving_) return Ecef(0);
    const Seconds elapsed = time - scene_.settings.epoch;
    const Position position = position_ ? std::get<Position>(valueAt(*position_, elapsed))
                                        : positionAt(scene_, *root_, time);
    const glm::dvec3 offset =
        offset_ ? std::get<glm::dvec3>(valueAt(*offset_, elapsed)) : glm::dvec3(0);
    return scene_.settings.home.ellipsoid.toEcef(
               {position.place, EllipsoidHeight(position.height.metres)}) +
           ecefFromLocal(position.place) * offset;
  }

 private:
  const Scene& scene_;
  const Item* root_;
  const Channel *position_, *offset_;
  bool moving_;
};

// The same for each copy of a scene, whatever its ids, and different for emitters side by side.
std::uint64_t seedOf(const Stage& stage, const PlacedNode& emitter) {
  return static_cast<std::uint64_t>(std::ranges::count_if(
             stage.emitters, [&](std::uint32_t index) { return &stage.nodes[index] < &emitter; }))
         << 48;
}

}  // namespace

void addParticles(const Stage& stage, const PlacedNode& node, Time time,
                  std::vector<Particle>& particles) {
  const Emitter& emitter = *node.node().emitter;
  const Channel* strengths = findChannel(node.item->animation, "node.emitter.strength");
  if (!node.shown || (emitter.strength <= 0 && !strengths)) return;
  const Habit& habit = kHabits.at(static_cast<std::size_t>(emitter.kind));
  const double radius = emitter.radiusMetres * node.scale;
  const bool falls = habit.rise < 0;
  const double pace = falls ? 1 : std::sqrt(std::max(radius, 0.01));
  const double speed = emitter.metresPerSecond.value_or(habit.speed * pace);
  // Spray lasts until it is back down.
  const double life = emitter.life ? emitter.life->count()
                      : falls      ? std::max(habit.life * speed / habit.speed, 0.5)
                                   : habit.life * pace;
  const double settling = habit.settling * life;
  const double rise = falls ? -9.81 * settling : habit.rise * pace;

  const Settings& settings = stage.scene->settings;
  const glm::dmat3 local = ecefFromLocal(settings.home.ellipsoid.toGeodetic(node.origin()).place);
  const Wind wind = environmentAt(settings, time).wind;
  const glm::dvec3 air =
      local * glm::dvec3(-glm::dvec2(std::sin(wind.from.radians()), std::cos(wind.from.radians())) *
                             (wind.metresPerSecond * habit.windShare),
                         rise);
  const glm::dmat3 axes = glm::dmat3(node.ecefFromNode) / double{node.scale};
  const Carrier carrier(stage, node);
  const Ecef now = carrier.at(time);
  const std::uint64_t seed = seedOf(stage, node);

  const double births = (time - settings.epoch).count() / life * habit.alive;
  const auto newest = static_cast<std::int64_t>(std::floor(births));
  for (std::int64_t number = newest - habit.alive; number <= newest; ++number) {
    Dice dice(seed + static_cast<std::uint64_t>(number) * 0x632be59bd9b4e019);
    const double spent = (births - static_cast<double>(number) - dice.roll()) / habit.alive;
    if (spent < 0 || spent >= 1) continue;
    const Seconds age(spent * life);
    const double strength = strengths
                                ? std::get<double>(valueAt(*strengths, time - age - settings.epoch))
                                : emitter.strength;
    if (strength <= 0) continue;

    // Its speed relaxes from the jet's to the air's.
    const double jetSeconds = settling * (1 - std::exp(-age.count() / settling));
    const glm::dvec2 start = dice.inDisc();
    const glm::dvec2 aside = dice.inDisc() * habit.spread;
    const glm::dvec3 jet = axes * glm::dvec3(aside, 0.7 + 0.6 * dice.roll()) * speed;
    const double vigour = std::sqrt(strength);
    const glm::dvec3 gone = jet * jetSeconds * vigour + air * (age.count() - jetSeconds) *
                                                            (falls ? 1 : 0.8 + 0.4 * dice.roll());
    const double grown = habit.growth * (falls ? speed * age.count() : glm::length(gone));
    const glm::dvec2 eddy = dice.inDisc();
    const glm::dvec3 wander = local * glm::dvec3(eddy, dice.roll() - 0.5) * (0.9 * grown);
    // Flames draw together as they rise, and burn away.
    const double narrowed = emitter.kind == Emitter::Kind::kFire ? 1 - 0.65 * spent : 1;

    const double fade =
        glm::smoothstep(0.0, falls ? 0.04 : 0.08, spent) * (1 - glm::smoothstep(0.45, 1.0, spent));
    particles.push_back(
        {.position = node.origin() + (carrier.at(time - age) - now) + gone + wander +
                     axes * glm::dvec3(start * (radius * narrowed * std::min(vigour, 1.0)), 0),
         .radius = static_cast<float>((habit.firstRadius * radius * narrowed * vigour + grown) *
                                      (0.75 + 0.5 * dice.roll())),
         .opacity = static_cast<float>(std::min(habit.opacity * vigour, 1.0) * fade),
         .spent = static_cast<float>(spent),
         .seed = static_cast<float>(dice.roll()),
         .colour = emitter.colour.value_or(habit.colour),
         .kind = emitter.kind});
  }
}

}  // namespace tellurion::scene
