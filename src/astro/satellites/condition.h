// How far elements can be trusted at a time.
#pragma once

#include <cmath>

#include "astro/satellites/sgp4.h"

namespace tellurion::astro {

// A low orbit strays by some kilometres a day, and by more as it ages.
inline constexpr std::chrono::days kOldElements{14};

inline bool isOld(Utc epoch, Utc time) {
  return std::chrono::abs(time - epoch) > kOldElements;
}

enum class Condition : std::uint8_t {
  kCurrent,
  kOld,      // The time is more than kOldElements from the epoch, on either side.
  kDecayed,  // Drag has brought it down.
  kLost,     // The elements give no position then, for another reason.
};

// "current", "old", "decayed" or "lost".
std::string_view nameOf(Condition condition);

inline bool isAloft(Condition condition) {
  return condition <= Condition::kOld;
}

// Negative before the epoch.
double ageInDays(const Elements& elements, Utc time);

Condition conditionOf(const Elements& elements, Utc time, OrbitFault fault);
Condition conditionOf(const Elements& elements, Utc time);

// It fails if the satellite has decayed or is lost, and warns if its elements are old. Both name
// it, and give their age.
[[nodiscard]] Result<State<Teme>> stateOf(const Satellite& satellite, Utc time,
                                          const WarningSink& warn);

// Gathers the satellites whose elements are old or give no position, for a warning of each kind.
class ConditionTally {
 public:
  explicit ConditionTally(Utc time) : time_(time) {}

  void add(std::string_view name, const Elements& elements, Condition condition);

  // `fate` is what becomes of those with no position, such as "not drawn".
  void tell(std::string_view fate, const WarningSink& warn) const;

 private:
  struct Group {
    std::size_t count = 0;
    std::string names;
    double youngest = HUGE_VAL, oldest = -HUGE_VAL;
  };

  Utc time_;
  std::array<Group, 4> groups_;
};

}  // namespace tellurion::astro
