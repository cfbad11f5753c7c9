#include "script/playback.h"

#include "scene/scripts.h"

namespace tellurion::script {

bool hasScripts(const scene::Scene& scene) {
  return scene.settings.scripts && !scene.settings.scripts->list.empty();
}

Playback::Playback(std::shared_ptr<const scene::Scene> scene, Host host)
    : scene_(std::move(scene)), host_(std::move(host)) {}

void Playback::setStop(std::stop_token stop) {
  stop_ = std::move(stop);
  if (session_) session_->setStop(stop_);
}

void Playback::setScene(std::shared_ptr<const scene::Scene> scene, World world) {
  scene_ = std::move(scene);
  host_.world = std::move(world);
  session_.reset();
}

Result<> Playback::start() {
  session_.reset();
  printed_ = 0;
  Host host = host_;
  host.print = [this](const std::string& line) {
    if (++printed_ <= mostPrinted_) return;
    mostPrinted_ = printed_;
    host_.print(line);
  };
  // So that a command which a trusted script runs on its scene does not run the script again.
  scene::Scene bare = *scene_;
  bare.settings.scripts = {};
  auto session = std::make_unique<Session>(
      std::move(host), std::make_shared<const scene::Scene>(std::move(bare)), Role::kScene);
  session->setStop(stop_);
  if (hasScripts(*scene_)) {
    for (const auto& [name, source] : scene_->settings.scripts->list) {
      if (auto ran = session->run(source, name.empty() ? "script" : name); !ran) return ran;
    }
  }
  return session->state().map([&](const Session::State& state) {
    scene::Scene opened = *state.scene;
    if (settings_) opened.settings = *settings_;
    epoch_ = opened.settings.epoch;
    session->resume({std::make_shared<const scene::Scene>(std::move(opened))});
    session_ = std::move(session);
  });
}

Result<Session::State> Playback::opening() {
  const bool fresh = session_ && !session_->lastTimer();
  return (fresh ? Result<>() : start()).and_then([&] { return session_->state(); });
}

void Playback::overrule(scene::Settings settings) {
  settings_ = std::move(settings);
  const auto state = session_ && !session_->lastTimer() ? session_->state() : Session::State();
  if (!state || !state->scene) return session_.reset();
  scene::Scene opened = *state->scene;
  opened.settings = *settings_;
  epoch_ = settings_->epoch;
  session_->resume({std::make_shared<const scene::Scene>(std::move(opened))});
}

Result<Session::State> Playback::at(scene::Time time) {
  if (!session_ || session_->lastTimer() > time - epoch_) {
    if (const auto started = start(); !started) return failure(started);
  }
  auto state = session_->advanceTo(time - epoch_).and_then([&] { return session_->state(); });
  if (!state) session_.reset();
  return state;
}

Result<> Playback::direct(Picture& picture, Camera& camera) {
  return at(picture.time).map([&](const Session::State& state) {
    const scene::Settings& settings = state.scene->settings;
    picture.scene = state.scene;
    picture.aids = settings.aids;
    picture.light = settings.light;
    picture.exaggeration = settings.exaggeration;
    if (state.shading) picture.shading = state.shading;
    camera = state.camera.value_or(camera);
  });
}

}  // namespace tellurion::script
