#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "astro/celestial_body.h"
#include "astro/frames.h"
#include "base/result.h"

namespace tellurion::astro {

class SpkKernel;

// What an input adds to the solar system.
struct Addition {
  std::string source;                 // Names it in messages.
  std::vector<CelestialBody> bodies;  // One with a known name takes that body's place.
  std::shared_ptr<const SpkKernel> kernel;
};

// Whether it stands for something that only a kernel knows, whose size and look are unknown.
bool isUndescribed(const CelestialBody& body);

// Bodies, and where they are. Any thread may call it.
class SolarSystem {
 public:
  // It is read once in a process.
  [[nodiscard]] static Result<std::shared_ptr<const SolarSystem>> builtIn();
  [[nodiscard]] Result<std::shared_ptr<const SolarSystem>> with(const Addition& addition) const;

  // The Sun is first, and each parent comes before its children.
  std::span<const CelestialBody> bodies() const;
  // Whatever its letter case, or by its NAIF number. The error names the nearest spellings.
  [[nodiscard]] Result<const CelestialBody*> find(std::string_view name) const;
  const CelestialBody* parentOf(const CelestialBody& body) const;
  // The nearest star among its parents, or itself.
  const CelestialBody& starOf(const CelestialBody& body) const;

  // Geometric, of one centre from the other. It fails outside the range of a theory that it needs.
  [[nodiscard]] Result<State<Icrf>> stateOf(const CelestialBody& body, const CelestialBody& centre,
                                            Tt time) const;

  // The names of the theories and kernels that it rests on.
  std::vector<std::string> sourcesOf(const CelestialBody& body, const CelestialBody& centre,
                                     Tt time) const;
  // Later ones outrank earlier ones, and all outrank the theories.
  std::span<const std::shared_ptr<const SpkKernel>> kernels() const;

  // For drawing: each of bodies() from `centre`, at any time, however far past a theory's range.
  std::vector<State<Icrf>> statesFrom(const CelestialBody& centre, Tt time) const;

  Rotation<Icrf, Fixed> orientationOf(const CelestialBody& body, Utc time) const;

  // Where a body of bodies() stands in it.
  std::size_t indexOf(const CelestialBody& body) const;
  // The sidereal period round its parent, or 0 for the Sun.
  double periodDaysOf(const CelestialBody& body) const;

 private:
  struct Data;
  explicit SolarSystem(std::shared_ptr<const Data> data);

  std::shared_ptr<const Data> data_;
};

}  // namespace tellurion::astro
