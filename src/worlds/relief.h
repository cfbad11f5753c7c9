// The steps that Landforms is made of. `weight` fades an octave in.
#pragma once

#include "worlds/landforms.h"

namespace tellurion::worlds {

// Shelves, abysses, plains, ranges and ice caps, from the continents and belts.
void raiseLand(Strip& strip, const Recipe& recipe, float shore);

// Cuts gullies down the slopes so far. Each octave's run down the sides of the last one's, so they
// branch as valleys do.
void addGullies(Strip& strip, const Landforms::Octave& octave, float weight);

void addBumps(Strip& strip, const Landforms::Octave& octave, float weight);

// Their crests lie across a wind that blows along the parallels.
void addDunes(Strip& strip, const Landforms::Octave& octave, const Recipe& recipe, float weight);

// The fields that only colours read.
void addTints(Strip& strip, const Landforms::Octave& octave, float weight);

}  // namespace tellurion::worlds
