#include "astro/theories.h"

#include <erfa.h>
#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <optional>

#include "astro/kepler_path.h"

namespace tellurion::astro {
namespace {

using Theory = CelestialBody::Theory;

State<Icrf> stateOf(const double (&inAuAndDays)[2][3]) {
  return {{glm::make_vec3(inAuAndDays[0]) * kAuMetres},
          {glm::make_vec3(inAuAndDays[1]) * (kAuMetres / kDaySeconds)}};
}

State<Icrf> earthOnDay(double day) {
  struct Kept {
    double day;
    State<Icrf> state;
  };
  thread_local std::array<std::optional<Kept>, 8> days;
  std::optional<Kept>& kept = days[static_cast<std::size_t>(std::llround(day)) % days.size()];
  if (!kept || kept->day != day) {
    double heliocentric[2][3];
    double barycentric[2][3];
    eraEpv00(kJ2000, day, heliocentric, barycentric);
    kept = Kept{day, stateOf(heliocentric)};
  }
  return kept->state;
}

// The Earth's series costs more than all the other bodies together. Hermite's cubic between whole
// days follows it within 100 m, with no step in position or velocity.
State<Icrf> earthAt(Tt time) {
  const double day = std::floor(time.days);
  const double t = time.days - day;
  const State<Icrf> from = earthOnDay(day);
  const State<Icrf> to = earthOnDay(day + 1);
  const Vector<Icrf> chord = to.position - from.position;
  const Vector<Icrf> first = from.velocity * kDaySeconds;
  const Vector<Icrf> third = first + to.velocity * kDaySeconds - chord * 2;
  const Vector<Icrf> second = chord - first - third;
  return {from.position + (first + (second + third * t) * t) * t,
          (first + (second * 2 + third * (3 * t)) * t) * (1 / kDaySeconds)};
}

State<Icrf> bySeries(const CelestialBody& body, Tt time) {
  if (body.theory == Theory::kEarth) return earthAt(time);
  double state[2][3];
  if (body.theory == Theory::kMoon) {
    eraMoon98(kJ2000, time.days, state);
  } else {
    eraPlan94(kJ2000, time.days, body.naifId.value_or(0) / 100, state);
  }
  return stateOf(state);
}

}  // namespace

Tt startOfYear(int year) {
  const std::chrono::sys_days day = std::chrono::year(year) / std::chrono::January / 1;
  return {ut1Of(day).days};
}

std::string dateOf(Tt time) {
  constexpr double kMostDays = 11e6;  // The calendar ends 32,767 years from year 0.
  const std::chrono::days days(
      std::lround(std::floor(std::clamp(time.days + 0.5, -kMostDays, kMostDays))));
  const std::chrono::year_month_day date(std::chrono::sys_days(std::chrono::year(2000) / 1 / 1) +
                                         days);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::string_view nameOf(Theory theory) {
  if (theory == Theory::kNone) return "elements";
  return theory == Theory::kEarth ? "epv00" : theory == Theory::kMoon ? "moon98" : "plan94";
}

double periodDaysByTheory(const CelestialBody& body) {
  constexpr std::array kPlanets{87.96926, 224.7008, 365.25636, 686.9799,
                                4332.589, 10759.23, 30688.48,  60182.29};
  if (body.theory == Theory::kMoon) return 27.321662;
  return kPlanets.at(body.theory == Theory::kEarth ? 2 : body.naifId.value_or(0) / 100 - 1);
}

State<Icrf> stateByTheory(const CelestialBody& body, double gm, Tt time) {
  static const Tt kFirst = startOfYear(kTheoryYears.first);
  static const Tt kLast = startOfYear(kTheoryYears.second + 1);
  const Tt within = std::clamp(time, kFirst, kLast);
  const State<Icrf> state = bySeries(body, within);
  if (within == time) return state;
  const std::optional<KeplerOrbit> orbit = osculatingOrbit(state, gm, within);
  return orbit ? KeplerPath(*orbit, gm).stateAt(time) : state;
}

}  // namespace tellurion::astro
