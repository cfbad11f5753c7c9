#include "astro/satellites/condition.h"

#include <algorithm>

namespace tellurion::astro {
namespace {

constexpr std::size_t kMostNamed = 3;
constexpr std::string_view kRemedy = "Use elements from nearer that time";

// "20 days old", "3 to 20 days old", "from 20 days later".
std::string ageText(double youngest, double oldest) {
  const auto range = [](double from, double to) {
    const int digits = std::max(std::abs(from), std::abs(to)) < 10 ? 1 : 0;
    const std::string first = fmt::format("{:.{}f}", from, digits);
    const std::string last = fmt::format("{:.{}f}", to, digits);
    return first == last ? first : first + " to " + last;
  };
  return oldest < 0 ? fmt::format("from {} days later", range(-oldest, -youngest))
                    : fmt::format("{} days old", range(youngest, oldest));
}

}  // namespace

std::string_view nameOf(Condition condition) {
  constexpr std::array<std::string_view, 4> kNames{"current", "old", "decayed", "lost"};
  return kNames.at(static_cast<std::size_t>(condition));
}

double ageInDays(const Elements& elements, Utc time) {
  return (time - elements.epoch) / std::chrono::days(1);
}

Condition conditionOf(const Elements& elements, Utc time, OrbitFault fault) {
  if (fault == OrbitFault::kNone)
    return isOld(elements.epoch, time) ? Condition::kOld : Condition::kCurrent;
  const bool sinking = time >= elements.epoch && elements.drag >= 0;
  return sinking && fault != OrbitFault::kTooFar ? Condition::kDecayed : Condition::kLost;
}

Condition conditionOf(const Elements& elements, Utc time) {
  return conditionOf(elements, time, Sgp4(elements).at(time).fault);
}

Result<State<Teme>> stateOf(const Satellite& satellite, Utc time, const WarningSink& warn) {
  const Propagated now = Sgp4(satellite.elements).at(time);
  const Condition condition = conditionOf(satellite.elements, time, now.fault);
  const double age = ageInDays(satellite.elements, time);
  if (!isAloft(condition)) {
    return fail(ErrorKind::kInvalid, "{} has {} that time, by elements that are {}. {}.",
                mention(satellite),
                condition == Condition::kDecayed ? "decayed before" : "no position at",
                ageText(age, age), kRemedy);
  }
  if (condition == Condition::kOld && warn) {
    warn(fmt::format("The elements of {} are {}, so it may be far from where they put it. {}.",
                     mention(satellite), ageText(age, age), kRemedy));
  }
  return now.state;
}

void ConditionTally::add(std::string_view name, const Elements& elements, Condition condition) {
  Group& group = groups_.at(static_cast<std::size_t>(condition));
  if (++group.count <= kMostNamed) group.names.append(group.count > 1 ? ", " : "").append(name);
  group.youngest = std::min(group.youngest, ageInDays(elements, time_));
  group.oldest = std::max(group.oldest, ageInDays(elements, time_));
}

void ConditionTally::tell(std::string_view fate, const WarningSink& warn) const {
  for (const Condition condition : {Condition::kDecayed, Condition::kLost, Condition::kOld}) {
    const Group& group = groups_.at(static_cast<std::size_t>(condition));
    if (group.count == 0 || !warn) continue;
    const bool one = group.count == 1;
    const std::string state =
        condition == Condition::kOld
            ? "old elements, and may be far off"
            : fmt::format("{}, and {} {}",
                          condition == Condition::kDecayed ? "decayed" : "no position at that time",
                          one ? "is" : "are", fate);
    warn(fmt::format(
        "{} {} {}: {}{}. The elements are {}. {}.", group.count,
        one ? "satellite has" : "satellites have", state, group.names,
        group.count > kMostNamed ? fmt::format(" and {} more", group.count - kMostNamed) : "",
        ageText(group.youngest, group.oldest), kRemedy));
  }
}

}  // namespace tellurion::astro
