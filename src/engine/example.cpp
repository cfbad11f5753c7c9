#include "engine/example.h"

#include "base/system.h"

namespace tellurion {

std::filesystem::path examplePath() {
  return dataDirectory() / "example" / "sangre-de-cristo.tif";
}

// Up the Huerfano valley to Blanca Peak.
CameraRequest exampleCamera() {
  return {.at = latLon(37.676, -105.457),
          .altitude = StatedHeight{3950},
          .heading = Degrees(192),
          .pitch = Degrees(-5)};
}

}  // namespace tellurion
