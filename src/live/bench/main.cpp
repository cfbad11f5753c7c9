// The load generator: one server, and many clients on a thread of their own, over loopback.
//
//   tellurion-bench-live [CLIENTS [ENTITIES [SECONDS]]]
#include <sys/epoll.h>
#include <sys/resource.h>

#include <cstdio>
#include <numeric>
#include <random>
#include <thread>

#include "base/system.h"
#include "base/text.h"
#include "live/server.h"
#include "live/uplink.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;

constexpr double kSpacingDegrees = 0.01;  // Between entities, which stand on a grid.
constexpr int kBatchesPerSecond = 100;

// Each reports once a second, from further than a pixel away from where it was heading. So every
// report has to reach every client that has the entity.
void feed(const std::stop_token& stop, Server& server, int side) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> course(0, 360);
  // Shuffled, since neighbours that reported together would share datagrams.
  std::vector<int> order(std::size_t(side) * side);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, random);
  const Instant began = steadyNow();
  for (int batch = 0; !stop.stop_requested(); ++batch) {
    std::this_thread::sleep_until(began + batch * (1000ms / kBatchesPerSecond));
    const double swerve = batch / kBatchesPerSecond % 2 * 0.0005;
    std::vector<feeds::Report> reports;
    const scene::Time now = server.time();
    for (int turn = batch % kBatchesPerSecond; turn < side * side; turn += kBatchesPerSecond) {
      const int index = order[turn];
      const int row = index / side, column = index % side;
      reports.push_back({.uid = fmt::format("unit-{}", turn),
                         .time = now,
                         .position = scene::Position{latLon(row * kSpacingDegrees + swerve,
                                                            column * kSpacingDegrees)},
                         .metresPerSecond = 10,
                         .course = Degrees(course(random)),
                         .name = fmt::format("Unit {}", turn)});
    }
    server.report(std::move(reports));
  }
}

