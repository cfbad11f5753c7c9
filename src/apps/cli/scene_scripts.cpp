#include "apps/cli/scene_scripts.h"

#include <algorithm>
#include <cstdio>

#include "apps/cli/command.h"
#include "engine/scene_inputs.h"

namespace tellurion {
namespace {

// A timer may run a command within a film, and there is one Interruption at a time.
thread_local std::stop_token heeded;

}  // namespace

CommandStop::CommandStop(const script::Caller* caller)
    : token_(caller && caller->stop.stop_possible() ? caller->stop : heeded) {
  if (!token_.stop_possible()) heeded = token_ = interruption_.emplace().token();
}

CommandStop::~CommandStop() {
  if (interruption_) heeded = {};
}

script::Host trustedHost() {
  return {.trusted = true, .limits = {}, .commands = commandsForScripts(), .warn = reportWarning};
}

Result<> SceneScripts::open(const ViewArguments& view, OpenedScene& opened,
                            const WarningSink& warn) {
  if (!view.runsScripts || !script::hasScripts(opened.scene)) return {};
  script::Host host = view.trustsScripts ? trustedHost() : script::Host();
  host.world = opened.world;
  host.warn = warn;
  // The standard output is the command's.
  host.print = [](const std::string& line) {
    std::fputs((printable(line) + "\n").c_str(), stderr);
  };
  const auto file = std::ranges::find_if(opened.world.documents,
                                         [](const auto& path) { return isSceneInput({path}); });
  if (file != opened.world.documents.end()) host.folder = file->parent_path();

  const auto stored = std::make_shared<const scene::Scene>(std::move(opened.scene));
  playback_ = std::make_shared<script::Playback>(stored, std::move(host));
  playback_->setStop(view.caller && view.caller->stop.stop_possible() ? view.caller->stop : heeded);
  const auto state = playback_->opening();
  if (!state) return failure(state);
  opened.scene = *state->scene;
  if (haveSameMaps(*stored, opened.scene)) return {};
  return worldOfScene(opened.scene, view.inputOptions, warn, &opened.world).map([&](World world) {
    for (const auto& unopened : world.unopened) warn(unopened.second.message);
    world.documents = opened.world.documents;
    opened.world = std::move(world);
  });
}

Result<> SceneScripts::begin(const ViewArguments& view, OpenedView& opened) const {
  if (!playback_ && !view.caller) return {};
  if (playback_) playback_->overrule(opened.picture.scene->settings);
  opened.direct = [playback = playback_, caller = view.caller,
                   placed = view.camera.at || view.camera.lookAt](Picture& picture,
                                                                  Camera& camera) {
    Camera moved = camera;
    Result<> done = playback ? playback->direct(picture, moved) : Result<>();
    if (done && caller && caller->direct) done = caller->direct(picture, moved);
    if (!placed) camera = moved;
    return done;
  };
  return opened.direct(opened.picture, opened.camera);
}

}  // namespace tellurion
