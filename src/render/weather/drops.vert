#version 450
#include "render/lamps/lamps.glsl"
#include "render/sun/light.glsl"
#include "render/weather/drops_params.h"
#include "render/weather/streak.glsl"

layout(location = 0) out vec3 shape;
layout(location = 1) flat out vec4 light;

// The radiance of a drop or a flake. A drop is a lens that shows mostly the sky, and sparkles
// against a light. A flake is white.
vec3 dropLight(Place place) {
  vec3 ray = normalize(place.fromEye);
  Daylight daylight = daylightAt(place);
  Flash flash = flashAt(place);
  float forward = mix(0.6, 0.3, drops.flakiness), diffuse = mix(0.07, 0.2, drops.flakiness);
  return daylight.sky * mix(1.35, 1.6, drops.flakiness) / kPi +
         daylight.direct * (diffuse + 0.6 * dropletPhase(dot(ray, sun.key), forward)) +
         lamplightAt(place.fromEye, 0.7 * forward) * (diffuse + 0.6 / (4.0 * kPi)) +
         flash.light * (0.3 + dropletPhase(dot(ray, flash.toward), forward));
}

void main() {
  int index = gl_VertexIndex / 3;
  uvec4 keys = (uvec4(0, 1, 2, 3) + uint(8 * index)) * 0x9e3779b1u + uint(drops.seed);
  vec4 spot = scrambled(keys), habit = scrambled(keys + 4u * 0x9e3779b1u);

  // Each flake sways a whole number of times in the flutter's period.
  vec3 phase = 2.0 * kPi * fract(habit.xyz + drops.flutter * floor(8.0 + 22.0 * habit.yzw));
  vec3 from = (drops.eyeFromCube * vec4(spot.xyz, 1.0)).xyz + drops.flakiness * 0.14 * sin(phase);
  vec3 blur = drops.blur * (0.75 + 0.5 * spot.w) + length(drops.blur) * 0.04 * (habit.xyz - 0.5) +
              drops.flakiness * 0.006 * cos(phase);
  Streak streak = streakBetween(from, from + blur, drops.radius * (0.55 + 0.9 * spot.w * spot.w));

  Place place = placeAt(from);
  float metres = length(from), away = metres / drops.reach;
  float opacity = drops.opacity * min(drops.count - float(index), 1.0) *
                  smoothstep(0.1, 0.22, away) * (1.0 - smoothstep(0.7, 1.0, away)) *
                  (1.0 - smoothstep(-80.0, 0.0, place.height - weather.cloudBase)) *
                  step(weather.seaLevel, place.height) * exp(-fogExtinctionAt(place) * metres);
  // The spot's light is spread over the streak's length.
  opacity *= streak.thinned * streak.thinned * sqrt(kPi) / max(streak.shape.z, 0.05);

  gl_Position = opacity > 0.0 ? streak.position : kNotDrawn;
  shape = streak.shape;
  light = vec4(dropLight(place), 1.0) * opacity;
}
