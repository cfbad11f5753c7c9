#version 450
#include "render/atmosphere/scattering.glsl"
#include "render/atmosphere/view_tables.glsl"

layout(constant_id = 0) const bool kSliced = false;
layout(constant_id = 1) const bool kWithMoon = false;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

void main() {
  // Not ?:, which lavapipe 22.3 gets wrong between constant vectors.
  ivec2 size = kSkyTableSize;
  if (kSliced) size = kSliceSize;
  float slice = floor(gl_FragCoord.y / float(size.y));
  float rows = float(size.y / 2);
  float row = gl_FragCoord.y - slice * float(size.y) - rows;
  vec3 ray = rayOfEntry((gl_FragCoord.x - 0.5) / float(size.x - 1), sign(row),
                        (abs(row) - 0.5) / (rows - 1.0), limbAngles(air.eyeHeight));

  Path path = pathFrom(air.eyeHeight, ray, row < 0.0);
  if (kSliced) {
    const float kNearest = 200.0;
    float share = slice / float(kSlices - 1);
    path.metres = min(path.metres, max(air.furthest * share * share * share, kNearest));
  }
  int steps = kSliced ? 10 : 24;
  vec3 light = vec3(0.0), through = vec3(1.0);
  for (int i = 0; i < steps; ++i) {
    Step at = takeStep(path, i, steps, through);
    vec3 source = scattered(at, ray, air.sun);
    if (kWithMoon) source += air.moonShare * scattered(at, ray, air.moon);
    light += at.weight * source;
  }

  if (kSliced || row < 0.0) {
    float radius = length(path.start);
    vec3 opacity = 1.0 - clearThrough(radius - air.radius, dot(path.start, ray) / radius, path.metres,
                                      length(path.start + ray * path.metres) - air.radius);
    // Over a few metres that is all rounding, and the air is all alike.
    if (path.metres < 500.0) opacity = mediumAt(radius - air.radius).extinction * path.metres;
    light /= max(opacity, 1e-7);
  }
  outLight = vec4(light, 0.0);
}
