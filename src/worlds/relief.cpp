#include "worlds/relief.h"

#include <numbers>

namespace tellurion::worlds {
namespace {

using noise::Float3;

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

[[gnu::always_inline]] inline Float3 cross(const Float3& a, const Float3& b, float factor) {
  return {(a.y * b.z - a.z * b.y) * factor, (a.z * b.x - a.x * b.z) * factor,
          (a.x * b.y - a.y * b.x) * factor};
}

// 1 at 0, and a quarter at ±1.
[[gnu::always_inline]] inline float bell(float x) {
  const float root = 1 / (1 + x * x);
  return root * root;
}

Float3 poleOf(const Recipe& recipe) {
  const glm::vec3 pole(recipe.latticeFromBody[2]);
  return {pole.x, pole.y, pole.z};
}

}  // namespace

TELLURION_WIDEST void raiseLand(Strip& strip, const Recipe& recipe, float shore) {
  const Float3 pole = poleOf(recipe);
  const float relief = recipe.relief, mountains = recipe.mountains, hills = recipe.hills;
  const float abyss = recipe.sea ? 3600 : 900, caps = recipe.iceCaps, dunes = recipe.dunes;
  const float living = recipe.life, flooded = recipe.sea ? 0.9F : 0.65F;
  const float drought = 0.1F - recipe.moisture;
  auto& fields = strip.fields;
  for (int i = 0, count = strip.padded(); i < count; ++i) {
    const float inland = fields[kContinent][i] - shore;
    const float belt = fields[kBelt][i], region = fields[kRegion][i];
    const float north = std::abs(dot(strip.up(i), pole));

    const float shelf = 0.035F + 0.06F * ramp(0.2F, -0.2F, region);
    const float deep = ramp(0, 0.09F, -inland - 0.6F * shelf);
    const float land = ramp(-0.06F, 0.05F, inland);
    float height = 1000 * inland + 160 * (ramp(-0.025F, 0.025F, inland) - 0.5F) +
                   200 * ramp(0.05F, 0.4F, inland) - abyss * deep;

    // Belts cross the seas too, as ridges and arcs of islands. Other ranges follow active coasts.
    const float active = ramp(-0.16F, 0.16F, region);
    const float chain = (0.75F * bell(belt * 22) + 0.25F * bell(belt * 7)) * active;
    const float coastal = bell((inland - 0.05F) * 30) * ramp(0.08F, 0.3F, region);
    const float range = mountains * (chain + coastal - chain * coastal);
    const float upland = ramp(0, 0.35F, belt * 0.8F + region * 0.5F + inland * 0.4F) * land;
    height += range * mix(2400, 1950, land) * mix(0.5F, 1, atLeast(land, deep)) +
              upland * ramp(0, 0.12F, inland) * 400;
    float rugged = hills * mix(0.5F, 1, ramp(0, 0.1F, inland)) * (1 + 1.2F * active) +
                   0.2F * upland * upland + 0.9F * range * mix(0.45F, 1, land) +
                   0.08F * deep * abyss * (1.0F / 3600);

    height = height * relief + fields[kHeight][i] * (1 - flooded * ramp(0.01F, -0.04F, inland));
    const float ice = ramp(-0.012F, 0.012F, north - caps + 0.07F * inland + 0.03F * belt);
    height = mix(height, atLeast(height * 0.7F, 0) + 500 * relief * ice, ice);
    rugged *= 1 - 0.6F * ice;

    const float horseLatitudes = bell((north - 0.4F) * 4.5F);
    const float arid =
        ramp(0.3F, 0.55F, horseLatitudes * 0.4F + drought + inland * 0.5F - region * 0.4F);
    const float open = mix(ramp(0, -0.1F, inland), arid * ramp(0.05F, 0.12F, inland), living);
    fields[kSand][i] = dunes * open * ramp(0.2F, 0.09F, rugged) * (1 - ice);
    fields[kHeight][i] = height;
    fields[kRugged][i] = rugged;
    fields[kCrest][i] = 0;
    fields[kFlank][i] = 1;
    fields[kInland][i] = inland;
    fields[kCrack][i] = ice;
  }
}

// Where the ground is level, gullies have no direction. There they give way to more of the ridge
// or valley that is already there, which sharpens it.
TELLURION_WIDEST void addGullies(Strip& strip, const Landforms::Octave& octave, float weight) {
  const noise::Lattice lattice = octave.gullies;
  const float depth = octave.gullyHeight * weight, settling = octave.settling * weight;
  const float steepness = octave.gullyHeight * kTurn / octave.cellMetres;
  const float ridges = octave.ridges * weight;
  auto& fields = strip.fields;
  const int count = strip.padded();
  CellLanes cells;
  cells.fill(
      count, [&](int i) __attribute__((always_inline)) { return strip.cell(lattice, i); });
  alignas(64) Lanes<float> acrossX, acrossY, acrossZ, sloping, cosines, sines;
  for (int i = 0; i < count; ++i) {
    const float own = steepness * fields[kRugged][i];
    const Float3 contour = cross(strip.up(i), strip.slope(i), 1);
    const float slope = dot(contour, contour);
    const float inverse = 1 / std::sqrt(slope + 0.06F * own * own + 1e-12F);
    acrossX[i] = contour.x * inverse;
    acrossY[i] = contour.y * inverse;
    acrossZ[i] = contour.z * inverse;
    sloping[i] = fields[kFlank][i] * slope * inverse * inverse;
  }
  for (int i = 0; i < count; ++i) {
    const noise::Phasor wave = noise::stripes(cells[i], {acrossX[i], acrossY[i], acrossZ[i]});
    cosines[i] = wave.cosine;
    sines[i] = wave.sine;
  }
  for (int i = 0; i < count; ++i) {
    const float even = 1 / std::sqrt(cosines[i] * cosines[i] + sines[i] * sines[i] + 0.08F);
    const float sine = sines[i] * even;
    cosines[i] *= even;
    sines[i] = sine / std::sqrt(sine * sine + 0.16F);
  }
  for (int i = 0; i < count; ++i) {
    const Float3 across{acrossX[i], acrossY[i], acrossZ[i]};
    const float rugged = fields[kRugged][i], own = steepness * rugged;
    const float flank = fields[kFlank][i], cut = sloping[i], cosine = cosines[i], side = sines[i];
    const float crest = mix(0.9F * fields[kCrest][i], cosine, cut);
    fields[kHeight][i] += depth * rugged * crest;
    strip.addSlope(i, across, -0.8F * weight * own * side * (0.3F + 0.7F * cut));
    fields[kCrest][i] = crest;
    fields[kFlank][i] = (1 - 0.7F * (1 - flank) * (1 - flank)) * (0.08F + 1.05F * side * side);
    fields[kRugged][i] = rugged * (1 + settling * (crest - 0.35F * crest * crest));
    fields[kRidges][i] += ridges * crest;
  }
}

TELLURION_WIDEST void addBumps(Strip& strip, const Landforms::Octave& octave, float weight) {
  const noise::Lattice lattice = octave.bumps;
  const float most = octave.bumpHeight * weight, least = octave.leastBumpHeight * weight;
  const float perMetre = 1 / octave.cellMetres, grain = octave.grain * weight;
  auto& fields = strip.fields;
  const int count = strip.padded();
  CellLanes cells;
  cells.fill(
      count, [&](int i) __attribute__((always_inline)) { return strip.skewedCell(lattice, i); });
  for (int i = 0; i < count; ++i) {
    const noise::SlopedValue bump = noise::slopedSimplex(cells[i]);
    const float height = most * fields[kRugged][i] + least * (1 - 0.85F * fields[kSand][i]);
    fields[kHeight][i] += height * bump.value;
    strip.addSlope(i, bump.slope, height * perMetre);
    fields[kGrain][i] += grain * bump.value;
  }
}

TELLURION_WIDEST void addDunes(Strip& strip, const Landforms::Octave& octave, const Recipe& recipe,
                               float weight) {
  const noise::Lattice lattice = octave.tints;
  const Float3 pole = poleOf(recipe);
  const float height = octave.duneHeight * weight;
  auto& fields = strip.fields;
  for (int i = 0, count = strip.padded(); i < count; ++i) {
    const noise::Phasor wave =
        noise::stripes(strip.cell(lattice, i), cross(pole, strip.up(i), 1.3F));
    const float length = std::sqrt(wave.cosine * wave.cosine + wave.sine * wave.sine + 0.01F);
    // The root makes a cusp of each crest, and the sine makes its lee the steeper side.
    const float gap = length - wave.cosine;
    const float dune = length - 1.1F * std::sqrt(gap * length) + 0.2F * wave.sine * (2 - gap);
    fields[kHeight][i] += height * fields[kSand][i] * dune;
    fields[kRugged][i] *= 1 - 0.6F * weight * fields[kSand][i];
  }
}

TELLURION_WIDEST void addTints(Strip& strip, const Landforms::Octave& octave, float weight) {
  const noise::Lattice lattice = octave.tints;
  const float wet = octave.wet * weight, tone = octave.tone * weight, patch = octave.patch * weight;
  auto& fields = strip.fields;
  for (int i = 0, count = strip.padded(); i < count; ++i) {
    const noise::SlopedValue tint = noise::slopedSimplex(strip.skewedCell(lattice, i));
    const noise::SlopedValue other = noise::slopedSimplex(lattice.cellOf(
        strip.y[i] + strip.skew[i], strip.z[i] + strip.skew[i], strip.x[i] + strip.skew[i]));
    fields[kWet][i] += wet * tint.value;
    fields[kTone][i] += tone * other.value;
    fields[kPatch][i] += patch * (tint.value - 0.5F * other.value);
  }
}

}  // namespace tellurion::worlds
