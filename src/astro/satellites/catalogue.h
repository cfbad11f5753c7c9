#pragma once

#include <memory>
#include <span>

#include "astro/satellites/sgp4.h"

namespace tellurion::astro {

// Where a satellite is over the Earth's ellipsoid, to 0.5 m.
struct Overhead {
  glm::dvec3 up;  // upAt the place beneath it.
  double metres;  // Above the ellipsoid. NaN if it has an OrbitFault.
};

// Propagates many satellites at once, each to the same bits as Sgp4.
class Catalogue {
 public:
  Catalogue();
  explicit Catalogue(std::span<const Elements> satellites);
  Catalogue(Catalogue&&) noexcept;
  Catalogue& operator=(Catalogue&&) noexcept;
  ~Catalogue();

  // One for each satellite, in their order. They are valid until the next call.
  std::span<const Propagated> statesAt(Utc time);
  std::span<const Overhead> placesAt(Utc time);

  struct Packs;

 private:
  std::unique_ptr<Packs> packs_;
};

}  // namespace tellurion::astro
