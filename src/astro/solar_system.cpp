#include "astro/solar_system.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <utility>

#include "astro/bodies_file.h"
#include "astro/body_tree.h"
#include "astro/earth_sky.h"
#include "astro/spin.h"
#include "astro/theories.h"
#include "base/system.h"
#include "base/text.h"

namespace tellurion::astro {
namespace {

using Theory = CelestialBody::Theory;

}  // namespace

struct SolarSystem::Data {
  BodyTree tree;

  // From the body to the barycentre of it and its moons.
  State<Icrf> barycentreOf(std::size_t index, Tt time) const {
    State<Icrf> moment;
    double gm = tree.bodies[index].gm;
    for (const std::size_t child : tree.nodes[index].children) {
      const CelestialBody& moon = tree.bodies[child];
      if (moon.gm == 0 || (moon.orbit && moon.orbit->roundBarycentre)) continue;
      moment = moment + fromParent(child, time) * moon.gm;
      gm += moon.gm;
    }
    return gm > 0 ? moment * (1 / gm) : moment;
  }

  State<Icrf> fromParent(std::size_t index, Tt time) const {
    const CelestialBody& body = tree.bodies[index];
    const BodyTree::Node& node = tree.nodes[index];
    if (index == 0) return {};
    if (body.theory != Theory::kNone) return stateByTheory(body, node.pairGm, time);
    if (!node.path || !body.orbit) return {};
    State<Icrf> state = node.path->stateAt(time);
    if (body.orbit->ofBarycentre) state = state - barycentreOf(index, time);
    if (body.orbit->roundBarycentre) state = state + barycentreOf(node.parent, time);
    return state;
  }

  Result<State<Icrf>> checkedFromParent(std::size_t index, Tt time) const {
    const CelestialBody& body = tree.bodies[index];
    const auto years = body.orbit ? body.orbit->years : kTheoryYears;
    if (years && !(time >= startOfYear(years->first) && time <= startOfYear(years->second + 1))) {
      return fail(ErrorKind::kInvalid,
                  "The theory of {} holds from {} to {}, and not in {:.0f}. For other times, add "
                  "an SPK kernel that covers them.",
                  body.name, years->first, years->second, std::floor(2000 + time.days / 365.2425));
    }
    return fromParent(index, time);
  }
};

SolarSystem::SolarSystem(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Result<std::shared_ptr<const SolarSystem>> SolarSystem::builtIn() {
  static const auto kSystem = []() -> Result<std::shared_ptr<const SolarSystem>> {
    const std::filesystem::path path = dataDirectory() / "space" / "solar-system.bodies";
    Result<std::vector<CelestialBody>> bodies = readBodies(path, {});
    if (!bodies) return failure(bodies);
    // Kilometres in decimal would miss it by a rounding.
    for (CelestialBody& body : *bodies) {
      if (body.theory == Theory::kEarth) body.ellipsoid = kWgs84;
    }
    return SolarSystem(std::make_shared<Data>()).with({path.string(), std::move(*bodies), {}});
  }();
  return kSystem;
}

Result<std::shared_ptr<const SolarSystem>> SolarSystem::with(const Addition& addition) const {
  std::vector<CelestialBody> all = data_->tree.bodies;
  for (const CelestialBody& body : addition.bodies) {
    const std::optional<std::size_t> known = data_->tree.indexOf(body.name);
    (known ? all[*known] : all.emplace_back()) = body;
  }
  Result<BodyTree> tree = BodyTree::of(std::move(all), addition.source);
  if (!tree) return failure(tree);
  return std::make_shared<const SolarSystem>(
      SolarSystem(std::make_shared<const Data>(Data{std::move(*tree)})));
}

std::span<const CelestialBody> SolarSystem::bodies() const {
  return data_->tree.bodies;
}

std::size_t SolarSystem::indexOf(const CelestialBody& body) const {
  const std::span<const CelestialBody> all = bodies();
  if (std::greater_equal()(&body, all.data()) && std::less()(&body, all.data() + all.size())) {
    return static_cast<std::size_t>(&body - all.data());
  }
  return data_->tree.byLowerName.at(lowerCase(body.name));  // It is a copy.
}

Result<const CelestialBody*> SolarSystem::find(std::string_view name) const {
  if (const auto index = data_->tree.indexOf(trimmed(name))) return &bodies()[*index];
  if (const std::optional<int> id = numberIn<int>(name)) {
    const auto found = std::ranges::find(bodies(), id, &CelestialBody::naifId);
    if (found != bodies().end()) return &*found;
  }
  return fail(ErrorKind::kUsage, "{}", unknownBody(name, bodies()));
}

const CelestialBody* SolarSystem::parentOf(const CelestialBody& body) const {
  const std::size_t index = indexOf(body);
  return index == 0 ? nullptr : &bodies()[data_->tree.nodes[index].parent];
}

const CelestialBody& SolarSystem::starOf(const CelestialBody& body) const {
  std::size_t index = indexOf(body);
  while (index != 0 && bodies()[index].kind != CelestialBody::Kind::kStar) {
    index = data_->tree.nodes[index].parent;
  }
  return bodies()[index];
}

double SolarSystem::periodDaysOf(const CelestialBody& body) const {
  const std::size_t index = indexOf(body);
  const BodyTree::Node& node = data_->tree.nodes[index];
  if (index == 0) return 0;
  if (node.path) return node.path->periodDays();
  if (body.theory == Theory::kMoon) return 360 / moonSpin().degreesPerDay;
  const auto orbit = osculatingOrbit(data_->fromParent(index, {}), node.pairGm, {});
  return orbit ? KeplerPath(*orbit, node.pairGm).periodDays() : 0;
}

Result<State<Icrf>> SolarSystem::stateOf(const CelestialBody& body, const CelestialBody& centre,
                                         Tt time) const {
  // Parents come first, so the later of the two is never the other's ancestor.
  State<Icrf> sum;
  for (std::size_t to = indexOf(body), from = indexOf(centre); to != from;) {
    const bool onwards = to > from;
    std::size_t& later = onwards ? to : from;
    const Result<State<Icrf>> step = data_->checkedFromParent(later, time);
    if (!step) return step;
    sum = onwards ? sum + *step : sum - *step;
    later = data_->tree.nodes[later].parent;
  }
  return sum;
}

std::vector<State<Icrf>> SolarSystem::statesFrom(const CelestialBody& centre, Tt time) const {
  const std::vector<BodyTree::Node>& nodes = data_->tree.nodes;
  std::vector<State<Icrf>> states(nodes.size());
  // Up from the centre and then down, so that near bodies never take the rounding of far ones.
  std::vector<bool> placed(nodes.size());
  for (std::size_t i = indexOf(centre); i != 0; i = nodes[i].parent) {
    states[nodes[i].parent] = states[i] - data_->fromParent(i, time);
    placed[i] = true;
  }
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    if (!placed[i]) states[i] = states[nodes[i].parent] + data_->fromParent(i, time);
  }
  return states;
}

Rotation<Icrf, Fixed> SolarSystem::orientationOf(const CelestialBody& body, Utc time) const {
  if (body.theory == Theory::kEarth) return {glm::transpose(ecefFromIcrfAt(time))};
  if (body.spin.locked) {
    const std::optional<KeplerPath>& path = data_->tree.nodes[indexOf(body)].path;
    if (path) return path->lockedAt(ttOf(time));
  }
  return fixedFromIcrf(body.spin, ttOf(time)).inverse();
}

}  // namespace tellurion::astro
