#pragma once

#include <memory>

#include "live/transport/link.h"

namespace tellurion::live {

// A client's socket, for one try at joining and the link that comes of it. One thread calls it.
class Dialer {
 public:
  struct Ending {
    Error error;
    bool refused = false;   // Another try would end alike.
    bool lacksKey = false;  // That is why.
  };

  [[nodiscard]] static Result<std::unique_ptr<Dialer>> start(HostPort server,
                                                             const std::optional<ClientKey>& key,
                                                             Milliseconds timeout, Instant now);
  ~Dialer();  // It tells the server.

  int socket() const;
  Link* link();  // Null until it has joined.
  const std::optional<Ending>& ending() const;
  std::uint64_t bytesReceived() const;  // Of UDP payload.

  void service(Instant now, const std::function<void(ByteSpan message)>& receive);
  void flush();

 private:
  struct State;
  explicit Dialer(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tellurion::live
