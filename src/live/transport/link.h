#pragma once

#include "base/clock.h"
#include "live/transport/cipher.h"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): ENet's names.
struct _ENetPeer;
struct _ENetEvent;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace tellurion::live {

inline constexpr std::size_t kMaxLinkMessageBytes = 2 << 20;
inline constexpr std::size_t kMaxUnreliableBytes = 1200;  // It then takes one datagram.
inline constexpr int kMaxMessagesPerSecond = 20'000;

// Where messages go: a Link, or a test's list of them.
class MessageSink {
 public:
  virtual ~MessageSink() = default;
  virtual void send(Lane lane, ByteSpan message) = 0;
  // Bytes sent on a reliable lane that the other end has yet to acknowledge.
  virtual std::size_t backlog(Lane lane) const = 0;
};

// One end of an encrypted connection. Its messages leave when its Gate or Dialer is next flushed.
class Link final : public MessageSink {
 public:
  Link(_ENetPeer* peer, Cipher cipher, Role role, Instant now);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() override;

  void send(Lane lane, ByteSpan message) override;
  std::size_t backlog(Lane lane) const override { return backlog_[std::size_t(lane)]; }

  Role role() const { return role_; }
  HostPort address() const;
  Milliseconds roundTrip() const;
  double loss() const { return cipher_.loss(); }
  Instant lastHeard() const { return lastHeard_; }

  // Its owner then ends it, and gives the other end the reason, which is a clause.
  void close(std::string reason);
  const std::optional<std::string>& closing() const { return closing_; }

  // For the owner. A reliable message that does not open closes the link.
  std::optional<ByteSpan> open(const _ENetEvent& event, Instant now);
  void limitBackOff();

 private:
  _ENetPeer* peer_;
  Cipher cipher_;
  Role role_;
  std::array<std::size_t, kLanes> backlog_{};
  Instant lastHeard_;
  std::optional<std::string> closing_;
};

// What the other end said as it closed, if this is such a message. It starts with a zero.
std::optional<std::string> farewellIn(ByteSpan message);

}  // namespace tellurion::live
