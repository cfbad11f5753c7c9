#pragma once

#include "live/interest/entity_table.h"
#include "live/transport/link.h"

namespace tellurion::live {

// What one client has been told of one entity.
struct Interest {
  Subscriber* owner;
  std::uint32_t slot;
  bool noticed = false, waiting = false;  // It is in the one queue, or in the other.
  bool described = false;
  bool lost = false;  // Its last move may not have arrived.
  Datum datum = Datum::kGround;
  std::uint32_t moves = 0, looks = 0, details = 0;
  std::uint32_t index = 0;  // Among the entity's interests.
  Instant describedAt;
  scene::Time sampled;
  Prediction path;
};

// Keeps one client's picture within a pixel of the table's. Its queues hold each entity at most
// once, and what is sent is always the latest, so a slow client only gets fewer updates.
class Subscriber {
 public:
  // Both outlive it.
  Subscriber(EntityTable& table, MessageSink& sink) : table_(table), sink_(sink) {}
  Subscriber(const Subscriber&) = delete;
  Subscriber& operator=(const Subscriber&) = delete;
  ~Subscriber();

  void setSight(const Sight& sight, const scene::Home& home);
  // The messages of moves that the client has had.
  void acknowledge(const SeenNumbers& receipt);
  // Every tick. Returns how many records it sent.
  std::size_t serve(const Moment& moment, Milliseconds roundTrip);

  // For the table.
  void notice(Interest& interest) {
    if (!std::exchange(interest.noticed, true)) noticed_.push_back(&interest);
  }

 private:
  enum class Need : std::uint8_t { kNothing, kMove, kDescription, kDrop };
  struct Flight {
    std::uint64_t number;
    Instant sent;
    std::vector<std::uint32_t> slots;
  };

  void consider(std::uint32_t slot, const Moment& moment);
  void scan(const Moment& moment);
  Need needOf(Interest& interest, const LiveEntity& entity, const Moment& moment) const;
  static void writeMove(WireWriter& out, Interest& interest, const LiveEntity& entity,
                        scene::Time time);
  std::size_t sendMoves(const Moment& moment);
  std::size_t sendDescriptions(const Moment& moment);
  void giveUp(const Flight& flight);
  void unlink(const Interest& interest);

  EntityTable& table_;
  MessageSink& sink_;
  Instant nextScan_, lastScan_, nextSend_;
  bool sighted_ = false, complete_ = false;
  std::deque<Interest*> noticed_, waiting_;  // Changed, and to be described or dropped.
  std::deque<Flight> flights_;
  std::size_t window_ = 24;  // Of flights.
  std::uint64_t flightCount_ = 0;
  // An entity is taken up within the one and dropped outside the other, so that none flickers.
  Scope inner_, outer_;
  std::unordered_map<std::uint32_t, Interest> interests_;
};

}  // namespace tellurion::live
