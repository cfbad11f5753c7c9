// How the camera moves through a film.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

struct CameraKey {
  Seconds at{0};  // Since the film's start.
  Camera camera;
  bool operator==(const CameraKey&) const = default;
};

struct Film {
  std::vector<CameraKey> keys;
  friend bool operator==(const Film& a, const Film& b);
};

}  // namespace tellurion::scene
