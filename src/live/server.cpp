#include "live/server.h"

#include <atomic>
#include <set>

#include "base/system.h"
#include "live/audience.h"
#include "live/script_runner.h"
#include "live/transport/waiter.h"
#include "scene/motion.h"
#include "scene/shareable.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;

constexpr auto kTick = 10ms, kIdleTick = 100ms, kAlertInterval = 200ms, kMetricsInterval = 200ms;

// Things that state no time set out when the scene is first served, and there is a layer to draw
// on.
void prepare(scene::Scene& scene, scene::Time time) {
  if (scene.settings.epoch == scene::Time())
    scene.settings.epoch = floor<std::chrono::seconds>(time);
  const auto isMap = [](const scene::Layer& layer) { return !layer.map.empty(); };
  if (std::ranges::all_of(scene.layers, isMap)) scene.layers.push_back({scene::newId(), "Plan"});
}

// By the scene, if it has a time of its own.
std::optional<scene::Time> startOf(const scene::Scene& scene) {
  if (scene.settings.time) return scene.settings.time;
  if (scene.settings.epoch != scene::Time()) return scene.settings.epoch;
  return std::nullopt;
}

}  // namespace

struct Server::State {
  ServerOptions options;
  Waiter waiter;
  Instant began = steadyNow();
  HostPort address;

  // The server's thread has these to itself.
  std::unique_ptr<Ledger> ledger;
  feeds::Tracker tracker{{.trail = {.fixes = 0}}};
  feeds::AlertWatch alertWatch;
  EntityTable table;
  std::optional<Audience> audience;
  std::unique_ptr<Gate> gate;
  std::unique_ptr<FeedSet> feedSet;
  std::unique_ptr<ScriptRunner> scripts;
  std::shared_ptr<const scene::Scene> played;  // As the scripts have it.
  Moment moment;
  Instant nextAlerts, nextMetrics;
  ServerMetrics counts;

  std::mutex tapMutex;  // Held while a tap is called.
  std::map<std::uint64_t, ServerTap> taps;
  std::atomic<std::uint64_t> tapCount = 0;

  std::mutex mutex;  // Guards what follows.
  std::vector<std::function<void()>> tasks;
  std::set<std::uint64_t> wantedTaps;  // Added, and not yet begun.
  bool stopped = false;
  SceneClock clock;
  std::shared_ptr<const scene::Scene> shared;
  ServerMetrics metrics;
  std::optional<Error> fault;

  std::jthread thread;

  void post(std::function<void()> task) {
    const std::lock_guard lock(mutex);
    if (stopped) return;
    if (tasks.empty()) waiter.wake();
    tasks.push_back(std::move(task));
  }

  template <class Hook, class... Arguments>
  void tell(Hook ServerTap::*hook, const Arguments&... arguments) {
    const std::lock_guard lock(tapMutex);
    for (const auto& entry : taps) {
      if (entry.second.*hook) (entry.second.*hook)(arguments...);
    }
  }

  void readClock() {
    moment = {steadyNow(), ledger->clock()->at(wallTime()), ledger->clock()->rate};
    tracker.advance(moment.time);
  }

  void track(std::span<const feeds::Report> reports, const void* source) {
    if (reports.empty()) return;
    for (const feeds::Report& report : reports) tracker.apply(report);
    counts.reports += reports.size();
    tell(&ServerTap::reported, reports, source, moment.time);
  }

  void runTasks() {
    std::unique_lock lock(mutex);
    const auto due = std::exchange(tasks, {});
    lock.unlock();
    for (const auto& task : due) task();
  }

  Result<> settleEdits(bool wait = false) {
    auto settled = ledger->settle(wait);
    if (!settled) return failure(settled);
    if (settled->empty()) return {};
    for (Ledger::Settled& edit : *settled) {
      ++(edit.command ? counts.edits : counts.refusedEdits);
      if (!edit.command) continue;
      tell(&ServerTap::edited, *edit.command, edit.scene, moment.time);
      if (scripts) scripts->follow(std::move(*edit.command));
    }
    const std::lock_guard lock(mutex);
    shared = ledger->scene();
    return {};
  }

