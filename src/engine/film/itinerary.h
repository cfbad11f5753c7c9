#pragma once

#include "astro/solar_system.h"
#include "engine/film/camera_path.h"

namespace tellurion {

// A path whose keys lie on any bodies. Keys in a row on one body make a CameraPath there, and from
// one body to the next the camera flies a Voyage. It knows nothing of the ground.
class Itinerary {
 public:
  // There is a key at least. `home` is the body that an empty Camera::body stands for.
  [[nodiscard]] static Result<Itinerary> create(std::shared_ptr<const astro::SolarSystem> system,
                                                std::span<const scene::CameraKey> keys,
                                                std::string_view home, bool eased);

  // `clock` places the bodies. The camera names its own.
  Camera at(scene::Seconds time, scene::Time clock) const;

 private:
  struct Stay {
    std::vector<scene::CameraKey> keys;
    Ellipsoid ellipsoid;
    std::optional<CameraPath> path;  // Of two keys or more.
  };

  std::shared_ptr<const astro::SolarSystem> system_;
  std::vector<Stay> stays_;
};

}  // namespace tellurion
