#include "worlds/landforms.h"

#include <algorithm>
#include <numbers>

#include "noise/simplex.h"
#include "worlds/dice.h"
#include "worlds/relief.h"

namespace tellurion::worlds {
namespace {

constexpr double kFinestHeightMetres = 1, kFinestColourMetres = 0.03;
constexpr int kDeepestOctave = kRadiusShift - 2;

int octaveOf(double cellMetres, const Recipe& recipe) {
  const double octave = std::ceil(std::log2(recipe.radiusMetres / cellMetres));
  return std::clamp(static_cast<int>(octave), kRangesOctave, kDeepestOctave);
}

// 1 at `middle`, and a half `octaves` to either side.
float near(float metres, float middle, float octaves) {
  const float away = std::log2(metres / middle) / octaves;
  return std::exp2(-away * away);
}

void shapeHeights(Landforms::Octave& octave, int index, const Recipe& recipe) {
  const float cell = octave.cellMetres;
  // Mountains are steepest over a few kilometres: rock bears no more height, and scree fills what
  // is smaller.
  const float slope = 0.56F / std::hypot(1.0F, cell / 7500) * (0.3F + 0.7F * cell / (cell + 250));
  const float height = slope * cell / (2 * std::numbers::pi_v<float>);
  const float carved = index == kRangesOctave ? 0 : recipe.erosion * ramp(4, 40, cell);
  octave.gullyHeight = carved * height;
  octave.bumpHeight = height * mix(3, index < kRangesOctave + 2 ? 1.6F : 0.8F, carved);
  octave.leastBumpHeight = cell * 0.035F / (1 + cell / 25);
  octave.settling = 0.4F * near(cell, 9000, 2.0F);
  if (recipe.dunes > 0 && index == octaveOf(1300, recipe)) octave.duneHeight = 0.06F * cell;
  if (recipe.dunes > 0 && index == octaveOf(160, recipe)) octave.duneHeight = 0.05F * cell;
}

void shapeColours(Landforms::Octave& octave, int index) {
  const float cell = octave.cellMetres, finer = static_cast<float>(index);
  octave.wet = index == 0 ? 0 : 0.62F * std::pow(0.68F, finer - 1);
  octave.tone = index == 0 ? 0 : 0.6F * std::pow(0.86F, finer - 1);
  octave.patch = index < 3 ? 0 : 0.14F + 0.34F * near(cell, 700, 3.5F);
  octave.grain = 0.12F + 0.5F * near(cell, 0.12F, 4.5F);
  octave.ridges = 0.08F + 0.3F * near(cell, 3000, 3.5F);
}

void scatterCraters(Landforms::Octave& octave, int index, const Recipe& recipe, Dice& dice) {
  // A crater is much smaller than its cell, and its rim is narrower still.
  const auto add = [&](int coarser, float share, bool volcanoes) {
    octave.craters.push_back({noise::Lattice(dice.bits(), kRadiusShift - index + coarser),
                              std::ldexp(octave.cellMetres, coarser), share, volcanoes});
  };
  if (recipe.craters > 0 && index > 3 && 2 * octave.cellMetres > recipe.smallestCraterMetres) {
    const float share = recipe.craters * (index == 4 ? 0.8F : 1);
    // Basins are few, and share the coarsest tiles with the costly continents.
    const int layers = std::min(recipe.craterLayers, index < 6 ? 1 : index < 9 ? 2 : 3);
    for (int layer = 0; layer < layers; ++layer) add(3, share, false);
  }
  const int cones = std::max(octaveOf(8000, recipe), kRangesOctave + 1);
  if (recipe.volcanoes > 0 &&
      (index == cones || (recipe.lava > 0 && std::abs(index - cones) == 2))) {
    if (index >= kRangesOctave) add(4, recipe.volcanoes, true);
  }
}

TELLURION_WIDEST void addScaled(Lanes<float>& sum, const Lanes<float>& values, float factor,
                                int count) {
  for (int i = 0; i < count; ++i) sum[i] += factor * values[i];
}

}  // namespace

Landforms::Landforms(const Recipe& recipe)
    : recipe_(recipe), lastHeightOctave_(octaveOf(kFinestHeightMetres, recipe)) {
  for (int index = 0; index <= octaveOf(kFinestColourMetres, recipe); ++index) {
    Dice dice(recipe.seed, 100 + index);
    const int shift = kRadiusShift - std::max(index, 1);
    Octave octave{{dice.bits(), shift},
                  {dice.bits(), shift},
                  {dice.bits(), shift},
                  static_cast<float>(std::ldexp(recipe.radiusMetres, -index))};
    shapeColours(octave, index);
    if (index <= lastHeightOctave_) {
      if (index >= kRangesOctave) shapeHeights(octave, index, recipe);
      scatterCraters(octave, index, recipe, dice);
    }
    octaves_.push_back(std::move(octave));
  }
  findShore();
}

int Landforms::lastOctave(Purpose purpose) const {
  return purpose == Purpose::kHeights ? lastHeightOctave_ : static_cast<int>(octaves_.size()) - 1;
}

std::bitset<kFieldCount> Landforms::fieldsBefore(int next, Purpose purpose) const {
  std::bitset<kFieldCount> fields;
  const auto keep = [&](Field first, Field last) {
    for (int field = first; field <= last; ++field) fields.set(field);
  };
  const bool raised = next > kRangesOctave, colours = purpose == Purpose::kColours;
  if (raised || recipe_.craters > 0)
    keep(kHeight, colours || recipe_.erosion > 0 ? kSlopeZ : kHeight);
  if (raised) {
    keep(kRugged, recipe_.erosion > 0 ? kFlank : kRugged);
    fields.set(kSand, recipe_.dunes > 0);
  } else {
    keep(kWarpX, kRegion);
  }
  if (colours) keep(kWet, kCrack);
  return fields;
}

void Landforms::addContinents(Strip& strip, int octave, float weight) const {
  constexpr std::array<float, kRangesOctave> kContinents{0.75F,  0.5F,   0.27F, 0.17F,
                                                         0.105F, 0.065F, 0.04F};
  constexpr std::array<float, kRangesOctave> kBelts{0.7F, 0.42F, 0.17F, 0.1F, 0.06F, 0.045F, 0};
  constexpr std::array<float, kRangesOctave> kRegions{0.2F, 0.6F, 0.35F, 0.22F, 0, 0, 0};
  constexpr std::array<float, kRangesOctave> kWarps{0.14F, 0.07F, 0.035F, 0, 0, 0, 0};
  const int count = strip.padded();
  const auto size = static_cast<std::size_t>(count);
  auto& fields = strip.fields;
  Lanes<float> x = strip.upX, y = strip.upY, z = strip.upZ, values;
  addScaled(x, fields[kWarpX], 1, count);
  addScaled(y, fields[kWarpY], 1, count);
  addScaled(z, fields[kWarpZ], 1, count);
  const auto add = [&](Field field, float amount, float scale) {
    if (amount == 0) return;
    const noise::Octaves one{.seed = octaves_[octave].bumps.seed + field,
                             .frequency = std::ldexp(scale, octave)};
    noise::simplex<3>(one, {{{x.data(), size}, {y.data(), size}, {z.data(), size}}},
                      {values.data(), size});
    addScaled(fields[field], values, amount * weight, count);
  };
  // Many small continents are the finer octaves made stronger.
  const float fewer =
      octave < 2 && recipe_.continentScale > 1 ? 0.3F + 0.35F * static_cast<float>(octave) : 1;
  add(kContinent, kContinents[octave] * fewer, std::min(recipe_.continentScale, 1.0F));
  add(kBelt, kBelts[octave], 0.93F);
  add(kRegion, kRegions[octave], 0.87F);
  for (const Field axis : {kWarpX, kWarpY, kWarpZ}) add(axis, kWarps[octave], 0.9F);
}

// By bisection, until the wanted share of points spread evenly over the sphere lies low. Ranges and
// ice stand out of a sea, so there it is the heights that count.
void Landforms::findShore() {
  constexpr int kStrips = 12, kPoints = kStrips * kStripLength;
  std::vector<Strip> strips(kStrips, Strip{.count = kStripLength});
  for (int point = 0; point < kPoints; ++point) {
    const double z = (2.0 * point + 1) / kPoints - 1, across = std::sqrt(1 - z * z);
    const double turn = point * 2 * std::numbers::pi / std::numbers::phi;
    strips[point / kStripLength].place(point % kStripLength, across * std::cos(turn),
                                       across * std::sin(turn), z);
  }
  for (Strip& strip : strips) {
    for (int octave = 0; octave < kRangesOctave; ++octave) addContinents(strip, octave, 1);
  }
  for (int halving = 0; halving < 10; ++halving) {
    std::ptrdiff_t low = 0;
    for (Strip& strip : strips) {
      strip.fields[kHeight].fill(0);
      raiseRanges(strip);
      low += std::ranges::count_if(strip.fields[recipe_.sea ? kHeight : kInland],
                                   [](float value) { return value < 0; });
    }
    shore_ +=
        std::ldexp(static_cast<float>(low) < recipe_.lowlands * kPoints ? 0.6F : -0.6F, -halving);
  }
}

void Landforms::raiseRanges(Strip& strip) const {
  raiseLand(strip, recipe_, shore_);
}

void Landforms::add(Strip& strip, int first, double end, Purpose purpose) const {
  const bool heightsOnly = purpose == Purpose::kHeights && recipe_.erosion == 0;
  for (int index = first; index < end && index <= lastOctave(purpose); ++index) {
    const Octave& octave = octaves_[index];
    const float weight = static_cast<float>(std::min(end - index, 1.0));
    if (index < kRangesOctave) addContinents(strip, index, weight);
    if (index == kRangesOctave) raiseRanges(strip);
    if (octave.gullyHeight > 0) addGullies(strip, octave, weight);
    if (octave.duneHeight > 0) addDunes(strip, octave, recipe_, weight);
    if (index >= kRangesOctave) addBumps(strip, octave, weight);
    for (const CraterField& field : octave.craters) addCraters(strip, field, weight, heightsOnly);
    if (purpose == Purpose::kColours && index > 0) addTints(strip, octave, weight);
  }
}

}  // namespace tellurion::worlds
