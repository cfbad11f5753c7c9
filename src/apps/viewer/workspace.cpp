#include "apps/viewer/workspace.h"

#include <algorithm>

#include "engine/open_scene.h"

namespace tellurion::viewer {

Workspace::Workspace(Plan& plan, World world, InputOptions options, WarningSink warn)
    : plan_(plan),
      world_(std::move(world)),
      options_(std::move(options)),
      warn_(std::move(warn)),
      followed_(plan.scene()) {
  plan.listen(Plan::Topic::kScene, this, [this] { follow(); });
}

std::vector<Input> Workspace::inputs() const {
  std::vector<Input> inputs;
  for (const scene::FlatLayer& flat : flatLayers(*plan_.scene())) {
    const bool failed = std::ranges::any_of(
        world_.unopened, [&](const auto& one) { return one.first == flat.layer->id; });
    if (flat.visible && !failed && !flat.layer->map.empty()) inputs.push_back({flat.layer->map});
  }
  return inputs;
}

void Workspace::adopt(World opened) {
  adopted_ = std::move(opened);
  followed_ = nullptr;
}

void Workspace::setMapStyle(const std::string& style) {
  options_.settings.assign(style.empty() ? 0 : 1, "style=" + style);
  followed_ = nullptr;
  follow();
}

void Workspace::whenOpen(Task task) {
  waiting_.push_back(std::move(task));
  follow();
}

void Workspace::follow() {
  if (opening_) return;  // It looks again when it has finished.
  const auto before = std::exchange(followed_, plan_.scene());
  if (before && haveSameMaps(*before, *followed_)) {
    for (const Task& task : std::exchange(waiting_, {})) task();
    return;
  }
  opening_ = true;
  onStart();
  worker_.run(
      [scene = followed_, options = options_, warn = warn_,
       earlier = std::exchange(adopted_, {}).value_or(world_)] {
        return worldOfScene(*scene, options, warn, &earlier);
      },
      [this](const Result<World>& world) {
        opening_ = false;
        if (world) world_ = *world;
        onChange();
        if (!world) onFailure(world.error());
        follow();
      });
}

}  // namespace tellurion::viewer
