#pragma once

#include "assets/model.h"

namespace tellurion::assets {

// What a map's texels mean, and so how they are averaged.
struct MapMeaning {
  enum class Kind : std::uint8_t { kColour, kData, kNormals };
  Kind kind = Kind::kColour;
  // Where alpha counts, clear texels lend no colour. A mask keeps the share that passes its cutoff.
  Material::Alpha alpha = Material::Alpha::kOpaque;
  float cutoff = 0.5F;
  auto operator<=>(const MapMeaning&) const = default;
};

// With every mip. Colours are averaged in linear light, and normals stay of unit length.
Texture textureOf(Image image, const MapMeaning& meaning);

}  // namespace tellurion::assets
