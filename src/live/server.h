#pragma once

#include <memory>
#include <span>

#include "feeds/report.h"
#include "live/feed_set.h"
#include "live/protocol.h"
#include "live/transport/gate.h"
#include "scene/command.h"
#include "script/host.h"

namespace tellurion::astro {
class SolarSystem;
}

namespace tellurion::live {

struct ServerOptions {
  HostPort address;              // Port 0 takes any that is free.
  std::optional<ServerKey> key;  // Needed beyond loopback. Without one, every client is an editor.

  // A folder. If it holds a journal, its scene is served in place of the one given. Without a
  // folder, edits last only as long as the server.
  std::filesystem::path journal;
  std::string origin;  // Tells whether the journal was begun from the inputs as they are now.
  bool fresh = false;  // A journal that is there is set aside.

  std::string readOnly;  // Unless it is empty, clients' edits are refused with this sentence.

  // By default the journal's clock runs on. A new one starts at the scene's time, or else now.
  std::optional<scene::Time> time;
  std::optional<double> rate;

  std::vector<std::string> feeds;                    // As --feed takes them.
  std::optional<script::Host> scripts;               // Without it, the scene's are not run.
  std::shared_ptr<const astro::SolarSystem> system;  // By default the built-in one.
  Milliseconds timeout = kDefaultTimeout;            // For a silent client.
  WarningSink warn = [](const std::string&) {};      // Of faults.
  WarningSink announce = [](const std::string&) {};  // Of who joins and leaves.
};

// Hears of what the server does, in order and on its thread, so it must be quick. It may call the
// server, but for removeTap. Each may be null. Times are the scene's clock's.
struct ServerTap {
  // First, with the scene that the edits which follow apply to, and the picture so far.
  std::function<void(const std::shared_ptr<const scene::Scene>&, std::span<const feeds::Report>,
                     scene::Time)>
      began;
  // Once it is on the disk. The scene is the shared one, as the command left it.
  std::function<void(const scene::Command&, const std::shared_ptr<const scene::Scene>&,
                     scene::Time)>
      edited;
  // `source` is what was passed to Server::report, and null for the server's own feeds.
  std::function<void(std::span<const feeds::Report>, const void* source, scene::Time)> reported;
  std::function<void(const feeds::Alert&)> alerted;
};

struct ServerMetrics {
  scene::Time time;
  double uptimeSeconds = 0;
  double cpuSeconds = 0;  // Of the server's own thread.
  std::size_t clients = 0, editors = 0;
  std::size_t items = 0, entities = 0;  // Of the scene, and live.
  std::uint64_t sequence = 0;           // Of the last edit that is on the disk.
  std::uint64_t edits = 0, refusedEdits = 0, reports = 0, updates = 0, alerts = 0;
  std::uint64_t journalBytes = 0;
  GateCounts traffic;
  std::vector<FeedStatus> feeds;
};

// Holds the shared scene, its clock and the live picture, and serves them on a thread of its own.
// Any thread may call it.
class Server {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Server>> start(scene::Scene scene,
                                                             ServerOptions options);
  ~Server();

  // The clients are told, and what was accepted reaches the disk. The getters still answer.
  void stop();
  // Why it stopped by itself, as when the disk is full.
  std::optional<Error> fault() const;

  HostPort address() const;
  scene::Time time() const;
  ServerMetrics metrics() const;  // At most a quarter of a second old.
  // With its maps, models and scripts, which no client gets.
  scene::Scene scene() const;

  // These are carried out in order, a moment later.
  void report(std::vector<feeds::Report> reports, const void* source = nullptr);
  void apply(scene::Command command);  // With its own author. A refusal is a warning.
  void setClock(scene::Time time, double rate);
  void clearPicture();  // Forgets all reports, as before a jump back in time.

  std::uint64_t addTap(ServerTap tap);
  void removeTap(std::uint64_t tap);  // Once it returns, the tap is not called again.

 private:
  struct State;
  explicit Server(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tellurion::live
