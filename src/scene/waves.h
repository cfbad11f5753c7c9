// The sea's surface, as a function of place and time. Light::kSun draws the same one.
#pragma once

#include <glm/mat2x2.hpp>

#include <array>
#include <limits>

#include "scene/environment.h"
#include "tiles/raster.h"

namespace tellurion::scene {

struct WavePoint {
  MslHeight height;  // With Sea::levelMetres.
  glm::dvec2 slope;  // Its rise in a metre east, and north.
};

// The slope is the mean over `spanMetres`, such as a hull's length. Waves die down where the water
// is less deep than twice their significant height.
WavePoint seaSurfaceAt(const Settings& settings, LatLon place, Time time, double spanMetres = 1,
                       double depthMetres = std::numeric_limits<double>::infinity());

// Sea::waveMetres, or that of a sea which the wind has fully raised.
double significantWaveMetres(const Environment& environment);

// The rest is for the renderer.

// One octave of complex noise z, whose waves run along x. It repeats. Red and green hold z, and
// blue and alpha dz/dy over the mean wavenumber, as 127.5 + 127.5 × value / kWaveNoiseRange. Each
// part of z has a variance of 1.
const Image& waveNoise();
inline constexpr int kWavesAcrossNoise = 20;
inline constexpr double kWaveNoiseRange = 4;

// The noise at one scale.
struct WaveTrain {
  double wavelength;
  double metres;            // Root mean square.
  glm::dvec2 uv;            // Where the place lies in the noise.
  glm::dmat2 uvFromMetres;  // East and north of it.
  glm::dvec2 turn;          // The unit complex number that multiplies z.
};

// The waves within some kilometres of a place.
struct Waves {
  static constexpr int kTrains = 11;
  static constexpr int kRaisedTrains = 7;  // The shorter ones only tilt the surface.

  std::array<WaveTrain, kTrains> trains;  // From the longest.
  // Two slow, wide patterns of where the wind ruffles the water. Their `metres` is at most 1.
  std::array<WaveTrain, 2> gusts;
  WaveTrain froth;  // A fine pattern that hardly moves.
  double significantMetres;
  double meanSquareSlope;  // Of all waves, down to ripples.

  // Above the sea's level, so many metres east and north. render/water/waves.glsl does the same.
  double heightAt(glm::dvec2 metres, double depthMetres) const;
};

Waves wavesAround(LatLon place, const Environment& environment, Seconds elapsed);

}  // namespace tellurion::scene
