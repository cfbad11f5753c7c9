// What a view shows of a scene's satellites.
#pragma once

#include "engine/camera_request.h"
#include "scene/scene.h"

namespace tellurion {

struct SatelliteChoice {
  // As astro::satellitesCalled takes them. These are singled out, and the switches are for them
  // alone. With none, the switches are for all.
  std::vector<std::string> names;
  std::optional<bool> orbits, groundTracks, footprints;

  bool operator==(const SatelliteChoice&) const = default;
};

// Fails if the choice has no satellite to apply to.
[[nodiscard]] Result<> applyChoice(const SatelliteChoice& choice, scene::Scene& scene);

// Says how many have decayed or have old elements at `time`, and their age. `fate` is what becomes
// of those that have no position.
void warnOfConditions(const scene::Scene& scene, scene::Time time, std::string_view fate,
                      const WarningSink& warn);

// The request, placed so that it shows the orbits, from over the foremost satellite. Nothing if the
// scene shows no satellite.
std::optional<CameraRequest> framingOrbits(const scene::Scene& scene, scene::Time time,
                                           CameraRequest request, glm::ivec2 size,
                                           double exaggeration);

}  // namespace tellurion
