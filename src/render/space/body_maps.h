#pragma once

#include <map>

#include "render/night/mipped_map.h"
#include "render/space/space_view.h"

namespace tellurion {

// How far out a body's ring profile reaches. 0 if it has no rings that are dense enough to show.
double ringsLengthMetres(const astro::CelestialBody& body);

// One row from the centre outwards. Alpha is the opacity from straight above, and the colour is the
// albedo times that, so that both can be averaged.
Raster<glm::vec4> ringProfileOf(const astro::CelestialBody& body);

// The textures of bodies, each made when it is first asked for. No drawing may be open then.
class BodyMaps {
 public:
  explicit BodyMaps(const gpu::Device& device) : device_(device) {}

  struct Face {
    MippedMap map;
    glm::dvec3 tint;  // Turns the square of its colours into the albedo that is shown.
    double albedo;    // The mean luminance of that.
  };
  // Each of these is valid until `commands` has run.
  const Face& faceOf(gpu::CommandList& commands, const SpaceView& space,
                     const astro::CelestialBody& body);
  const MippedMap& ringsOf(gpu::CommandList& commands, const SpaceView& space,
                           const astro::CelestialBody& body);
  const MippedMap& cityLights(gpu::CommandList& commands);

 private:
  struct Kept {
    std::shared_ptr<const astro::SolarSystem> system;
    std::map<const astro::CelestialBody*, Face> faces;
    std::map<const astro::CelestialBody*, MippedMap> rings;
  };
  Kept& keptFor(gpu::CommandList& commands, const SpaceView& space);

  const gpu::Device& device_;
  std::shared_ptr<Kept> kept_;
  std::optional<MippedMap> cityLights_;
};

}  // namespace tellurion
