// Bodies in the order of their parents, and the ways from one to another.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "astro/celestial_body.h"
#include "astro/kepler_path.h"
#include "base/result.h"

namespace tellurion::astro {

struct BodyTree {
  struct Node {
    std::size_t parent = 0;  // The Sun's is itself.
    std::vector<std::size_t> children;
    double pairGm = 0;  // With its parent's.
    std::optional<KeplerPath> path;
  };

  // Sorts and checks them. Errors start with `source`.
  [[nodiscard]] static Result<BodyTree> of(std::vector<CelestialBody> bodies,
                                           std::string_view source);

  std::optional<std::size_t> indexOf(std::string_view name) const;

  std::vector<CelestialBody> bodies;
  std::vector<Node> nodes;
  std::unordered_map<std::string, std::size_t> byLowerName;
};

// That none of `bodies` is called `name`, with the nearest spellings.
std::string unknownBody(std::string_view name, std::span<const CelestialBody> bodies);

}  // namespace tellurion::astro
