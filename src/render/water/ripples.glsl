// The waves as a pixel sees them. Those that it resolves tilt it, and the rest make it rough.
#include "render/water/waves.glsl"

layout(constant_id = 0) const int kTrains = 11;

struct Ripples {
  vec2 slope;
  float roughness;  // The mean square of the slopes that are left.
  float height;     // In significant heights.
  float steepness;  // Of the breaking waves, in standard deviations,
  float seen;       // and how well they are resolved.
  float grain;      // Fine noise, within about 1 of 0.
  float gust;       // The wind's strength here, around 1.
};

float resolved(mat4 train, float footprint) {
  return smoothstep(2.0, 5.5, train[2].x / footprint);
}

// How much stronger the wind is, and the slope of a faint swell that keeps a distant sea alive.
vec3 gustOf(mat4 train, vec2 metres, float footprint) {
  vec4 noise = trainAt(train, metres);
  return vec3(length(noise.xy) - 1.25, axesOf(train) * vec2(-noise.y, noise.z)) * train[2].y *
         resolved(train, footprint);
}

// `part` is the train's in whitecaps, in the grain, and in what gusts stir up.
void addTrain(mat4 train, bool drawn, vec3 part, float footprint, vec2 lakeAndRoom, inout vec2 metres,
              inout Ripples sum) {
  // A lake is too small for long waves.
  float onLake = 0.5 * (1.0 - smoothstep(0.5, 4.0, train[2].x));
  float strength = mix(1.0, onLake, lakeAndRoom.x) * mix(1.0, sum.gust, max(part.z, lakeAndRoom.x)) *
                   mix(lakeAndRoom.y, 1.0, 0.7 * part.z);
  if (!drawn) {
    sum.roughness += train[2].z * strength * strength;
    return;
  }
  float seen = resolved(train, footprint);
  vec4 noise = trainAt(train, metres);
  vec4 z = noise * (train[2].y * strength * seen);
  float number = kTurn / train[2].x;
  mat2 axes = axesOf(train);
  sum.slope += axes * vec2(-z.y, z.z) * number * max(1.0 + 3.0 * number * z.x, 0.2);
  sum.roughness += train[2].z * strength * strength * (1.0 - seen * seen);
  sum.height += z.x;
  // Foam lingers on a wave's back.
  sum.steepness += (0.94 * noise.x - 0.34 * noise.y) * part.x * seen;
  sum.seen += part.x * part.x * seen * seen;
  sum.grain += (length(noise.xy) - 1.25) * part.y * seen;
  metres += axes[0] * z.y;
}

#define TRAIN(i, caps, grain, stirred) \
  addTrain(water.train##i, i < kTrains, vec3(caps, grain, stirred), footprint, shelter, metres, sum);

// `footprint` is the pixel's size on the water, in metres.
Ripples ripplesAt(vec2 metres, float footprint, float depth, float lake) {
  vec3 wide = gustOf(water.gusts, metres, footprint) +
              gustOf(water.squalls, metres, footprint) * vec3(1.0, 0.3, 0.3);
  float gust = clamp(1.0 - 0.4 * lake + mix(0.2, 0.5, lake) * wide.x, 0.15, 1.6);
  vec2 swell = wide.yz * 0.009 * min(2.0 * water.waveMetres, 1.5) * (1.0 - lake);
  float lull = gust * gust * mix(1.0, 0.06, lake);
  Ripples sum = Ripples(swell, water.ripples * lull, 0.0, 0.0, 0.0, 0.0, gust);
  vec2 shelter = vec2(lake, shoaling(depth));
  TRAIN(0, 0.25, 0.0, 0.0)
  TRAIN(1, 0.33, 0.0, 0.0)
  TRAIN(2, 0.44, 0.0, 0.3)
  TRAIN(3, 0.54, 0.25, 0.6)
  TRAIN(4, 0.48, 0.4, 1.0)
  TRAIN(5, 0.33, 0.5, 1.0)
  TRAIN(6, 0.0, 0.5, 1.0)
  TRAIN(7, 0.0, 0.5, 1.0)
  TRAIN(8, 0.0, 0.4, 1.0)
  TRAIN(9, 0.0, 0.4, 1.0)
  TRAIN(10, 0.0, 0.3, 1.0)
  if (kTrains > 4) {
    // Foam gathers along the lines where noise passes through 0.
    vec2 uv = water.froth[1].xy + mat2(water.froth[0]) * metres;
    vec4 coarse = abs(trainAt(water.froth, metres));
    vec4 fine = abs(textureLod(waveNoise, 4.0 * uv.yx, 0.0) * 2.0 - 1.0) * kWaveNoiseRange;
    sum.grain += (0.55 - min(coarse.x, 1.6 * coarse.w)) * 1.1 * resolved(water.froth, footprint) +
                 (0.55 - min(fine.x, 1.6 * fine.w)) * 0.9 * resolved(water.froth, 4.0 * footprint);
  }
  sum.height /= water.waveMetres + 1e-3;
  return sum;
}
