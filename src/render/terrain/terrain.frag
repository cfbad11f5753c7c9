#version 450
#include "render/air.glsl"
#include "render/colour.glsl"
#include "render/terrain/ground_look.glsl"

layout(constant_id = 0) const bool kLit = true;
layout(constant_id = 1) const bool kHdrTarget = false;

layout(location = 0) in vec4 uvHazeDaylight;

layout(location = 0) out vec4 outColour;

// Level ground gets exactly 1, and so keeps the imagery's colour.
vec3 hillshade(vec3 tilt) {
  const vec3 kSkyLight = vec3(0.19, 0.24, 0.33);
  float direct = max(1.0 + dot(tilt, frame.light) / max(frame.lightHeight, 0.25), 0.0);
  // Steeper than Lambert's law, standing in for the shadows that this light does not cast.
  direct *= 0.55 + 0.45 * direct;
  // A slope sees less of the sky.
  return kSkyLight * (1.0 - 0.3 * dot(tilt, tilt)) + (1.0 - kSkyLight) * direct;
}

void main() {
  vec2 uv = uvHazeDaylight.xy;
  vec4 ground = vec4(0.0);
  if (kLit || kShowUnknown) ground = reliefAt(uv);
  vec3 colour = colourAt(uv, ground.a);
  if (!kLit) {
    outColour = vec4(kHdrTarget ? lightFromColour(colour) : colour, 1.0);
    return;
  }

  vec3 albedo = lightFromColour(colour);
  vec3 shade = hillshade((ground.xyz * 255.0 - 128.0) / 127.0);
  // Pale ground is shaded less, so that snow and maps neither burn out nor turn to slate.
  float pale = albedo.g * albedo.g;
  vec3 gain = max(shade - 1.0, 0.0) * (1.0 - albedo) * (1.0 - pale);
  vec3 loss = max(1.0 - shade, 0.0) * (1.0 - 0.35 * pale);
  vec3 light = albedo * (1.0 + gain - loss);
  // With several samples a pixel's centre may lie far off a thin triangle.
  vec2 hazeDaylight = clamp(uvHazeDaylight.zw, 0.0, kMaxDaylight);
  outColour = litPixel(inHaze(light, min(hazeDaylight.x, 1.0)) * hazeDaylight.y, kHdrTarget);
}
