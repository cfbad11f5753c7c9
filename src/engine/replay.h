// A recording as an input.
#pragma once

#include <stop_token>
#include "feeds/recording/player.h"

namespace tellurion {

struct World;

// The recording among its inputs. Null if there is none.
[[nodiscard]] Result<std::shared_ptr<const feeds::Recording>> recordingOf(const World& world,
                                                                          const WarningSink& warn);

// A recording over the other inputs. They lend their maps and models, and keep the layers that are
// not the recorded plan's.
class Replay {
 public:
  Replay(const std::shared_ptr<const feeds::Recording>& recording, const scene::Scene& others);

  // With the recorded settings, and no scripts.
  scene::Scene planAt(scene::Time time);
  // With the entities too, and with these settings.
  scene::Scene sceneAt(scene::Time time, scene::Settings settings);
  // The same without predictions, which reach far beyond what a view should frame.
  scene::Scene stillAt(scene::Time time, scene::Settings settings);

 private:
  feeds::PlanPlayer plan_;
  feeds::PicturePlayer picture_;
  scene::Scene others_;
  std::vector<scene::Layer> kept_;
};

// The plan at `last`, and a layer of what was tracked until then, each with its whole track. With
// a name, only what has that name is tracked.
[[nodiscard]] Result<scene::Scene> tracksOf(
    const std::shared_ptr<const feeds::Recording>& recording, scene::Time last,
    const std::string& name = {}, const std::stop_token& stop = {});

}  // namespace tellurion
