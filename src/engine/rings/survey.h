// What one ring's sensor sees, worked out from the world's own cells.
#pragma once

#include <stop_token>

#include "engine/rings/ring_coverage.h"
#include "engine/world.h"
#include "render/drape/sight_map.h"
#include "scene/item.h"

namespace tellurion {

// All that decides what a ring sees.
struct Lookout {
  scene::Position centre;
  double innerMetres = 0, outerMetres = 0;
  Degrees bearing, sweep{360};
  scene::Sensor sensor;
  bool operator==(const Lookout&) const = default;
};

struct SurveyRequest {
  scene::Id ring;
  Lookout lookout;
  bool coarse = false;
  bool moved = false;  // It may well move again, so the ground around it is worth keeping.
  std::size_t mostTexels = std::size_t{SightMap::kMaxSide} * SightMap::kMaxSide;
};

struct Survey {
  // Never kPending. Where the source's cells are wide already, a coarse request gives kExact.
  RingCoverage coverage;
  std::shared_ptr<const SightMap> map;
  glm::ivec2 cells{0};
  int halvings = 0;  // From those cells to the map's texels.
};

// Gives nothing only if it is stopped. One coarse and one exact request may run at the same time.
using Surveyor = std::function<std::optional<Survey>(const SurveyRequest&, const std::stop_token&)>;

Surveyor surveyorOf(World world);

}  // namespace tellurion
