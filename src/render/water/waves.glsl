// The waves of scene/waves.h.
#include "render/water/water_params.h"

layout(set = 0, binding = 30) uniform sampler2D waveNoise;

const float kTurn = 6.2831853;
const float kWavesAcrossNoise = 20.0, kWaveNoiseRange = 4.0;

vec2 metresOf(vec3 fromEye) {
  return vec2(dot(fromEye, water.east), dot(fromEye, water.north));
}

// Two complex numbers: the wave, whose real part is its height, and its change along its crests.
vec4 trainAt(mat4 train, vec2 metres) {
  vec2 uv = train[1].xy + mat2(train[0]) * metres;
  vec4 z = (textureLod(waveNoise, uv, 0.0) * 2.0 - 1.0) * kWaveNoiseRange;
  return z * train[1].z + z.yxwz * vec4(-1.0, 1.0, -1.0, 1.0) * train[1].w;
}

// Unit vectors, east and north: where the train goes, and along its crests.
mat2 axesOf(mat4 train) {
  return transpose(mat2(train[0])) * (train[2].x * kWavesAcrossNoise);
}

float shoaling(float depth) {
  float room = clamp(depth / (2.0 * water.waveMetres + 1e-3), 0.0, 1.0);
  return room * (2.0 - room);
}

// As Waves::heightAt does, with a share of the train's height.
float riseBy(mat4 train, float share, inout vec2 metres) {
  vec2 z = trainAt(train, metres).xy * train[2].y * share;
  metres += axesOf(train)[0] * z.y;
  return z.x + 0.75 * kTurn / train[2].x * (z.x * z.x - z.y * z.y);
}
