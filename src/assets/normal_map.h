// Normal maps, as glTF has them: red is to the right, and green up the picture.
#pragma once

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>

#include "tiles/raster.h"

namespace tellurion::assets {

// Blue is not read, as some formats lack it.
inline glm::vec3 normalOf(Rgba texel) {
  const glm::vec2 tilt = (glm::vec2(texel.r, texel.g) - 128.0F) / 127.0F;
  return {tilt, std::sqrt(std::max(1 - glm::dot(tilt, tilt), 1e-4F))};
}

inline Rgba texelOf(const glm::vec3& normal) {
  const glm::vec3 bytes = normal * 127.0F + 128.5F;
  return {static_cast<std::uint8_t>(bytes.r), static_cast<std::uint8_t>(bytes.g),
          static_cast<std::uint8_t>(bytes.b), 255};
}

inline constexpr float kUsualRelief = 8;

struct HeightMapReading {
  float relief = kUsualRelief;  // How far white stands above black, in texels.
  bool repeats = true;          // Opposite edges are neighbours.
};

// By Sobel's operator on the picture's brightness.
Image normalMapOf(const Image& heights, const HeightMapReading& reading = {});

// OBJ files name both kinds of map with the same words.
bool isNormalMap(const Image& image);

}  // namespace tellurion::assets
