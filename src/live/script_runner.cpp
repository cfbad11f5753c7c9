#include "live/script_runner.h"

#include "live/editing/ledger.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;

constexpr auto kStepInterval = 50ms;
// Timers count from the epoch. One further back than this has nothing to do with the present.
constexpr auto kLongestCatchUp = 1h;

}  // namespace

ScriptRunner::ScriptRunner(scene::Scene scene, script::Host host, const SceneClock& clock,
                           std::function<void()> onChanges)
    : host_(std::move(host)),
      onChanges_(std::move(onChanges)),
      stored_(std::move(scene)),
      clock_(clock),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void ScriptRunner::setClock(const SceneClock& clock) {
  const std::lock_guard lock(mutex_);
  clock_ = clock;
}

void ScriptRunner::follow(scene::Command edit) {
  const std::lock_guard lock(mutex_);
  edits_.push_back(std::move(edit));
}

ScriptRunner::Changes ScriptRunner::take() {
  const std::lock_guard lock(mutex_);
  return std::exchange(changes_, {});
}

void ScriptRunner::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  for (bool running = true; !stop.stop_requested();) {
    const SceneClock clock = clock_;
    std::vector<scene::Command> edits = std::exchange(edits_, {});
    lock.unlock();
    if (const auto stepped = running ? step(clock, edits, stop) : Result<>(); !stepped) {
      running = false;
      if (!stop.stop_requested())
        host_.warn("The scene's scripts have stopped. " + stepped.error().message);
      publish(std::make_shared<const scene::Scene>(stored_));
    }
    lock.lock();
    never_.wait_for(lock, stop, kStepInterval, [] { return false; });
  }
}

Result<> ScriptRunner::step(const SceneClock& clock, std::vector<scene::Command>& edits,
                            const std::stop_token& stop) {
  scene::ItemLists lists;
  const auto make = [&](scene::Scene& scene) {
    for (scene::Command& edit : edits) {
      if (auto edited = editedBy(scene, edit, lists)) scene = std::move(*edited);
    }
  };
  make(stored_);
  const scene::Time time = clock.at(wallTime());
  if (!playback_ || time < last_ - 1s) {
    scene::Scene first = stored_;
    const scene::Seconds since = time - first.settings.epoch;
    if (since < 0s || since > kLongestCatchUp) first.settings.epoch = time;
    playback_.emplace(std::make_shared<const scene::Scene>(std::move(first)), host_);
    playback_->setStop(stop);
    const auto opening = playback_->opening();
    if (!opening) return failure(opening);
    // A script may set the epoch itself.
    const scene::Time epoch = opening->scene->settings.epoch;
    origin_ = time < epoch || time - epoch > kLongestCatchUp ? time : epoch;
    last_ = time;
  } else if (!edits.empty()) {
    auto state = playback_->session()->state();
    if (!state) return failure(state);
    scene::Scene edited = *state->scene;
    make(edited);
    state->scene = std::make_shared<const scene::Scene>(std::move(edited));
    playback_->session()->resume(std::move(*state));
  }
  last_ = std::max(last_, time);
  script::Session& session = *playback_->session();
  return session.advanceTo(last_ - origin_)
      .and_then([&] { return session.state(); })
      .map([&](const script::Session::State& state) {
        if (state.scene != played_ || !edits.empty()) publish(state.scene);
      });
}

void ScriptRunner::publish(const std::shared_ptr<const scene::Scene>& played) {
  played_ = played;
  decltype(live_) live;
  for (const scene::FlatLayer& flat : scene::flatLayers(*played)) {
    const scene::Layer* stored = scene::findLayer(stored_, flat.layer->id);
    if (stored && stored->items == flat.layer->items) continue;
    for (const scene::ItemPtr& item : *flat.layer->items) {
      const scene::ItemPtr before = scene::findItem(stored_, item->id);
      if (before != item && !(before && *before == *item)) live[item->id] = {item, !flat.visible};
    }
  }
  for (const scene::FlatLayer& flat : scene::flatLayers(stored_)) {
    const scene::Layer* now = scene::findLayer(*played, flat.layer->id);
    if (now && now->items == flat.layer->items) continue;
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (!scene::findItem(*played, item->id)) live[item->id] = {item, true};
    }
  }

  // Their scene, with its epoch where their timers began on the server's clock.
  auto placed = std::make_shared<scene::Scene>(*played);
  const scene::Seconds shift = origin_ - std::exchange(placed->settings.epoch, origin_);
  const std::lock_guard lock(mutex_);
  for (const auto& [id, entry] : live) {
    if (const auto known = live_.find(id); known != live_.end() && known->second == entry) continue;
    scene::Item item = *entry.first;
    item.visible = item.visible && !entry.second;
    if (item.motion && item.motion->since)
      item.motion = scene::Motion{item.motion->metresPerSecond, item.motion->course,
                                  *item.motion->since + shift};
    changes_.items.emplace_back(id, std::make_shared<const scene::Item>(std::move(item)));
  }
  for (const auto& entry : live_) {
    if (!live.contains(entry.first)) changes_.items.emplace_back(entry.first, nullptr);
  }
  live_ = std::move(live);
  changes_.scene = std::move(placed);
  onChanges_();
}

}  // namespace tellurion::live