  void updatePicture() {
    const scene::Scene& scene = *ledger->scene();
    if (feedSet) track(feedSet->take(), nullptr);
    const feeds::Tracker::Changes changes = tracker.takeChanges();
    for (const scene::Id id : changes.removed) table.remove(id, moment);
    for (const scene::ItemPtr& item : changes.items) table.put(item, scene, moment);
    if (scripts) {
      auto made = scripts->take();
      if (made.scene) played = std::move(made.scene);
      for (const auto& [id, item] : made.items) {
        if (item) table.put(item, *played, moment);
        if (!item) table.remove(id, moment);
      }
    }
    table.advance(played ? *played : scene, moment);

    if (changes.items.empty() && changes.removed.empty() && moment.now < nextAlerts) return;
    nextAlerts = moment.now + kAlertInterval;
    for (const feeds::Alert& alert : alertWatch.update(scene, changes, moment.time)) {
      ++counts.alerts;
      audience->alert(alert);
      tell(&ServerTap::alerted, alert);
    }
  }

  void measure() {
    nextMetrics = moment.now + kMetricsInterval;
    counts.time = moment.time;
    counts.uptimeSeconds = scene::Seconds(moment.now - began).count();
    counts.clients = audience->size();
    counts.editors = audience->editors();
    counts.items = scene::countItems(*ledger->scene());
    counts.entities = table.size();
    counts.sequence = ledger->sequence();
    counts.updates = audience->updatesSent();
    counts.journalBytes = ledger->sizes().first + ledger->sizes().rest;
    counts.traffic = gate->counts();
    if (feedSet) counts.feeds = feedSet->status();
    const std::lock_guard lock(mutex);
    metrics = counts;
  }

  Result<> tick(bool last) {
    readClock();
    gate->service(moment.now);
    runTasks();
    if (auto settled = settleEdits(/*wait=*/last); !settled) return settled;
    updatePicture();
    audience->serve(moment);
    gate->flush(moment.now);
    if (last || moment.now >= nextMetrics) {
      counts.cpuSeconds = scene::Seconds(threadCpuTime()).count();
      measure();
    }
    return {};
  }

  void run(const std::stop_token& stop) {
    const std::stop_callback onStop(stop, [&] { waiter.wake(); });
    Result<> outcome;
    while (!stop.stop_requested() && (outcome = tick(/*last=*/false))) {
      // A tick visits every client, so with many it waits for more to do.
      std::this_thread::sleep_until(
          moment.now + std::min<std::chrono::microseconds>(50us * audience->size(), kTick));
      const Milliseconds longest = audience->size() > 0 ? kTick : kIdleTick;
      waiter.wait(
          gate->socket(),
          std::max<Milliseconds>(longest - (steadyNow() - moment.now), 0ms) + Milliseconds(0.99));
    }
    if (outcome) outcome = tick(/*last=*/true);
    scripts.reset();
    feedSet.reset();
    gate.reset();
    const std::lock_guard lock(mutex);
    stopped = true;
    if (!outcome) fault = outcome.error();
  }

  Result<> open(scene::Scene scene) {
    const auto wake = [this] { waiter.wake(); };
    const scene::Time now = wallTime();
    const scene::Time first = options.time.value_or(startOf(scene).value_or(now));
    prepare(scene, first);
    auto opened = Ledger::open(std::move(scene), {.folder = options.journal,
                                                  .origin = options.origin,
                                                  .fresh = options.fresh,
                                                  .readOnly = options.readOnly,
                                                  .onWritten = wake,
                                                  .warn = options.warn});
    if (!opened) return failure(opened);
    ledger = std::move(*opened);
    const SceneClock earlier = ledger->clock().value_or(SceneClock{now, first});
    clock = {now, options.time.value_or(earlier.at(now)),
             std::clamp(options.rate.value_or(earlier.rate), 0.0, kMaxClockRate)};
    shared = ledger->scene();

    audience.emplace(*ledger, table, options.system, options.announce);
    auto listening =
        Gate::open(options.address, options.key, options.timeout, audience->handlers());
    if (!listening) return failure(listening);
    gate = std::move(*listening);
    address = gate->address();
    if (!options.feeds.empty()) {
      auto reading = FeedSet::open(options.feeds, wake, options.warn);
      if (!reading) return failure(reading);
      feedSet = std::move(*reading);
    }
    ledger->setClock(clock);
    if (options.scripts && script::hasScripts(ledger->own()))
      scripts = std::make_unique<ScriptRunner>(withOwnParts(*shared, ledger->own()),
                                               *options.scripts, clock, wake);
    readClock();
    measure();
    return {};
  }
};

