#version 450
#include "render/colour.glsl"
#include "render/post/filters.glsl"
#include "render/post/post_params.h"

layout(constant_id = 0) const bool kGlow = true;
layout(constant_id = 1) const bool kSpline = true;
layout(constant_id = 2) const bool kRods = true;
layout(constant_id = 3) const bool kLumaInAlpha = false;

layout(set = 0, binding = 0) uniform sampler2D light;
layout(set = 0, binding = 1) uniform sampler2D glow;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outColour;

// Rods see no colour, little red, and a cast of blue (Jensen and others, "Night Rendering", 2000).
// Lamps and the Moon are bright enough for the cones, and keep their colours.
vec3 seenAtNight(vec3 x) {
  const float kConesTakeOver = 0.09;
  float bright = dot(x, vec3(0.3, 0.6, 0.1)) / kConesTakeOver;
  vec3 rods = dot(x, vec3(0.1, 0.55, 0.35)) * vec3(0.68, 0.96, 1.6);
  return mix(x, rods, post.rodShare / (1.0 + bright * bright));
}

// A slight toe, a straight middle in which imagery keeps its colours, and a long shoulder. That
// scales the channels together, and what it cannot hold fades to white, so no hue shifts.
vec3 film(vec3 x) {
  const float kKnee = 0.35, kWhite = 1.01;
  x = 1.15 * x * (x + 0.024) / (x + 0.04);
  float peak = max(max(x.r, x.g), max(x.b, 1e-9));
  float over = max(peak - kKnee, 0.0);
  float lost = over * over / (over + (kWhite - kKnee));
  float top = colourFromLight(vec3(peak - lost)).x;
  float bleached = lost * (lost + 1.0) / (lost * (lost + 1.0) + 16.0);
  return top * mix(colourFromLight(x / peak), vec3(1.0), bleached);
}

// Uniform from -0.5 to 0.5, with little at low frequencies (Jimenez's interleaved gradient noise,
// 2014). Repeating it keeps it precise on a poster.
float dither(vec2 pixel) {
  pixel -= 512.0 * floor(pixel / 512.0);
  return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))) - 0.5;
}

void main() {
  vec4 drawn = finite(texelFetch(light, ivec2(gl_FragCoord.xy), 0));
  float cover = min(drawn.a, 1.0);
  vec3 x = drawn.rgb / max(cover, 1e-3);
  if (kGlow) {
    vec2 uv = post.glowStart + gl_FragCoord.xy * post.glowStep;
    vec4 spread = kSpline ? splineAt(glow, uv * vec2(textureSize(glow, 0))) : textureLod(glow, uv, 0.0);
    x = mix(x, spread.rgb, post.glowShare);
  }
  x = min(x * post.gain, 1e3);
  if (kRods) x = seenAtNight(x);
  vec3 colour = min(film(x), 1.0) + dither(gl_FragCoord.xy + post.origin) * (0.98 / 255.0);
  colour = mix(post.background, colour, cover);
  outColour = vec4(colour, kLumaInAlpha ? dot(colour, vec3(0.3, 0.59, 0.11)) : 1.0);
}
