#pragma once

#include <memory>

#include "live/interest/sight.h"
#include "live/interest/sky.h"
#include "live/protocol.h"
#include "scene/document.h"

namespace tellurion::live {

struct ClientOptions {
  HostPort server;
  std::optional<ClientKey> key;  // Needed beyond loopback.
  // Tried if a server on loopback asks for a key and none was given: the user's own editor.key.
  std::filesystem::path ownKey;
  std::string name;  // The server may add a number to make it unique.
  feeds::TrailLimits trails;
  Sight sight;  // By default, everything.
  Milliseconds timeout = kDefaultTimeout;
};

struct LinkStatus {
  enum class State : std::uint8_t {
    kConnecting,  // It has never been online.
    kCatchingUp,
    kOnline,
    kReconnecting,
    kRefused,  // It has given up: the key or the version is wrong.
  };
  State state = State::kConnecting;
  std::optional<Error> fault;  // Why the last try ended. Nothing once it has joined.

  std::string name;  // As the others see it.
  Role role = Role::kViewer;
  Presence presence;

  Milliseconds ping{0};  // There and back.
  double loss = 0;       // From 0 to 1, of what the server sends.
  std::uint64_t bytesReceived = 0;
  double clockRate = 1;

  std::size_t unsentEdits = 0;  // Not yet on the server's disk.
  std::size_t entities = 0;     // Live ones.
  bool hasPicture = false;      // All that was in view on joining has come.
};

// What has happened since it was last asked for.
struct ClientNews {
  std::vector<std::string> refusals;  // Of this user's edits, as sentences. Each is taken back.
  std::vector<feeds::Alert> alerts;
};

// Stays joined to a server, on a thread of its own. Any thread may call it.
class Client {
 public:
  // That thread calls `wake` when anything below has changed, at most about 100 times a second.
  [[nodiscard]] static Result<std::unique_ptr<Client>> connect(ClientOptions options,
                                                               std::function<void()> wake = {});
  ~Client();

  LinkStatus status() const;
  std::optional<scene::Time> time() const;  // The server's clock, once it is known.
  ClientNews takeNews();

  // The server's scene, with this client's unsent edits. Null until it has come.
  std::shared_ptr<const scene::Scene> scene() const;
  // Sends the part of it that can be shared, now or when the link returns. SharedDocument does this
  // for a Document.
  void submit(const scene::Command& command);
  // Changes whenever scene() may hold something that was not submitted here, or lack something.
  std::uint64_t sceneVersion() const;

  void setSight(const Sight& sight);

  // The live entities as feeds::LiveLayer gives them, to be drawn at `time`. Their own motion
  // predicts them; for half a second after a correction they are also eased towards it. Those of
  // the scene's scripts may have the id of an item of the scene, and then stand for it:
  // withLiveLayer sees to that.
  scene::Layer entitiesAt(scene::Time time) const;
  // Those that the sight can tell apart, from the centre of the camera's body.
  std::vector<SeenBody> bodiesAt(scene::Time time) const;

 private:
  struct State;
  explicit Client(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

// For drawing: the layer on top, and the items that it stands for left out.
scene::Scene withLiveLayer(scene::Scene scene, scene::Layer live);

}  // namespace tellurion::live
