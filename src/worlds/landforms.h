// The ground of a world as a function of the place, built up octave by octave. The cells of octave
// k are 2⁻ᵏ radii wide, and it reads only what coarser octaves have left at the same point.
#pragma once

#include <bitset>
#include <vector>

#include "worlds/craters.h"
#include "worlds/recipe.h"
#include "worlds/strip.h"

namespace tellurion::worlds {

enum class Purpose : std::uint8_t { kHeights, kColours };

// Coarser octaves lay out continents and belts. This one begins by turning them into heights.
inline constexpr int kRangesOctave = 7;

class Landforms {
 public:
  explicit Landforms(const Recipe& recipe);

  const Recipe& recipe() const { return recipe_; }
  // Heights end at cells of about a metre, and colours at about 3 cm.
  int lastOctave(Purpose purpose) const;

  // Those that octave `next` and later ones read.
  std::bitset<kFieldCount> fieldsBefore(int next, Purpose purpose) const;

  // Adds the octaves from `first` up to `end`. A fraction of `end` fades the last one in.
  void add(Strip& strip, int first, double end, Purpose purpose) const;
  // For a strip that has ended before kRangesOctave.
  void raiseRanges(Strip& strip) const;

  // Heights are metres, where the ground is at its most rugged.
  struct Octave {
    noise::Lattice bumps, gullies, tints;
    float cellMetres;
    float bumpHeight, leastBumpHeight, gullyHeight, duneHeight;
    float settling;  // How much smoother the next octaves are in its valleys.
    float wet, tone, patch, grain, ridges;  // Its weights in those fields.
    std::vector<CraterField> craters;
  };

 private:
  void addContinents(Strip& strip, int octave, float weight) const;
  void findShore();

  Recipe recipe_;
  std::vector<Octave> octaves_;
  int lastHeightOctave_ = 0;
  float shore_ = 0;  // Of kContinent.
};

}  // namespace tellurion::worlds
