// What a server and its clients say to each other: docs/live-protocol.md.
#pragma once

#include "base/clock.h"
#include "base/wire.h"
#include "feeds/alerts.h"
#include "live/transport/keys.h"

namespace tellurion::live {

inline constexpr Milliseconds kDefaultTimeout{10'000};
inline constexpr double kMaxClockRate = 1e7;
inline constexpr std::size_t kMaxNameBytes = 64;
inline constexpr std::size_t kMaxListed = 100;  // Of those present.

// A message's first byte. 0 is a link's farewell.
enum class ToServer : std::uint8_t { kHello = 1, kEdit, kSight, kPing, kReceipt };
enum class ToClient : std::uint8_t {
  kWelcome = 1,
  kClock,
  kPong,
  kScenePiece,
  kEdit,
  kCaughtUp,
  kPresence,
  kAlert,
  kEntities,
  kMotions,
  kBodies,
};

// Names a client's edits in public. The token itself goes only to the server, so nobody else can
// take that name.
inline std::uint64_t editorOf(const Key& token) {
  return shortHashOf(token) | 1;
}

scene::Time wallTime();

// The scene's time, as a function of the server's wall clock.
struct SceneClock {
  scene::Time wall, time;  // Of one moment.
  double rate = 1;

  scene::Time at(scene::Time wallNow) const { return time + (wallNow - wall) * rate; }
  void write(WireWriter& out) const;
  static SceneClock read(WireReader& in);
};

struct Participant {
  std::string name;
  Role role = Role::kViewer;
  bool operator==(const Participant&) const = default;
};

struct Presence {
  std::size_t count = 0;
  std::vector<Participant> listed;  // At most kMaxListed, editors first.

  Bytes message() const;
  static Presence read(WireReader& in);
};

Bytes messageOf(const feeds::Alert& alert);
feeds::Alert readAlert(WireReader& in);

void writeTime(WireWriter& out, scene::Time time);
scene::Time readTime(WireReader& in);
// To 0.04 mm.
void writePosition(WireWriter& out, const scene::Position& position);
scene::Position readPosition(WireReader& in);

// As a peer's text may be shown: valid UTF-8 without control characters, cut to `bytes`.
std::string tamed(std::string_view text, std::size_t bytes);

}  // namespace tellurion::live
