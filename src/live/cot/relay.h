#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>

#include "feeds/decoder.h"
#include "live/transport/host_port.h"
#include "scene/scene.h"

namespace tellurion::live {

struct CotOptions {
  std::optional<HostPort> address;  // For TAK clients. Port 0 takes any that is free.
  // The folder that makeCertificates wrote. With one, clients need TLS and a certificate from it.
  // Beyond loopback it is defaultCertificateFolder(), unless the user has asked for `plain`.
  std::filesystem::path certificates;
  bool plain = false;

  // Everything is also sent to each of these: udp://HOST:PORT, tcp://HOST:PORT, or
  // udp+tak://HOST:PORT for protobuf.
  std::vector<std::string> outputs;
  // TAK servers to exchange the picture with: tcp://HOST:PORT, or a connection package's file.
  std::vector<std::string> servers;

  WarningSink warn = [](const std::string&) {};      // Of faults.
  WarningSink announce = [](const std::string&) {};  // Of who joins and leaves.
};

struct CotStatus {
  std::size_t clients = 0;
  std::vector<std::string> callsigns;  // Of those that have given one.
  feeds::DecoderCounts received;
  std::uint64_t sent = 0;
  std::uint64_t dropped = 0;  // For clients that had fallen too far behind.
  std::uint64_t refused = 0;  // Connections.
  double cpuSeconds = 0;
};

// What the relay's thread calls.
struct CotSources {
  // With what clients tell everyone.
  std::function<void(std::vector<feeds::Report>)> report;
  // Twice a second, for the scene that they are to see and the time on its clock. It may be null.
  std::function<std::pair<scene::Scene, scene::Time>()> plan;
};

// The server that TAK clients connect to, on a thread of its own. Any thread may call it.
class CotRelay {
 public:
  // It listens at once, so that a mistake is found before anything else has begun.
  [[nodiscard]] static Result<std::unique_ptr<CotRelay>> open(CotOptions options);
  ~CotRelay();

  void start(CotSources sources);
  void stop();  // Once it returns, the sources are not called again.

  // What other feeds report.
  void publish(std::span<const feeds::Report> reports);

  std::optional<HostPort> address() const;
  bool usesTls() const;
  CotStatus status() const;  // At most half a second old.

 private:
  struct State;
  explicit CotRelay(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tellurion::live
