#pragma once

#include <memory>

#include "live/transport/link.h"

namespace tellurion::live {

inline constexpr std::size_t kMaxClients = 4000;  // ENet numbers its peers in 12 bits.

struct GateCounts {
  std::uint64_t bytesSent = 0, bytesReceived = 0;  // Of UDP payload.
  std::uint64_t refused = 0;                       // Requests to join.
  std::uint64_t ignored = 0;  // Datagrams and messages that were not authentic.
  std::uint64_t dropped = 0;  // Clients that fell silent or broke a rule.
};

// The server's socket. It admits clients, and ends the links of those that fall silent or send too
// much. One thread calls it.
class Gate {
 public:
  // A seat is a number below kMaxClients, which the link has until `left` returns.
  struct Handlers {
    std::function<void(std::size_t seat, Link& link)> joined;
    std::function<void(std::size_t seat, ByteSpan message)> received;
    // The reason is empty if the client chose to leave.
    std::function<void(std::size_t seat, const std::string& reason)> left;
  };

  [[nodiscard]] static Result<std::unique_ptr<Gate>> open(HostPort address,
                                                          const std::optional<ServerKey>& key,
                                                          Milliseconds timeout, Handlers handlers);
  ~Gate();  // It tells the clients, and calls no handler.

  HostPort address() const;
  int socket() const;
  GateCounts counts() const;

  void service(Instant now);
  void flush(Instant now);

 private:
  struct State;
  explicit Gate(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tellurion::live
