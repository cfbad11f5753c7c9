#pragma once

#include <glm/vec2.hpp>

#include <memory>

#include "tiles/raster.h"

namespace tellurion {

// An image that many sprites may show. It remembers where a SpritePass has put it.
struct SpriteImage {
  Image pixels;  // With straight alpha.
  mutable glm::ivec2 inAtlas{0};
  mutable std::uint32_t atlas = 0;  // Each time that one is begun afresh, it gets a new number.

  glm::ivec2 size() const { return {pixels.width, pixels.height}; }
};

// An image on the picture. Upright, at whole pixels, it is copied exactly.
struct Sprite {
  const SpriteImage* image;
  glm::vec2 topLeft;
  float opacity = 1;
  glm::vec2 right{1, 0}, down{0, 1};  // One pixel of the image, in the picture's.
};

}  // namespace tellurion
