#include "engine/example.h"

#include "base/system.h"

namespace tellurion {

std::filesystem::path examplePath() {
  return dataDirectory() / "example" / "sangre-de-cristo.tif";
}

// The Blanca massif, from over the San Luis Valley.
CameraRequest exampleCamera() {
  return {.lookAt = latLon(37.578, -105.486),
          .range = 15'000,
          .heading = Degrees(25),
          .pitch = Degrees(-9)};
}

}  // namespace tellurion
