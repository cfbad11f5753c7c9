#pragma once

#include "audio/earshot.h"
#include "engine/film/film_set.h"
#include "scene/lightning.h"
#include "scene/stage_builder.h"

namespace tellurion {

// Whether a node has a sound, or the environment thunder.
bool hasSounds(const scene::Scene& scene);

// Works out what a camera hears of a scene. The answer depends on the arguments alone.
class Hearing {
 public:
  // The scene of `set` is not used.
  explicit Hearing(FilmSet set) : set_(std::move(set)) {}

  // `scene` has its keyframes still to be applied. Only where `hasSea` can the camera be submerged.
  audio::Earshot at(const std::shared_ptr<const scene::Scene>& scene, scene::Time time,
                    const Camera& camera, bool hasSea);

 private:
  // A little more than can be heard, since finding them takes milliseconds.
  struct Strikes {
    scene::Settings settings;
    scene::Time from;
    Ecef eye;
    std::vector<scene::Strike> list;
  };

  void addNodes(scene::Time time, audio::Earshot& earshot);
  void addThunder(scene::Time time, LatLon place, audio::Earshot& earshot);
  const std::vector<scene::Strike>& strikesRound(scene::Time time, LatLon place, const Ecef& eye);
  bool isSubmerged(const Geodetic& eye, scene::Time time) const;

  FilmSet set_;
  std::shared_ptr<const scene::Scene> sounding_;  // Without the nodes that bear no sound.
  scene::StageBuilder builder_;
  std::optional<Strikes> strikes_;
};

}  // namespace tellurion
