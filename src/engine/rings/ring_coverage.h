#pragma once

#include <cstdint>
#include <string>

#include "scene/id.h"

namespace tellurion {

// What a frame shows of the coverage of a ring with a sensor.
struct RingCoverage {
  enum class State : std::uint8_t {
    kPending,  // Nothing yet for the ring as it is now. The figures are 0.
    kCoarse,   // From wider cells, until the ring has rested.
    kExact,
    kUnknown,  // It cannot be worked out, and the whole ring is hatched.
  };

  scene::Id ring;
  State state = State::kPending;
  std::string fault;  // Why it is kUnknown, in sentences.
  double visibleSquareMetres = 0, hiddenSquareMetres = 0;
  double unknownSquareMetres = 0;  // The rest of the ring.
  double cellMetres = 0;

  bool operator==(const RingCoverage&) const = default;
};

}  // namespace tellurion
