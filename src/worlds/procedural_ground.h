// The ground of a body that has a seed. docs/procedural.md tells how it is made.
#pragma once

#include <memory>

#include "astro/celestial_body.h"
#include "tiles/tile_source.h"

namespace tellurion::worlds {

// A texel depends only on the body, its level and its place: tiles agree to the bit where they
// overlap, in whatever order and on whatever thread they are read.
struct ProceduralGround {
  std::shared_ptr<const TileSource<float>> elevation;  // Null on a gas giant.
  std::shared_ptr<const TileSource<Rgba>> imagery;
  bool sea = false;  // Then all ground at or below 0 m is its floor.
};

// It takes about a millisecond.
ProceduralGround groundOf(const astro::CelestialBody& body);

// The whole body in latitude and longitude, half as high as wide, with longitude 0 in the middle.
Image mapOf(const astro::CelestialBody& body, int width);

}  // namespace tellurion::worlds
