// Each body's motion from its parent: by a kernel where one covers it, and else by its own theory.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "astro/body_tree.h"
#include "astro/spk_chain.h"

namespace tellurion::astro {

// Bodies go by their index in the tree, and none of these takes the Sun's.
class BodyMotions {
 public:
  // Fails outside the range of what places the body.
  [[nodiscard]] Result<State<Icrf>> exactly(std::size_t body, Tt time) const;
  // A theory runs on past its range, and what only a kernel places waits at that one's end.
  State<Icrf> anyhow(std::size_t body, Tt time) const;
  // The names of the kernels or the theory.
  std::vector<std::string> sourcesOf(std::size_t body, Tt time) const;

  BodyTree tree;
  std::vector<std::shared_ptr<const SpkKernel>> kernels;

 private:
  // Most kernels have only the barycentre of a planet with moons.
  struct KernelRoute {
    SpkChain chain;
    bool toBarycentre, fromBarycentre;
  };

  std::optional<KernelRoute> routeOf(std::size_t body, double second) const;
  Result<State<Icrf>> along(const KernelRoute& route, std::size_t body, Tt time) const;
  State<Icrf> byTheory(std::size_t body, Tt time) const;
  State<Icrf> barycentreOf(std::size_t body, Tt time) const;
  bool hasTheory(std::size_t body) const;
};

// NAIF's numbers for a body, the best first: its own, and its barycentre's or a later one.
std::vector<int> kernelNumbersOf(const CelestialBody& body);

}  // namespace tellurion::astro
