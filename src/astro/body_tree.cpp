#include "astro/body_tree.h"

#include <algorithm>
#include <utility>

#include "astro/spellings.h"
#include "base/joined.h"
#include "base/text.h"

namespace tellurion::astro {
namespace {

using Theory = CelestialBody::Theory;

bool theoryFits(const CelestialBody& body, const CelestialBody& parent) {
  const int id = body.naifId.value_or(0);
  switch (body.theory) {
    case Theory::kPlanet:
      return parent.naifId == 10 && id % 100 == 99 && id > 100 && id < 900;
    case Theory::kEarth:
      return parent.naifId == 10;
    case Theory::kMoon:
      return parent.naifId == 399;
    default:
      return true;
  }
}

// What keeps a body from being placed, if anything.
std::string_view faultOf(const CelestialBody& body, const CelestialBody& parent) {
  if (!(body.ellipsoid.equatorialRadius > 0)) return "has no size. Give it a radius";
  if (!theoryFits(body, parent)) return "cannot follow that theory. Give it an orbit";
  if (!body.orbit) {
    if (body.theory != Theory::kNone || body.naifId) return {};
    return "has no orbit. Give it semi_major_km, or its number in a kernel as naif";
  }
  const KeplerOrbit& orbit = *body.orbit;
  if (orbit.semiMajorMetres <= 0 || orbit.eccentricity < 0 || orbit.eccentricity >= 1) {
    return "has an orbit that is no ellipse. Check its size and eccentricity";
  }
  if (!(orbit.periodDays.value_or(parent.gm + body.gm) > 0)) {
    return "has no period. Give it period_days, or give its parent a mass";
  }
  return {};
}

}  // namespace

std::string unknownBody(std::string_view name, std::span<const CelestialBody> bodies) {
  std::vector<std::string_view> names;
  for (const CelestialBody& body : bodies) names.push_back(body.name);
  const auto nearest = nearestSpellings(name, names);
  return fmt::format("No body is called '{}'. The nearest {} {}.", name,
                     nearest.size() == 1 ? "name is" : "names are", joined(nearest, ", "));
}

std::optional<std::size_t> BodyTree::indexOf(std::string_view name) const {
  const auto found = byLowerName.find(lowerCase(name));
  return found == byLowerName.end() ? std::nullopt : std::optional(found->second);
}

Result<BodyTree> BodyTree::of(std::vector<CelestialBody> bodies, std::string_view source) {
  BodyTree tree;
  // Each pass takes those whose parents have been taken, so bodies in order stay in order.
  while (!bodies.empty()) {
    std::vector<CelestialBody> waiting;
    for (CelestialBody& body : bodies) {
      const std::size_t index = tree.bodies.size();
      const bool root = index == 0 && body.parent.empty();
      const std::optional<std::size_t> parent = root ? 0 : tree.indexOf(body.parent);
      if (!parent) {
        waiting.push_back(std::move(body));
        continue;
      }
      Node node{.parent = *parent};
      if (!root) {
        const CelestialBody& centre = tree.bodies[*parent];
        if (const std::string_view fault = faultOf(body, centre); !fault.empty()) {
          return fail(ErrorKind::kInvalid, "{}: {} {}.", source, body.name, fault);
        }
        body.parent = centre.name;
        node.pairGm = centre.gm + body.gm;
        if (body.orbit) node.path.emplace(*body.orbit, node.pairGm);
        tree.nodes[*parent].children.push_back(index);
      }
      tree.byLowerName.emplace(lowerCase(body.name), index);
      tree.nodes.push_back(std::move(node));
      tree.bodies.push_back(std::move(body));
    }
    if (waiting.size() == bodies.size()) {
      for (const CelestialBody& body : waiting) {
        const auto isParent = [&](const CelestialBody& other) {
          return lowerCase(other.name) == lowerCase(body.parent);
        };
        if (std::ranges::any_of(waiting, isParent)) continue;
        return fail(ErrorKind::kInvalid, "{}: the parent of {} is unknown. {}", source, body.name,
                    unknownBody(body.parent, tree.bodies));
      }
      return fail(ErrorKind::kInvalid,
                  "{}: the parents of {} go round in a circle. They must lead to the Sun.", source,
                  waiting.front().name);
    }
    bodies = std::move(waiting);
  }
  return tree;
}

}  // namespace tellurion::astro
