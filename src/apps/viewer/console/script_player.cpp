#include "apps/viewer/console/script_player.h"

#include <QPointer>
#include "apps/cli/scene_scripts.h"

namespace tellurion::viewer {

using script::Session;

ScriptPlayer::ScriptPlayer(Desk desk, std::function<void(const std::string&)> print)
    : desk_(std::move(desk)), print_(std::move(print)) {
  Plan& plan = desk_.plan;
  scripts_ = plan.scene()->settings.scripts;
  plan.listen(Plan::Topic::kScene, this, [this, &plan] {
    const auto before = std::exchange(scripts_, plan.scene()->settings.scripts);
    before == scripts_ ? follow() : restart();
  });
  plan.listen(Plan::Topic::kTime, this, [this] { follow(); });
  plan.listen(Plan::Topic::kSelection, this, [this, &plan] {
    tell([items = *plan.selection()](Session& session) { return session.select(items); });
  });
}

ScriptPlayer::~ScriptPlayer() {
  stop_.request_stop();
}

bool ScriptPlayer::trusted() const {
  return trusted_ && trusted_ == scripts_;
}

void ScriptPlayer::setTrusted(bool trusted) {
  trusted_ = trusted ? scripts_ : scene::Shared<scene::Scripts>();
  restart();
}

void ScriptPlayer::stop() {
  stop_.request_stop();
  resting_ = true;
  playback_.reset();
  events_.clear();
  onScene({});
  onChange();
}

void ScriptPlayer::restart() {
  stop();
  resting_ = false;
  follow();
  onChange();
}

void ScriptPlayer::expectAnotherPlan() {
  stop();
  trusted_ = {};
  scripts_ = {};
  opening_ = true;
  resting_ = false;
}

void ScriptPlayer::click(const scene::Position& place) {
  tell([place](Session& session) { return session.click(place); });
}

void ScriptPlayer::tell(Event event) {
  if (!playback_) return;
  events_.push_back(std::move(event));
  follow();
}

std::shared_ptr<script::Playback> ScriptPlayer::newPlayback() const {
  if (resting_ || !script::hasScripts(*desk_.plan.scene())) return nullptr;
  script::Host host = trusted() ? trustedHost() : script::Host();
  host.world = desk_.workspace.world();
  host.folder = desk_.planFolder();
  host.print = print_;
  host.warn = desk_.warn;
  return std::make_shared<script::Playback>(desk_.plan.scene(), std::move(host));
}

void ScriptPlayer::follow() {
  const Plan& plan = desk_.plan;
  if (!script::hasScripts(*plan.scene())) opening_ = false;
  if (busy_ || resting_ || !script::hasScripts(*plan.scene())) return;
  if (playback_ && played_ == plan.scene() && playedTime_ == plan.time() && events_.empty()) return;
  busy_ = true;
  onChange();
  desk_.workspace.whenOpen([this, &plan, alive = QPointer(this)] {
    if (!alive) return;
    if (!playback_) playback_ = newPlayback();
    if (!playback_) {
      busy_ = false;
      return onChange();
    }
    const bool edited = std::exchange(played_, plan.scene()) != plan.scene();
    playedTime_ = opening_ ? std::nullopt : std::optional(plan.time());
    stop_ = {};
    worker_.run(
        [playback = playback_, edited, scene = played_, world = desk_.workspace.world(),
         time = playedTime_, events = std::exchange(events_, {}), stop = stop_.get_token()] {
          if (edited) playback->setScene(scene, world);
          playback->setStop(stop);
          auto state = time ? playback->at(*time) : playback->opening();
          for (const Event& event : events) {
            if (state)
              state = event(*playback->session()).and_then([&] {
                return playback->session()->state();
              });
          }
          return state;
        },
        [this, playback = playback_.get(),
         stop = stop_.get_token()](const Result<Session::State>& state) {
          if (!stop.stop_requested() && playback == playback_.get()) {
            if (!state) this->stop();
            state ? show(*state) : onError(state.error());
          }
          busy_ = false;
          onChange();
          follow();
        });
  });
}

void ScriptPlayer::show(const Session::State& state) {
  onScene(state);
  if (state.shading) desk_.map.restyle().shading = state.shading;
  if (std::exchange(camera_, state.camera) != state.camera && state.camera)
    desk_.map.navigate().jumpTo(*state.camera);
  if (!std::exchange(opening_, false)) return;
  const scene::Settings &shown = state.scene->settings, &stored = played_->settings;
  if (shown.epoch != stored.epoch || shown.time != stored.time)
    desk_.plan.setTime(shown.time.value_or(shown.epoch));
  if (shown.camera && shown.camera != stored.camera) desk_.map.navigate().jumpTo(*shown.camera);
}

}  // namespace tellurion::viewer
