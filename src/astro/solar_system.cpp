#include "astro/solar_system.h"

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_map>
#include <utility>

#include "astro/bodies_file.h"
#include "astro/body_motions.h"
#include "astro/earth_sky.h"
#include "astro/spin.h"
#include "astro/theories.h"
#include "base/system.h"
#include "base/text.h"

namespace tellurion::astro {
namespace {

using Theory = CelestialBody::Theory;

constexpr Ellipsoid kPointSize{1, 0};

const CelestialBody* withNumber(std::span<const CelestialBody> bodies, int number) {
  const auto found = std::ranges::find_if(bodies, [&](const CelestialBody& body) {
    return std::ranges::count(kernelNumbersOf(body), number) > 0;
  });
  return found == bodies.end() ? nullptr : &*found;
}

// What a kernel places and nothing describes is a point, known by its number.
void addUnnamed(const SpkKernel& kernel, std::vector<CelestialBody>& bodies) {
  std::set<int> met;
  for (const SpkSegment& segment : kernel.segments()) {
    if (!met.insert(segment.target).second || segment.target == 0 ||
        withNumber(bodies, segment.target)) {
      continue;
    }
    const CelestialBody* centre = withNumber(bodies, segment.centre);
    bodies.push_back({.name = fmt::format("NAIF {}", segment.target),
                      .parent = (centre != nullptr ? *centre : bodies.front()).name,
                      .naifId = segment.target,
                      .ellipsoid = kPointSize,
                      .solid = false});
  }
}

// Calls `visit` with each body on the way between two, and whether that is on the side of `to`.
// Parents come first, so the later of two is never the other's ancestor.
template <class Visit>
void forEachStep(const BodyTree& tree, std::size_t to, std::size_t from, Visit visit) {
  while (to != from) {
    const bool onwards = to > from;
    std::size_t& later = onwards ? to : from;
    visit(later, onwards);
    later = tree.nodes[later].parent;
  }
}

}  // namespace

bool isUndescribed(const CelestialBody& body) {
  return body.ellipsoid == kPointSize && !body.solid;
}

struct SolarSystem::Data : BodyMotions {
  std::vector<CelestialBody> described;  // Without those that only a kernel knows.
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
  auto data = std::make_shared<Data>();
  data->kernels = data_->kernels;
  if (addition.kernel) data->kernels.push_back(addition.kernel);
  data->described = data_->described;
  std::unordered_map<std::string, std::size_t> places;
  for (const CelestialBody& body : data->described)
    places.emplace(lowerCase(body.name), places.size());
  for (const CelestialBody& body : addition.bodies) {
    const auto [place, isNew] = places.emplace(lowerCase(body.name), places.size());
    (isNew ? data->described.emplace_back() : data->described[place->second]) = body;
  }

  std::vector<CelestialBody> all = data->described;
  for (const auto& kernel : data->kernels) addUnnamed(*kernel, all);
  Result<BodyTree> tree = BodyTree::of(std::move(all), addition.source);
  if (!tree) return failure(tree);
  data->tree = std::move(*tree);
  return std::make_shared<const SolarSystem>(SolarSystem(std::move(data)));
}

std::span<const std::shared_ptr<const SpkKernel>> SolarSystem::kernels() const {
  return data_->kernels;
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
    const CelestialBody* found = withNumber(bodies(), *id);
    // A barycentre's number is not its planet's.
    if (found != nullptr && (*id > 9 || found->naifId == id)) return found;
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
  if (body.theory != Theory::kNone) return periodDaysByTheory(body);
  const auto orbit = osculatingOrbit(data_->anyhow(index, {}), node.pairGm, {});
  return orbit ? KeplerPath(*orbit, node.pairGm).periodDays() : 0;
}

Result<State<Icrf>> SolarSystem::stateOf(const CelestialBody& body, const CelestialBody& centre,
                                         Tt time) const {
  Result<State<Icrf>> sum = State<Icrf>();
  forEachStep(data_->tree, indexOf(body), indexOf(centre), [&](std::size_t index, bool onwards) {
    if (!sum) return;
    sum = data_->exactly(index, time).map([&](const State<Icrf>& step) {
      return onwards ? *sum + step : *sum - step;
    });
  });
  return sum;
}

std::vector<std::string> SolarSystem::sourcesOf(const CelestialBody& body,
                                                const CelestialBody& centre, Tt time) const {
  std::vector<std::string> names;
  forEachStep(data_->tree, indexOf(body), indexOf(centre), [&](std::size_t index, bool) {
    for (std::string& name : data_->sourcesOf(index, time)) {
      if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
    }
  });
  return names;
}

std::vector<State<Icrf>> SolarSystem::statesFrom(const CelestialBody& centre, Tt time) const {
  const std::vector<BodyTree::Node>& nodes = data_->tree.nodes;
  std::vector<State<Icrf>> states(nodes.size());
  // Up from the centre and then down, so that near bodies never take the rounding of far ones.
  std::vector<bool> placed(nodes.size());
  for (std::size_t i = indexOf(centre); i != 0; i = nodes[i].parent) {
    states[nodes[i].parent] = states[i] - data_->anyhow(i, time);
    placed[i] = true;
  }
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    if (!placed[i]) states[i] = states[nodes[i].parent] + data_->anyhow(i, time);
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
