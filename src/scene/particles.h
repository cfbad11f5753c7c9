// The particles of a stage's emitters. Each is a function of its number and the time, so nothing is
// simulated, and any moment can be drawn by itself.
#pragma once

#include "scene/stage.h"

namespace tellurion::scene {

struct Particle {
  Ecef position;
  float radius;  // Metres.
  float opacity;
  float spent;  // The share of its life.
  float seed;   // From 0 to 1, for its looks.
  Rgba colour;
  Emitter::Kind kind;
};

// Adds those of one node that has an emitter.
void addParticles(const Stage& stage, const PlacedNode& node, Time time,
                  std::vector<Particle>& particles);

}  // namespace tellurion::scene
