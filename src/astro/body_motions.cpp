#include "astro/body_motions.h"

#include <algorithm>
#include <cmath>

#include "astro/theories.h"

namespace tellurion::astro {
namespace {

using Theory = CelestialBody::Theory;

bool isBarycentre(int number) {
  return number >= 1 && number <= 9;
}

}  // namespace

std::vector<int> kernelNumbersOf(const CelestialBody& body) {
  if (!body.naifId) return {};
  const int id = *body.naifId;
  if (id % 100 == 99 && isBarycentre(id / 100)) return {id, id / 100};
  // Asteroids' numbers gained a digit when they neared a million.
  if (id / 1'000'000 == 2) return {id, id + 18'000'000};
  return {id};
}

bool BodyMotions::hasTheory(std::size_t body) const {
  return tree.bodies[body].theory != Theory::kNone || tree.bodies[body].orbit;
}

// From the body to the barycentre of it and its moons.
State<Icrf> BodyMotions::barycentreOf(std::size_t body, Tt time) const {
  State<Icrf> moment;
  double gm = tree.bodies[body].gm;
  for (const std::size_t child : tree.nodes[body].children) {
    const CelestialBody& moon = tree.bodies[child];
    if (moon.gm == 0 || (moon.orbit && moon.orbit->roundBarycentre)) continue;
    moment = moment + byTheory(child, time) * moon.gm;
    gm += moon.gm;
  }
  return gm > 0 ? moment * (1 / gm) : moment;
}

State<Icrf> BodyMotions::byTheory(std::size_t body, Tt time) const {
  const CelestialBody& stated = tree.bodies[body];
  const BodyTree::Node& node = tree.nodes[body];
  if (!node.path || !stated.orbit) {
    return hasTheory(body) ? stateByTheory(stated, node.pairGm, time) : State<Icrf>();
  }
  State<Icrf> state = node.path->stateAt(time);
  if (stated.orbit->ofBarycentre) state = state - barycentreOf(body, time);
  if (stated.orbit->roundBarycentre) state = state + barycentreOf(node.parent, time);
  return state;
}

std::optional<BodyMotions::KernelRoute> BodyMotions::routeOf(std::size_t body,
                                                             double second) const {
  if (kernels.empty()) return std::nullopt;
  for (const int target : kernelNumbersOf(tree.bodies[body])) {
    const auto covers = [&](const auto& kernel) {
      return kernel->segmentFor(target, second) != nullptr;
    };
    if (std::ranges::none_of(kernels, covers)) continue;
    for (const int centre : kernelNumbersOf(tree.bodies[tree.nodes[body].parent])) {
      if (auto chain = SpkChain::between(target, centre, second, kernels)) {
        return KernelRoute{std::move(*chain), isBarycentre(target), isBarycentre(centre)};
      }
    }
  }
  return std::nullopt;
}

Result<State<Icrf>> BodyMotions::along(const KernelRoute& route, std::size_t body, Tt time) const {
  return route.chain.state().map([&](State<Icrf> state) {
    if (route.toBarycentre) state = state - barycentreOf(body, time);
    if (route.fromBarycentre) state = state + barycentreOf(tree.nodes[body].parent, time);
    return state;
  });
}

Result<State<Icrf>> BodyMotions::exactly(std::size_t body, Tt time) const {
  if (const auto route = routeOf(body, kernelSecondOf(time))) return along(*route, body, time);
  const CelestialBody& stated = tree.bodies[body];
  if (!hasTheory(body)) {
    return fail(ErrorKind::kInvalid,
                "{} has no orbit of its own, and no kernel links it to {} on {}. Add one that "
                "does; tellurion info shows what a kernel covers.",
                stated.name, stated.parent, dateOf(time));
  }
  const auto years = stated.orbit ? stated.orbit->years : kTheoryYears;
  // The bounds are in TT, and users' times in UTC.
  constexpr double kSlackDays = 0.01;
  if (years && (time.days < startOfYear(years->first).days - kSlackDays ||
                time.days > startOfYear(years->second + 1).days + kSlackDays)) {
    return fail(ErrorKind::kInvalid,
                "{} is outside the range of the theory of {} ({}), which is the years {} to {}. "
                "Add an SPK kernel that covers it.",
                dateOf(time), stated.name, nameOf(stated.theory), years->first, years->second);
  }
  return byTheory(body, time);
}

State<Icrf> BodyMotions::anyhow(std::size_t body, Tt time) const {
  if (kernels.empty()) return byTheory(body, time);
  const double second = kernelSecondOf(time);
  std::optional<KernelRoute> route = routeOf(body, second);
  if (!route && !hasTheory(body)) {
    double nearest = HUGE_VAL;
    for (const auto& kernel : kernels) {
      for (const SpkSegment& segment : kernel->segments()) {
        if (segment.target != tree.bodies[body].naifId) continue;
        const double within = std::clamp(second, segment.firstSecond, segment.lastSecond);
        if (std::abs(within - second) < std::abs(nearest - second)) nearest = within;
      }
    }
    route = routeOf(body, nearest);
  }
  if (route) {
    if (const Result<State<Icrf>> state = along(*route, body, time)) return *state;
  }
  return byTheory(body, time);
}

std::vector<std::string> BodyMotions::sourcesOf(std::size_t body, Tt time) const {
  const std::optional<KernelRoute> route = routeOf(body, kernelSecondOf(time));
  if (!route) return {std::string(nameOf(tree.bodies[body].theory))};
  std::vector<std::string> names;
  for (const SpkKernel* kernel : route->chain.kernels()) {
    names.push_back(kernel->path().filename().string());
  }
  return names;
}

}  // namespace tellurion::astro
