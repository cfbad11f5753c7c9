#include "worlds/craters.h"

#include <algorithm>

namespace tellurion::worlds {
namespace {

using noise::Float3;

struct Site {
  Float3 outward;  // Along the ground.
  float reach;     // In cells. Next to nothing where the cell is empty.
  float distance;  // In reaches, up to 1.
  float luck;      // From 0 to 1.
};

// A cell holds a ball, and the landform fills the disc in which the ground cuts it.
class alignas(64) Sites {
 public:
  [[gnu::always_inline]] Sites(const Strip& strip, const CraterField& field) {
    const int count = strip.padded();
    CellLanes cells;
    cells.fill(
        count, [&](int i) __attribute__((always_inline)) { return strip.cell(field.lattice, i); });
    for (int i = 0; i < count; ++i) {
      const noise::Cell cell = cells[i];
      const std::uint32_t first = noise::hashOf(noise::hashOf(cell.key)),
                          second = noise::hashOf(first);
      const float size = unit(second), ball = 0.22F + 0.28F * size * size;
      const float play = (0.5F - ball) * 0x1p-31F;
      x_[i] = cell.at.x - 0.5F - play * noise::signedValue(first);
      y_[i] = cell.at.y - 0.5F - play * noise::signedValue(first << 8);
      z_[i] = cell.at.z - 0.5F - play * noise::signedValue(first << 16);
      reach_[i] = unit(second << 8) < field.share ? ball * ball : 0;
      luck_[i] = unit(second << 16);
    }
    for (int i = 0; i < count; ++i) {
      const Float3 from{x_[i], y_[i], z_[i]}, up = strip.up(i);
      const float above = dot(from, up);
      const Float3 along{from.x - above * up.x, from.y - above * up.y, from.z - above * up.z};
      const float reach = std::sqrt(atLeast(reach_[i] - above * above, 1e-12F));
      const float away = std::sqrt(dot(along, along) + 1e-10F), inverse = 1 / (away * reach);
      const float toUnit = inverse * reach;
      x_[i] = along.x * toUnit;
      y_[i] = along.y * toUnit;
      z_[i] = along.z * toUnit;
      reach_[i] = reach;
      distance_[i] = atMost(away * away * inverse, 1);
    }
  }

  [[gnu::always_inline]] Site operator[](int i) const {
    return {{x_[i], y_[i], z_[i]}, reach_[i], distance_[i], luck_[i]};
  }

 private:
  [[gnu::always_inline]] static float unit(std::uint32_t bits) {
    return noise::signedValue(bits) * 0x1p-32F + 0.5F;
  }

  Lanes<float> x_, y_, z_, reach_, distance_, luck_;
};

struct Profile {
  float height, slope;
};

// The lesser of two, with the corner rounded over `width`.
[[gnu::always_inline]] inline Profile lesser(Profile a, Profile b, float width) {
  const float share = atMost(atLeast(0.5F + (b.height - a.height) * (0.5F / width), 0), 1);
  return {mix(b.height, a.height, share) - width * share * (1 - share),
          mix(b.slope, a.slope, share)};
}

template <bool HeightsOnly>
[[gnu::always_inline]] inline void addImpacts(Strip& strip, const CraterField field, float weight) {
  // Rims lie at 0.55 of the reach. Depth is a fifth of the diameter up to about 15 km, and then
  // grows as its 0.3rd power: Pike, "Size-dependence in the shape of fresh impact craters", 1977.
  const float diameter = 0.35F * field.cellMetres, complex = ramp(6e3F, 30e3F, diameter);
  const float steepness = weight * 0.22F * std::min(1.0F, std::pow(diameter / 12e3F, -0.7F)) *
                          mix(0.55F, 1, ramp(0, 400, diameter));  // Small ones soon wear down.
  const float floor = mix(1.2F, 0.5F, complex), wall = mix(3.3F, 4.5F, complex);
  const Sites sites(strip, field);
  for (int i = 0, count = strip.padded(); i < count; ++i) {
    const Site site = sites[i];
    const float x = site.distance, left = 1 - x, fresh = site.luck * site.luck;
    const Profile bowl{0.25F + wall * (x * x - 0.3025F), 2 * wall * x};
    const Profile blanket{2.74F * left * left * left, -8.22F * left * left};
    const Profile rim = lesser(bowl, blanket, 0.4F - 0.3F * fresh);
    const Profile sunk = lesser({-rim.height, -rim.slope}, {floor, 0}, 0.15F);
    const float peak = atLeast(1 - 45 * x * x, 0), peakHeight = 0.45F * complex;
    const float gain = steepness * (0.22F + 0.78F * fresh * site.luck);
    strip.fields[kHeight][i] +=
        gain * site.reach * field.cellMetres * (peakHeight * peak * peak - sunk.height);
    if constexpr (HeightsOnly) continue;
    strip.addSlope(i, site.outward, gain * (-180 * peakHeight * peak * x - sunk.slope));
    const float young = fresh * fresh * fresh * fresh;
    strip.fields[kEjecta][i] += weight * young * young * left * atMost(0.8F + 5 * x * x, 2);
  }
}

[[gnu::always_inline]] inline void addCones(Strip& strip, const CraterField field, float weight) {
  const float steepness = weight * 0.42F / (1 + field.cellMetres / 45e3F);
  const Sites sites(strip, field);
  for (int i = 0, count = strip.padded(); i < count; ++i) {
    const Site site = sites[i];
    const float x = site.distance, left = 1 - x;
    const Profile flank{left * left * (0.4F + 0.6F * left), -left * (0.8F + 1.8F * left)};
    const Profile cone = lesser({0.62F + 22 * x * x, 44 * x}, flank, 0.04F);
    const float gain = steepness * (0.6F + 0.4F * site.luck);
    strip.fields[kHeight][i] += gain * site.reach * field.cellMetres * cone.height;
    strip.addSlope(i, site.outward, gain * cone.slope);
    strip.fields[kRugged][i] += weight * 0.5F * site.reach * ramp(1, 0.4F, x);
    strip.fields[kSand][i] *= 1 - weight * ramp(1, 0.7F, x);
    strip.fields[kEjecta][i] -= weight * (0.5F * left + 2 * ramp(0.08F, 0.03F, x));
  }
}

}  // namespace

TELLURION_WIDEST void addCraters(Strip& strip, const CraterField& field, float weight,
                                 bool heightsOnly) {
  if (field.volcanoes) {
    addCones(strip, field, weight);
  } else if (heightsOnly) {
    addImpacts<true>(strip, field, weight);
  } else {
    addImpacts<false>(strip, field, weight);
  }
}

}  // namespace tellurion::worlds
