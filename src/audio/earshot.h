// All that can be heard at one moment, as plain data.
#pragma once

#include <glm/mat3x3.hpp>

#include <string>
#include <vector>

#include "geo/ellipsoid.h"

namespace tellurion::audio {

// What a source plays. If any of this changes, it begins afresh.
struct Cue {
  std::uint64_t source = 0;
  std::string file;
  double start = 0;
  bool loops = false;
  bool ambient = false;  // Heard alike from everywhere.
  auto operator<=>(const Cue&) const = default;
};

struct Source {
  Cue cue;
  Ecef position{0};
  double seconds = 0;  // Into its file, counting every round of a loop. Negative before it begins.
  double gain = 1, pitch = 1;
  double referenceMetres = 1;  // Beyond this its pressure falls as 1 / distance.
};

struct Earshot {
  double time = 0;   // On the scene's clock, in seconds.
  double rate = 1;   // Of that clock. Unless it is within isAudibleRate, all is silent.
  bool cut = false;  // The listener has not travelled here from where it last was.
  Ecef listener{0};
  glm::dmat3 axes{1};  // The listener's right, up and forward.
  bool submerged = false;
  std::vector<Source> sources;
};

inline bool isAudibleRate(double rate) {
  return rate >= 0.2 && rate <= 2.5;
}

}  // namespace tellurion::audio
