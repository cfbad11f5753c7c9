#pragma once

#include "live/client.h"
#include "live/clock_sync.h"
#include "live/editing/replica.h"
#include "live/interest/live_picture.h"
#include "live/transport/dialer.h"

namespace tellurion::live {

// All of a Client but its thread, so that one thread can be many clients.
class Uplink {
 public:
  explicit Uplink(ClientOptions options);

  int socket() const { return dialer_ ? dialer_->socket() : -1; }  // It changes with each try.
  // Call it when the socket can be read, and at least ten times a second. True if anything changed.
  bool service(Instant now);

  void setSight(const Sight& sight);
  LinkStatus status() const;
  std::optional<scene::Time> timeAt(Instant now) const;
  double clockRate() const { return clock_ ? clock_->rate : 1; }

 private:
  Key token_;  // Known to it and the server alone. Its hash names its edits.

 public:
  Replica replica;
  LivePicture picture;
  SkyPicture sky;
  std::vector<feeds::Alert> alerts;

 private:
  void dial(Instant now);
  void hangUp(Dialer::Ending ending, Instant now);
  void greet(Link& link, Instant now);
  void receive(ByteSpan message, Instant now);
  void receivePong(WireReader& in, Instant now);
  void send(Link& link, Instant now);

  ClientOptions options_;
  std::unique_ptr<Dialer> dialer_;
  LinkStatus status_;
  bool greeted_ = false, welcomed_ = false, wasOnline_ = false, sightChanged_ = false;
  int failures_ = 0, pongs_ = 0;
  Instant nextDial_, nextPing_, lastSight_, lastReceipt_;
  std::array<Instant, 64> pings_;  // When each was sent, by its number.
  std::uint8_t pingCount_ = 0;
  int unreceipted_ = 0;
  ClockSync sync_;
  std::optional<SceneClock> clock_;
};

}  // namespace tellurion::live
