// Where the clouds are. The field is noise in space, read on the sphere, so it has no seam, pole or
// period. It is close to normal with a deviation of 1, and there is cloud where it passes a threshold.
#ifndef TELLURION_RENDER_CLOUD_FIELD_GLSL
#define TELLURION_RENDER_CLOUD_FIELD_GLSL
#include "render/atmosphere/sky.glsl"
#include "render/clouds/cloud_params.h"
#include "render/clouds/cloud_noise.glsl"

struct CloudField {
  float excess;  // Over the threshold.
  vec3 slope;    // Its gradient for each metre, with the finer octaves played down.
  float unseen;  // The variance of the octaves that were too fine, or not asked for.
};

const float kCloudOctave = 0.45;  // Each wavelength, over the one before.

// A footprint that asks for no octaves. A software driver runs all of a branch, but leaves a loop.
const float kNoCloudDetail = 1e9;

// A software driver compiles a shader afresh in each frame if it branches on uniforms alone. So the
// number of eras depends on a length of the pixel's own.
uint erasFor(float metres) {
  return min(clouds.seeds.w, 1u + uint(metres < kNoCloudDetail));
}

// Adds an octave, as far as samples `footprint` apart can show it.
void addOctave(inout CloudField field, vec4 noise, float weight, float wavelength, float footprint) {
  float shown = clamp(1.5 - 3.0 * footprint / wavelength, 0.0, 1.0);
  field.excess += weight * shown * noise.w;
  field.slope += weight * shown * inversesqrt(wavelength * clouds.size) * noise.xyz;
  field.unseen -= weight * weight * shown * shown;
}

// Fronts and storms, thousands of kilometres wide: noise that eddies have wound up.
void addSystems(inout CloudField field, vec3 radial, float footprint) {
  mat2 turn = mat2(clouds.turn.x, -clouds.turn.y, clouds.turn.y, clouds.turn.x);
  vec3 point = vec3(turn * radial.xy, radial.z);
  vec3 unwound = point;
  for (int eddy = 0; eddy < 3; ++eddy) {
    point += 0.0055 * cross(point, unitNoise(point * 1.6, clouds.seeds.z).xyz);
  }
  float wavelength = 3800e3, weight = 0.58 * clouds.systems;
  for (uint octave = 0u; wavelength > max(2.0 * footprint, 10e3); ++octave) {
    vec4 noise = unitNoise(point * vec3(1.0, 1.0, 1.35) * (air.radius / wavelength), clouds.seeds.z + 1u + octave);
    noise.xy *= turn;
    addOctave(field, noise, weight, wavelength, footprint);
    // Smaller clouds are younger, and less drawn out.
    point = mix(point, unwound, 0.2);
    wavelength *= kCloudOctave;
    weight *= 0.83;
  }
}

// `radial` is a unit vector where the body is a sphere. The finer octaves change with `lift`, in
// metres. At most `octaves` shape the clouds.
CloudField cloudFieldAt(vec3 radial, float lift, float footprint, int octaves) {
  CloudField field = CloudField(-clouds.threshold, vec3(0.0), 1.0);
  float local = 1.0;
  if (kAboveAir) {
    addSystems(field, radial, footprint);
    local = sqrt(1.0 - clouds.systems * clouds.systems);
  }
  float finest = max(2.0 * footprint, 1.9 * clouds.size * pow(kCloudOctave, float(octaves)));
  // The wind dies away at the poles, where east has no meaning.
  vec3 east = vec3(-radial.y, radial.x, 0.0) / max(length(radial.xy), 0.2);
  vec3 north = cross(radial, east);
  for (uint index = 0u; index < erasFor(footprint); ++index) {
    vec4 era = index == 0u ? clouds.eras[0] : clouds.eras[1];
    uint seed = index == 0u ? clouds.seeds.x : clouds.seeds.y;
    vec3 point = radial * (air.radius - era.z) - east * era.x - north * era.y;
    float weight = local * era.w, wavelength = 6.0 * clouds.size;
    // One octave gathers the clouds into groups. The others shape them.
    addOctave(field, unitNoise(point / wavelength, seed), 0.38 * weight, wavelength, footprint);
    weight *= 0.71;
    wavelength = 1.25 * clouds.size;
    for (uint octave = 1u; wavelength > finest; ++octave) {
      vec3 lifted = point + radial * (octave < 3u ? 0.0 : lift);
      addOctave(field, unitNoise(lifted / wavelength, seed + octave), weight, wavelength, footprint);
      weight *= 0.64;
      wavelength *= kCloudOctave;
    }
  }
  field.unseen = max(field.unseen, 0.0);
  return field;
}

// The share of the layer's thickness that a cloud fills, from its base up, and the inverse.
const float kCloudSteepness = 0.9;

float cloudTop(float excess) {
  return 1.0 - 1.0 / (1.0 + kCloudSteepness * max(excess, 0.0));
}

float excessToReach(float top) {
  return top / (kCloudSteepness * max(1.0 - top, 0.02));
}

// The share of a sample that cloud covers. What was too fine to see blurs the edge.
float cloudShare(CloudField field) {
  float edge = 0.08 + 0.9 * clouds.softness;
  float width = sqrt(edge * edge + 3.6 * field.unseen);
  return smoothstep(-width, width, field.excess);
}

// A closed layer is about as thick everywhere, but not as dense.
float mottlingOf(float excess) {
  return exp(0.42 * clouds.cover * clouds.cover * (excess + clouds.threshold));
}

// The optical depth of that cloud, straight up.
float cloudDepth(CloudField field) {
  float top = cloudTop(field.excess + 0.6 * sqrt(field.unseen));
  return clouds.depth * (0.04 + 0.96 * top) * mottlingOf(field.excess);
}

// `slant` is the path through the layer, over its thickness.
float cloudOpacity(CloudField field, float slant) {
  // The skirts of a system are thin veils.
  float veiled = clouds.systems * (1.0 - smoothstep(-0.4, 1.5, field.excess));
  return cloudShare(field) * (1.0 - 0.75 * veiled) * (1.0 - exp(-1.5 * slant * cloudDepth(field)));
}

vec3 radialAt(vec3 fromEye) {
  return normalize(frame.eyeOnSphere + onSphere(fromEye));
}

// The two distances at which a line from `from`, whose cosine to the zenith is `rise`, is at the
// height `to`. Both are negative if it never is.
vec2 crossings(float from, float rise, float to) {
  float along = (air.radius + from) * rise;
  float gap = (to - from) * (2.0 * air.radius + to + from);
  float square = along * along + gap;
  if (square <= 0.0) return vec2(-1.0);
  // This root has no cancellation, and their product gives the other.
  float root = -along - (along < 0.0 ? -1.0 : 1.0) * sqrt(square);
  return vec2(min(root, -gap / root), max(root, -gap / root));
}

// Where the flat clouds lie: those of the shell, of shadows and of reflections.
float shellHeight() {
  return clouds.base + 0.15 * clouds.thickness;
}

#endif
