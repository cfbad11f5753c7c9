#version 450
#include "render/colour.glsl"
#include "render/tone_map/tone_map_params.h"

layout(constant_id = 0) const bool kToneMapped = true;

layout(set = 0, binding = 0) uniform sampler2D scene;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outColour;

void main() {
  // Alpha is the share of the pixel that was drawn. The rest is background, in its own colour.
  vec4 drawn = textureLod(scene, clip * 0.5 + 0.5, 0.0);
  vec3 light = drawn.rgb / max(drawn.a, 1e-3);
  vec3 colour = colourFromLight(kToneMapped ? toneMap(light) : light);
  // Half a step of noise hides banding in the sky (Jimenez's interleaved gradient noise, 2014).
  float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
  if (kToneMapped) colour += (noise - 0.5) / 255.0;
  outColour = vec4(mix(params.background, colour, drawn.a), 1.0);
}
