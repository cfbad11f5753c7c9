// Reads the files that are to be added to a plan. It needs no window, and a worker calls it.
#pragma once

#include <stop_token>

#include "apps/viewer/input.h"
#include "base/progress.h"
#include "scene/scene.h"

namespace tellurion::viewer {

struct Refusal {
  Input input;
  Error error;
};

struct Reading {
  std::vector<Input> accepted;
  scene::Scene items;                      // The layers that were imported.
  std::vector<scene::Layer> maps;          // One that the plan has already keeps its id.
  std::map<scene::Id, double> cellMetres;  // Of the maps, old and new, that hold only heights.
  std::optional<World> world;              // It has those maps open.
  std::optional<scene::Time> time;         // At which the new tracks show whole.
  std::vector<std::string> skips;          // What the imported files hold that was left out.
  std::vector<Refusal> refusals;
};

// What the files are added to.
struct Setting {
  std::shared_ptr<const scene::Scene> scene;
  scene::Time time;
  World world;
  InputOptions options;
  WarningSink warn;  // The maps keep it.
};

// Fails only if it is stopped.
[[nodiscard]] Result<Reading> readInputs(std::vector<Input> inputs, const Setting& setting,
                                         const ProgressSink& progress, const std::stop_token& stop);

}  // namespace tellurion::viewer