class Crowd {
 public:
  Crowd(HostPort server, int clients, int side) {
    std::mt19937 random(2);
    std::uniform_real_distribution<double> place(7 * kSpacingDegrees, (side - 8) * kSpacingDegrees);
    for (int i = 0; i < clients; ++i) {
      const Camera camera =
          cameraLookingAt({latLon(place(random), place(random))}, 11'300, {}, Degrees(-90));
      Uplink& uplink = *uplinks_.emplace_back(
          std::make_unique<Uplink>(ClientOptions{.server = server,
                                                 .trails = {.fixes = 0},
                                                 .sight = {camera, {1920, 1080}, 0, 0},
                                                 .timeout = 60s}));
      uplink.picture.onSample = [this](const Sample& sample) {
        if (sample.time >= from_ && sample.time < until_)
          ++delays_[std::clamp<std::size_t>(
              std::size_t(std::max(0.0, (now_ - sample.time).count() * 1000)), 0,
              delays_.size() - 1)];
      };
    }
    sockets_.assign(uplinks_.size(), -1);
    tended_.resize(uplinks_.size());
  }

  void run(scene::Seconds length) {
    std::array<epoll_event, 64> events{};
    for (const Instant began = steadyNow(); steadyNow() - began < length;) {
      const int ready = epoll_wait(poller_, events.data(), events.size(), 0);
      for (int i = 0; i < ready; ++i) service(events[i].data.u32);
      // Those that have had nothing for a while, in turn. They join one by one, as people would.
      for (int turn = 0; turn < 8; ++turn) {
        next_ = (next_ + 1) % uplinks_.size();
        if (next_ <= joined_ && steadyNow() - tended_[next_] > 200ms) service(next_);
      }
      if (ready <= 0) {
        std::this_thread::sleep_for(1ms);
        joined_ += 2;
      }
    }
  }

  bool isReady() const {
    return std::ranges::all_of(uplinks_,
                               [](const auto& uplink) { return uplink->picture.isComplete(); });
  }
  std::size_t entitiesSeen() const {
    std::size_t seen = 0;
    for (const auto& uplink : uplinks_) seen += uplink->picture.size();
    return seen;
  }
  void measure(scene::Time from, scene::Time until) {
    from_ = from;
    until_ = until;
  }
  // Counts by the millisecond, from the report to the client's picture.
  const std::vector<std::size_t>& delays() const { return delays_; }

 private:
  void service(std::size_t index) {
    now_ = wallTime();
    uplinks_[index]->service(tended_[index] = steadyNow());
    const int socket = uplinks_[index]->socket();
    if (std::exchange(sockets_[index], socket) == socket || socket < 0) return;
    epoll_event event{EPOLLIN, {.u32 = static_cast<std::uint32_t>(index)}};
    epoll_ctl(poller_, EPOLL_CTL_ADD, socket, &event);
  }

  int poller_ = epoll_create1(0);
  std::vector<std::unique_ptr<Uplink>> uplinks_;
  std::vector<int> sockets_;
  std::vector<Instant> tended_;
  std::size_t next_ = 0, joined_ = 0;
  scene::Time now_, from_, until_;
  std::vector<std::size_t> delays_ = std::vector<std::size_t>(5000);
};

int measure(int clients, int side, int seconds) {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  const auto started = Server::start({}, {.address = {.port = 0}, .timeout = 60s});
  if (!started) return std::fprintf(stderr, "%s\n", started.error().message.c_str()), 1;
  Server& server = **started;
  const std::jthread feeder(feed, std::ref(server), side);
  std::this_thread::sleep_for(1200ms);
  Crowd crowd(server.address(), clients, side);
  for (int second = 0; !crowd.isReady(); ++second) {
    if (second == 120)
      return std::fputs("The clients did not all join. Check `ulimit -n`.\n", stderr), 1;
    crowd.run(1s);
  }
  crowd.run(3s);

  const ServerMetrics before = server.metrics();
  const Milliseconds clientsBefore = threadCpuTime();
  const scene::Time from = wallTime();
  crowd.measure(from, from + 1s * seconds);
  crowd.run(1s * seconds);
  const ServerMetrics after = server.metrics();
  const double clientsShare = (threadCpuTime() - clientsBefore) / (1s * seconds);
  crowd.run(1s);

  // An update that never came counts as late.
  const auto due = static_cast<double>(crowd.entitiesSeen() * seconds);
  const std::vector<std::size_t>& delays = crowd.delays();
  const auto within = [&](std::ptrdiff_t milliseconds) {
    return static_cast<double>(
               std::accumulate(delays.begin(), delays.begin() + milliseconds, std::size_t{0})) /
           due;
  };
  const auto delayOf = [&](double share) {
    for (std::ptrdiff_t milliseconds = 1; milliseconds < std::ssize(delays); ++milliseconds) {
      if (within(milliseconds) >= share) return fmt::format("{} ms", milliseconds);
    }
    return std::string("never");
  };
  const double span = after.uptimeSeconds - before.uptimeSeconds;
  fmt::print(
      "| {} | {} | {:.0f} | {:.0f} | {:.2f}% | {} | {} | {:.1f}% | {:.0f}% | {:.1f} kB/s |\n",
      clients, side * side, due / seconds / clients, double(after.updates - before.updates) / span,
      100 * std::min(1.0, within(100)), delayOf(0.5), delayOf(0.99),
      100 * (after.cpuSeconds - before.cpuSeconds) / span, 100 * clientsShare,
      double(after.traffic.bytesSent - before.traffic.bytesSent) / span / clients / 1000);
  return 0;
}

}  // namespace
}  // namespace tellurion::live

int main(int count, char** words) {
  const auto argument = [&](int index, int usual, int least, int most) {
    return std::clamp(
        index < count ? tellurion::numberIn<int>(words[index]).value_or(usual) : usual, least,
        most);
  };
  const auto side = static_cast<int>(std::sqrt(argument(2, 10'000, 400, 160'000)));
  return tellurion::live::measure(argument(1, 2000, 1, tellurion::live::kMaxClients), side,
                                  argument(3, 20, 1, 600));
}
