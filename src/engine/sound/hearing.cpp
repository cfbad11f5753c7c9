#include "engine/sound/hearing.h"

#include <algorithm>
#include <numbers>

#include "audio/backend.h"
#include "scene/animation.h"
#include "scene/waves.h"

namespace tellurion {
namespace {

using scene::Seconds;

constexpr double kThunderCarriesMetres = 12'000;
constexpr double kThunderReferenceMetres = 1500;
constexpr double kThunderHeightMetres = 400;
constexpr Seconds kThunderIsOverAfter{65};  // The longest delay, and a roll of 30 s.

bool sounds(const scene::ItemPtr& item) {
  return item->node && item->node->sound;
}

void dropOtherNodes(std::vector<scene::Layer>& layers, const scene::IdSet& kept) {
  // A shape may be the route that another item follows.
  const auto isOther = [&](const scene::ItemPtr& item) {
    return item->node && !item->shape && !kept.contains(item->id);
  };
  for (scene::Layer& layer : layers) {
    dropOtherNodes(layer.children, kept);
    if (std::ranges::none_of(*layer.items, isOther)) continue;
    std::vector<scene::ItemPtr> items = *layer.items;
    std::erase_if(items, isOther);
    layer.items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items));
  }
}

std::shared_ptr<const scene::Scene> soundingPartOf(const scene::Scene& scene) {
  scene::IdSet kept;
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (!sounds(item)) continue;
      scene::ItemPtr next = item;
      while (next && next->node && kept.insert(next->id).second)
        next = findItem(scene, next->node->parent);
    }
  }
  scene::Scene part{.layers = scene.layers, .settings = scene.settings};
  dropOtherNodes(part.layers, kept);
  return std::make_shared<const scene::Scene>(std::move(part));
}

// From its first keyframe, within one round. Between keyframes a channel is at most cubic, which
// Gauss's rule of two points integrates exactly.
double integralUpTo(const scene::Channel& channel, Seconds end) {
  const auto over = [&](Seconds from, Seconds to) {
    const Seconds middle = (from + to) / 2, half = (to - from) / 2;
    const auto value = [&](double side) {
      return std::get<double>(valueAt(channel, middle + half * side * std::numbers::inv_sqrt3));
    };
    return half.count() * (value(-1) + value(1));
  };
  double sum = 0;
  Seconds from = channel.keys.front().at;
  for (const scene::Keyframe& key : channel.keys) {
    if (key.at >= end) break;
    sum += over(std::exchange(from, key.at), key.at);
  }
  return sum + over(from, end);
}

// How much of its file has been played: the integral of its pitch since its start.
double secondsInto(const scene::Item& item, Seconds now) {
  const scene::Sound& sound = *item.node->sound;
  const scene::Channel* pitch = findChannel(item.animation, "node.sound.pitch");
  if (pitch == nullptr) return (now - sound.start).count() * sound.pitch;
  const auto upTo = [&](Seconds time) {
    const Seconds within = timeInChannel(*pitch, time), last = pitch->keys.back().at;
    const double rounds = within < time ? (time - within) / (last - pitch->keys.front().at) : 0;
    return rounds * integralUpTo(*pitch, last) + integralUpTo(*pitch, within);
  };
  return upTo(now) - upTo(sound.start);
}

}  // namespace

bool hasSounds(const scene::Scene& scene) {
  const scene::Settings& settings = scene.settings;
  return (settings.environment && !settings.environment->thunder.empty()) ||
         findChannel(settings.animation, "thunder") != nullptr ||
         std::ranges::any_of(flatLayers(scene), [](const scene::FlatLayer& flat) {
           return flat.visible && std::ranges::any_of(*flat.layer->items, sounds);
         });
}

audio::Earshot Hearing::at(const std::shared_ptr<const scene::Scene>& scene, scene::Time time,
                           const Camera& camera, bool hasSea) {
  if (!sounding_ || scene != set_.scene) sounding_ = soundingPartOf(*scene);
  set_.scene = scene;
  audio::Earshot earshot{.time = time.time_since_epoch().count(),
                         .listener = set_.body.ellipsoid.toEcef(camera.position),
                         .axes = ecefFromView(camera),
                         .submerged = hasSea && isSubmerged(camera.position, time)};
  addNodes(time, earshot);
  addThunder(time, camera.position.place, earshot);
  return earshot;
}

void Hearing::addNodes(scene::Time time, audio::Earshot& earshot) {
  const auto place = [this](const glm::dvec3& up, StatedHeight height) {
    return set_.body.ellipsoid.toEcef(set_.resolve({placeWithNormal(up), height}));
  };
  const auto stage =
      builder_.at(sceneAt(sounding_, time), time, {.place = place, .model = set_.model});
  if (!stage) return;
  for (const std::uint32_t index : stage->sounds) {
    const scene::PlacedNode& placed = stage->nodes[index];
    const scene::Sound& sound = *placed.node().sound;
    if (!placed.shown || sound.file.empty()) continue;
    earshot.sources.push_back(
        {{placed.item->id.value, sound.file, sound.start.count(), sound.loops, sound.ambient},
         placed.origin(),
         secondsInto(*placed.item, time - sounding_->settings.epoch),
         sound.gain,
         sound.pitch,
         sound.referenceMetres});
  }
}

const std::vector<scene::Strike>& Hearing::strikesRound(scene::Time time, LatLon place,
                                                        const Ecef& eye) {
  constexpr Seconds kAhead{10};
  constexpr double kMarginMetres = 1000;
  const scene::Settings& settings = sounding_->settings;
  if (!strikes_ || time < strikes_->from || time >= strikes_->from + kAhead ||
      distance(eye, strikes_->eye) > kMarginMetres / 2 || strikes_->settings != settings) {
    strikes_ = {settings, time, eye,
                strikesNear(settings, place, kThunderCarriesMetres + kMarginMetres,
                            {time - kThunderIsOverAfter, time + kAhead})};
  }
  return strikes_->list;
}

void Hearing::addThunder(scene::Time time, LatLon place, audio::Earshot& earshot) {
  const scene::Environment environment = environmentAt(sounding_->settings, time);
  if (environment.thunder.empty()) return;
  for (const scene::Strike& strike : strikesRound(time, place, earshot.listener)) {
    const Ecef position = set_.body.ellipsoid.toEcef(
        set_.resolve({strike.place, {kThunderHeightMetres, Datum::kSeaLevel}}));
    const double metres = distance(position, earshot.listener);
    if (metres > kThunderCarriesMetres || strike.time > time ||
        time - strike.time > kThunderIsOverAfter)
      continue;
    // No two claps are quite alike.
    const double pitch = 0.8 + 0.3 * static_cast<double>(strike.seed % 1024) / 1024;
    const double since = (time - strike.time).count() - metres / audio::kSpeedOfSound;
    const double fading = 1 - glm::smoothstep(0.6, 1.0, metres / kThunderCarriesMetres);
    earshot.sources.push_back({{strike.seed, environment.thunder},
                               position,
                               since * pitch,
                               environment.thunderGain * fading,
                               pitch,
                               kThunderReferenceMetres});
  }
}

bool Hearing::isSubmerged(const Geodetic& eye, scene::Time time) const {
  const double sea = set_.body.geoid.seaLevel(eye.place).metres;
  const double surface = seaSurfaceAt(sounding_->settings, eye.place, time).height.metres;
  // The ground of a sea is at its level, and that of a dry basin below it.
  return eye.height.metres - sea < surface * set_.exaggeration &&
         set_.groundAt(eye.place).metres > sea - 1;
}

}  // namespace tellurion