Result<std::unique_ptr<Server>> Server::start(scene::Scene scene, ServerOptions options) {
  if (const auto keyed = checkKeyed(options.address, options.key.has_value()); !keyed)
    return failure(keyed);
  auto state = std::make_unique<State>();
  state->options = std::move(options);
  if (const auto opened = state->open(std::move(scene)); !opened) return failure(opened);
  state->thread =
      std::jthread([running = state.get()](const std::stop_token& stop) { running->run(stop); });
  return std::unique_ptr<Server>(new Server(std::move(state)));
}

Server::Server(std::unique_ptr<State> state) : state_(std::move(state)) {}

Server::~Server() {
  stop();
}

void Server::stop() {
  state_->thread.request_stop();
  if (state_->thread.joinable()) state_->thread.join();
}

std::optional<Error> Server::fault() const {
  const std::lock_guard lock(state_->mutex);
  return state_->fault;
}

HostPort Server::address() const {
  return state_->address;
}

scene::Time Server::time() const {
  const std::lock_guard lock(state_->mutex);
  return state_->clock.at(wallTime());
}

ServerMetrics Server::metrics() const {
  const std::lock_guard lock(state_->mutex);
  return state_->metrics;
}

scene::Scene Server::scene() const {
  std::unique_lock lock(state_->mutex);
  const auto shared = state_->shared;
  lock.unlock();
  return withOwnParts(*shared, state_->ledger->own());
}

void Server::report(std::vector<feeds::Report> reports, const void* source) {
  state_->post(
      [&state = *state_, batch = std::move(reports), source] { state.track(batch, source); });
}

void Server::apply(scene::Command command) {
  if (command.author.empty()) command.author = "server";
  state_->post([&state = *state_, edit = std::move(command)] {
    if (const auto applied = state.ledger->apply(edit); !applied)
      state.options.warn(applied.error().message);
  });
}

void Server::setClock(scene::Time time, double rate) {
  const SceneClock clock{wallTime(), time, std::clamp(rate, 0.0, kMaxClockRate)};
  state_->post([&state = *state_, clock] {
    state.ledger->setClock(clock);
    state.readClock();
    state.audience->clockChanged();
    if (state.scripts) state.scripts->setClock(clock);
  });
  const std::lock_guard lock(state_->mutex);
  state_->clock = clock;
}

void Server::clearPicture() {
  state_->post([&state = *state_] {
    for (const scene::Id id : state.tracker.takeChanges().removed)
      state.table.remove(id, state.moment);
    const scene::Scene tracked{.layers = {state.tracker.layer()}};
    for (const scene::FlatLayer& flat : scene::flatLayers(tracked)) {
      for (const scene::ItemPtr& item : *flat.layer->items)
        state.table.remove(item->id, state.moment);
    }
    state.tracker = feeds::Tracker({.trail = {.fixes = 0}});
    state.alertWatch = feeds::AlertWatch();
    state.readClock();
  });
}

std::uint64_t Server::addTap(ServerTap tap) {
  const std::uint64_t number = ++state_->tapCount;
  {
    const std::lock_guard lock(state_->mutex);
    state_->wantedTaps.insert(number);
  }
  state_->post([&state = *state_, number, added = std::move(tap)] {
    const std::lock_guard tapLock(state.tapMutex);
    if (const std::lock_guard lock(state.mutex); state.wantedTaps.erase(number) == 0) return;
    if (added.began) added.began(state.ledger->scene(), state.tracker.picture(), state.moment.time);
    state.taps[number] = added;
  });
  return number;
}

void Server::removeTap(std::uint64_t tap) {
  const std::lock_guard tapLock(state_->tapMutex);
  const std::lock_guard lock(state_->mutex);
  state_->wantedTaps.erase(tap);
  state_->taps.erase(tap);
}

}  // namespace tellurion::live
