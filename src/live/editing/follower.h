#pragma once

#include "live/editing/ledger.h"
#include "live/transport/link.h"

namespace tellurion::live {

// On the server, brings one client's scene up to the ledger's as fast as its link takes it. It
// holds only a place in the ledger, so a slow client queues nothing.
class Follower {
 public:
  // The client has the scene of that history at that sequence. A history of 0 is none.
  Follower(std::uint64_t editor, std::uint64_t history, std::uint64_t sequence)
      : editor_(editor), history_(history), sequence_(sequence) {}

  void serve(Ledger& ledger, MessageSink& sink);

 private:
  void sendPiece(MessageSink& sink);

  std::uint64_t editor_, history_, sequence_;
  bool caughtUp_ = false;
  std::shared_ptr<const SceneSnapshot> snapshot_;
  std::size_t offset_ = 0;
};

}  // namespace tellurion::live
