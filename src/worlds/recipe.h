// All that a seed decides about a solid world.
#pragma once

#include <glm/mat3x3.hpp>

#include "worlds/world_kind.h"

namespace tellurion::worlds {

using Colour = glm::vec3;  // sRGB, from 0 to 255.

struct Palette {
  Colour soil, otherSoil;
  Colour basin;  // Of dry lowlands: sand seas, or plains of lava.
  Colour rock, otherRock;
  Colour ejecta;
  Colour snow{244, 247, 251};
};

struct Recipe {
  std::uint64_t seed = 0;
  double radiusMetres = 0;
  // Turns the body against the lattices, whose axes would else meet the poles and the equator.
  glm::dmat3 latticeFromBody{1};

  float lowlands = 0.5F;  // The share of the surface that is sea or dry basin.
  bool sea = false;
  float continentScale = 1;  // Greater for more and smaller ones.
  float relief = 1;          // Scales the heights of continents and ranges.
  float mountains = 1;
  float hills = 0.05F;  // The ruggedness of plains, where that of high mountains is 1.
  float erosion = 1;
  float dunes = 0;
  float volcanoes = 0;  // The share of their cells that hold one.
  float craters = 0;    // The same.
  int craterLayers = 1;
  float smallestCraterMetres = 0;
  float iceCaps = 2;  // The sine of the latitude at which they begin.
  float cracks = 0;
  float lava = 0;

  float equatorCelsius = 28, poleCelsius = -25;
  float life = 0;      // From 0 to 1.
  float moisture = 0;  // Added everywhere.
  Palette palette;
};

Recipe recipeOf(const astro::CelestialBody& body);

}  // namespace tellurion::worlds
