#include "live/client.h"

#include <mutex>
#include <thread>

#include "live/transport/waiter.h"
#include "live/uplink.h"
#include "scene/item_index.h"

namespace tellurion::live {

using namespace std::chrono_literals;

struct Client::State {
  explicit State(ClientOptions options) : uplink(std::move(options)) {}

  std::mutex mutex;
  Uplink uplink;
  bool touched = false;  // By a caller, who may have news from it.
  Waiter waiter;
  std::jthread thread;

  void run(const std::stop_token& stop, const std::function<void()>& wake) {
    const std::stop_callback onStop(stop, [&] { waiter.wake(); });
    Instant woken;
    for (bool owed = false; !stop.stop_requested();) {
      std::unique_lock lock(mutex);
      const Instant now = steadyNow();
      owed = uplink.service(now) || owed || touched;
      touched = false;
      const int socket = uplink.socket();
      lock.unlock();
      if (owed && now - woken >= 10ms) {
        owed = false;
        woken = now;
        if (wake) wake();
      }
      waiter.wait(socket, owed ? 10ms : 50ms);
    }
  }
};

Result<std::unique_ptr<Client>> Client::connect(ClientOptions options, std::function<void()> wake) {
  if (const auto keyed = checkKeyed(options.server, options.key.has_value()); !keyed)
    return failure(keyed);
  auto state = std::make_unique<State>(std::move(options));
  state->thread = std::jthread([running = state.get(), onChange = std::move(wake)](
                                   const std::stop_token& stop) { running->run(stop, onChange); });
  return std::unique_ptr<Client>(new Client(std::move(state)));
}

Client::Client(std::unique_ptr<State> state) : state_(std::move(state)) {}

Client::~Client() {
  // Before `state_` goes, as `wake` may still call this object.
  state_->thread = {};
}

LinkStatus Client::status() const {
  const std::lock_guard lock(state_->mutex);
  return state_->uplink.status();
}

std::optional<scene::Time> Client::time() const {
  const std::lock_guard lock(state_->mutex);
  return state_->uplink.timeAt(steadyNow());
}

ClientNews Client::takeNews() {
  const std::lock_guard lock(state_->mutex);
  return {std::exchange(state_->uplink.replica.refusals, {}),
          std::exchange(state_->uplink.alerts, {})};
}

std::shared_ptr<const scene::Scene> Client::scene() const {
  const std::lock_guard lock(state_->mutex);
  return state_->uplink.replica.scene();
}

void Client::submit(const scene::Command& command) {
  const std::lock_guard lock(state_->mutex);
  state_->uplink.replica.submit(command);
  state_->touched = true;
  state_->waiter.wake();
}

std::uint64_t Client::sceneVersion() const {
  const std::lock_guard lock(state_->mutex);
  return state_->uplink.replica.version();
}

void Client::setSight(const Sight& sight) {
  const std::lock_guard lock(state_->mutex);
  state_->uplink.setSight(sight);
}

scene::Layer Client::entitiesAt(scene::Time time) const {
  const std::lock_guard lock(state_->mutex);
  Uplink& uplink = state_->uplink;
  const auto& shared = uplink.replica.confirmed();
  return uplink.picture.layerAt(time, uplink.clockRate(),
                                shared ? shared->settings.home.ellipsoid : kWgs84);
}

std::vector<SeenBody> Client::bodiesAt(scene::Time time) const {
  const std::lock_guard lock(state_->mutex);
  return state_->uplink.sky.bodiesAt(time);
}

scene::Scene withLiveLayer(scene::Scene scene, scene::Layer live) {
  const auto layers = scene::flatLayers(scene);
  std::vector<scene::Id> ids;
  for (const scene::ItemPtr& item : *live.items) ids.push_back(item->id);
  std::map<std::uint32_t, std::vector<scene::ItemPtr>> lists;
  for (const auto& at : scene::locateItems(layers, ids)) {
    if (at)
      lists.try_emplace(at->layer, *layers[at->layer].layer->items).first->second[at->index] =
          nullptr;
  }
  for (auto& [index, items] : lists) {
    std::erase(items, nullptr);
    const_cast<scene::Layer*>(layers[index].layer)->items =
        std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items));
  }
  scene.layers.push_back(std::move(live));
  return scene;
}

}  // namespace tellurion::live
