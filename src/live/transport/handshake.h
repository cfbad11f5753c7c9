// The datagrams that come before ENet's own: docs/live-protocol.md. Nothing here touches a socket.
#pragma once

#include <unordered_map>

#include "base/clock.h"
#include "live/transport/keys.h"

namespace tellurion::live {

inline constexpr std::uint16_t kProtocolVersion = 1;

// What both ends have once they have agreed.
struct SessionKeys {
  Key toServer{}, toClient{};
  std::uint32_t ticket = 0;  // The client shows it in ENet's request to connect.
  Role role = Role::kViewer;
};

bool isHandshake(ByteSpan datagram);
// Tells the sender of a datagram that it is not known here, as after a restart.
ByteSpan resetDatagram();

class ClientHandshake {
 public:
  // Without a key it can join an open server.
  ClientHandshake(HostPort server, const std::optional<ClientKey>& key,
                  std::uint16_t version = kProtocolVersion);

  Bytes knock() const;  // To be sent until there are keys or a refusal.
  // True if the next knock differs from the last.
  bool receive(ByteSpan datagram);

  std::optional<SessionKeys> keys;
  std::optional<Error> refusal;
  bool lacksKey = false;  // That is why it was refused.

 private:
  HostPort server_;
  bool keyed_;
  ClientKey key_;
  std::uint16_t version_;
  Key private_{}, public_{};
  std::array<std::uint8_t, 16> cookie_{};
};

// It keeps nothing for a client until that has shown both its key and that it receives at its
// address. No answer is longer than what it answers.
class ServerHandshake {
 public:
  explicit ServerHandshake(const ServerKey& key);

  Bytes answer(ByteSpan knock, HostPort from, bool full, Instant now);  // Empty for none.

  // Whether ENet may see a request to connect. It is true once for each admission.
  bool letsIn(HostPort from, std::uint32_t ticket);
  std::optional<SessionKeys> takeKeys(HostPort from);
  void forgetExpired(Instant now);

  std::uint64_t refusals = 0;

 private:
  struct Admission {
    Key client;
    Bytes answer;
    SessionKeys keys;
    Instant time;
    bool used = false;
  };
  Bytes admit(const Key& client, const ClientKey& key, HostPort from, Instant now);

  bool keyed_;
  Key private_, cookieKey_{};
  std::array<ClientKey, 2> roles_;
  std::unordered_map<std::uint64_t, Admission> admissions_;  // By address.
};

}  // namespace tellurion::live
