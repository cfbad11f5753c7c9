#include "worlds/biomes.h"

#include <algorithm>

#include "worlds/paint.h"

namespace tellurion::worlds {
namespace {

struct Spot {
  float height, slope, celsius, moisture;
  float tone, patch, grain, ridges;
};

// After Whittaker's diagram of biomes by warmth and rain.
[[gnu::always_inline]] inline Paint overgrown(Paint soil, const Spot& spot, float life) {
  const float moisture = spot.moisture + 0.13F * spot.patch - 0.1F * spot.ridges;
  const float warmth = spot.celsius + 2 * spot.patch;
  const Paint lush = mix(Paint(92, 116, 58), Paint(118, 128, 66), ramp(-0.5F, 0.5F, spot.tone));
  Paint grass = mix(Paint(166, 150, 96), lush, ramp(0.22F, 0.55F, moisture));
  grass = mix(Paint(122, 114, 88), grass, ramp(-5, 3, warmth));
  Paint trees = mix(Paint(38, 62, 44), Paint(54, 82, 46), ramp(4, 13, warmth));
  trees = mix(trees, Paint(42, 78, 40), ramp(19, 25, warmth)) *
          (1 + 0.16F * spot.grain + 0.1F * spot.patch + 0.12F * spot.ridges);
  const float cover = ramp(0.02F, 0.3F, moisture + 0.1F * spot.grain) * ramp(-9, -3, warmth);
  const float wooded =
      ramp(0.52F, 0.62F,
           atMost(moisture, 0.66F) + 0.24F * spot.patch + 0.08F * spot.grain + 0.2F * spot.slope) *
      ramp(-1, 2, warmth + spot.grain);
  return mix(soil, mix(grass, trees, wooded), life * cover);
}

[[gnu::always_inline]] inline Paint seaOver(const Spot& spot) {
  const float depth = atLeast(-spot.height, 0);
  const Paint shallows = mix(Paint(52, 104, 118), Paint(62, 156, 160), ramp(8, 24, spot.celsius));
  const Paint shelf = mix(shallows, Paint(26, 76, 124), depth / (depth + 22));
  return mix(shelf, Paint(10, 30, 72), depth / (depth + 700));
}

}  // namespace

TELLURION_WIDEST void paintGround(const Strip& strip, const Recipe& recipe,
                                  Lanes<std::uint32_t>& colours) {
  const Palette& palette = recipe.palette;
  const Paint soil(palette.soil), otherSoil(palette.otherSoil), basin(palette.basin);
  const Paint rock(palette.rock), otherRock(palette.otherRock), ejecta(palette.ejecta);
  const Paint snow(palette.snow);
  const glm::vec3 pole(recipe.latticeFromBody[2]);
  const float equator = recipe.equatorCelsius, cooling = equator - recipe.poleCelsius;
  const float life = recipe.life, rain = recipe.moisture, lava = recipe.lava,
              cracks = recipe.cracks;
  const float sea = recipe.sea ? 1 : 0;
  const auto& fields = strip.fields;
  Lanes<std::uint32_t> painted;
  for (int i = 0, count = strip.padded(); i < count; ++i) {
    const noise::Float3 up = strip.up(i), slope = strip.slope(i);
    const float north = std::abs(dot(up, {pole.x, pole.y, pole.z})), rising = dot(up, slope);
    const float inland = fields[kInland][i], wet = fields[kWet][i], sand = fields[kSand][i];
    Spot spot{.height = fields[kHeight][i],
              .slope = std::sqrt(atLeast(dot(slope, slope) - rising * rising, 0)),
              .tone = fields[kTone][i],
              .patch = fields[kPatch][i],
              .grain = fields[kGrain][i],
              .ridges = fields[kRidges][i]};
    const float polar = north * north;
    spot.celsius = equator - cooling * polar * (0.4F + 0.6F * polar * polar) -
                   0.0058F * atLeast(spot.height, 0) + 5 * wet - 30 * fields[kCrack][i];
    // Air sinks and dries about 25° from the equator, and far from the sea.
    const float sinking = ramp(0.1F, 0.36F, north) * ramp(0.68F, 0.44F, north);
    spot.moisture = 0.7F + rain + 0.75F * wet - 0.33F * sinking - 0.55F * atLeast(inland, 0) +
                    0.15F * atMost(2 * fields[kRugged][i], 1) - 0.5F * sand;

    Paint colour = mix(soil, otherSoil,
                       ramp(-0.45F, 0.6F, spot.tone + 0.25F * spot.ridges + 0.2F * spot.patch));
    const float low =
        (1 - sea) * ramp(0.03F, -0.06F, inland + 0.05F * spot.patch + 0.03F * spot.tone);
    colour = mix(colour, basin * (1 + 0.14F * spot.tone), atLeast(low * 0.9F, sand));
    const float thrown = fields[kEjecta][i] * (1 + 0.8F * spot.patch);
    colour = mix(colour, ejecta, 1 - 1 / (1 + 0.6F * atLeast(thrown, 0)));
    colour = mix(colour, otherRock, ramp(0, -0.7F, thrown) * 0.8F);
    colour = overgrown(colour, spot, life);

    const float steep = spot.slope + 0.12F * spot.grain + 0.1F * spot.patch + 0.08F * spot.ridges;
    const float alpine = life * ramp(3, -6, spot.celsius) * ramp(0.15F, 0.5F, fields[kRugged][i]);
    const float bare =
        ramp(0.42F, 0.72F, steep + 0.45F * alpine - 0.2F * life * ramp(0.2F, 0.6F, spot.moisture));
    const Paint stone =
        mix(rock, otherRock, ramp(-0.7F, 0.7F, 0.6F * spot.tone + spot.patch - 0.5F * spot.grain));
    colour = mix(colour, stone, bare);
    const float beach =
        sea * ramp(2.2F, 0.8F, spot.height + spot.patch) * ramp(0.4F, 0.2F, spot.slope);
    colour =
        mix(colour, Paint(208, 194, 156), beach * ramp(-0.06F, -0.02F, -atLeast(inland, 0) * 0.3F));
    colour = colour * (1 + (0.17F - 0.11F * sand) * spot.grain + 0.05F * spot.patch);

    // Fractures and flows follow the zeros of a noise, which wander and never end.
    const float fracture = atLeast(ramp(0.035F, 0.005F, std::abs(wet)),
                                   0.6F * ramp(0.04F, 0, std::abs(spot.tone - 0.1F)));
    colour = mix(colour, Paint(96, 138, 172), 0.7F * cracks * fracture);
    const float molten = lava * atLeast(low * ramp(0.05F, 0, std::abs(wet + 0.03F * spot.patch)),
                                        ramp(-1.2F, -2.2F, fields[kEjecta][i]));
    const float heat = molten * (1 + 0.5F * spot.grain);
    colour = mix(colour, mix(Paint(150, 30, 12), Paint(255, 150, 36), ramp(0.5F, 1.15F, heat)),
                 ramp(0.05F, 0.45F, heat));

    const float frost = spot.celsius + 2.5F * spot.patch + 1.5F * spot.ridges + spot.grain;
    const float lying =
        ramp(-4, -6, frost) * ramp(0.8F, 0.6F, steep + 0.008F * atLeast(frost, -30));
    colour = mix(colour, snow * (0.96F + 0.035F * spot.grain + 0.02F * spot.tone), lying);

    const float floes = ramp(-11, -13, spot.celsius + 7 * spot.patch);
    const Paint water = mix(seaOver(spot), Paint(222, 232, 240), floes);
    painted[i] = mix(colour, water, sea * ramp(0.1F, -0.4F, spot.height)).packed();
  }
  std::copy_n(painted.begin(), strip.count, colours.begin());
}

}  // namespace tellurion::worlds
