#version 450
// The pixels that the water's surface does not cover: as they were, or seen through the water.
#include "render/water/body.glsl"
#include "render/water/waves.glsl"

layout(constant_id = 55) const bool kSubmerged = false;

layout(set = 0, binding = 4) uniform sampler2D opaqueDepths;
layout(set = 0, binding = 5) uniform sampler2D opaqueLight;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

// Waves focus sunlight along the lines where they pass through their mean level.
float causticsOf(mat4 train, vec2 metres, float footprint) {
  float lines = exp(-2.5 * abs(trainAt(train, metres).x)) - 0.28;
  return lines * smoothstep(4.0, 16.0, train[2].x / footprint);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  outLight = texelFetch(opaqueLight, pixel, 0);
  if (!kSubmerged) return;

  vec3 fromEye = fromEyeAt(clip, max(texelFetch(opaqueDepths, pixel, 0).r, 1e-6));
  float away = length(fromEye);
  vec3 ray = fromEye / away;
  float rise = dot(ray, frame.eyeUp);
  // At the waterline, a ray that misses the surface stays on the side that it heads for.
  if (water.eyeDepth < (rise > 0.0 ? kWaterline : -kWaterline)) return;

  float depth = max(water.eyeDepth - rise * away, 0.0);
  vec3 beam = -refract(-sun.key, frame.eyeUp, 1.0 / kRefraction);
  vec2 entry = metresOf(fromEye + beam * depth / dot(beam, frame.eyeUp));
  float footprint = away * water.pixel / sqrt(abs(rise) + 0.02) + 0.004 * depth;
  float caustics = causticsOf(water.train3, entry, footprint) + causticsOf(water.train4, entry, footprint) +
                   0.6 * causticsOf(water.train5, entry, footprint);
  Place above = placeAt(frame.eyeUp * water.eyeDepth);
  Daylight daylight = daylightAt(above);
  vec3 falling = irradianceOn(daylight, above);
  float sunny = 1.0 - daylight.sky.g / max(falling.g, 1e-9);
  vec3 light = outLight.rgb * (1.0 + 0.8 * sunny * caustics * exp(-depth / 25.0) * min(depth, 1.0)) *
               exp(-kDiffusion * bodyOf(water.eyeInLake).extinction * depth);
  outLight = vec4(throughWater(light, ray, away), 1.0);
}
