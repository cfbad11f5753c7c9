// What water does to the light within it.
#include "render/sun/light.glsl"
#include "render/water/kinds.glsl"

vec3 irradianceOn(Daylight light, Place place) {
  return ambientOn(light, place, place.up) + light.direct * max(dot(place.up, sun.key), 0.0);
}

// What is seen from an eye in the water, of `light` so many metres off in a direction.
vec3 throughWater(vec3 light, vec3 direction, float metres) {
  Body body = bodyOf(water.eyeInLake);
  float depth = max(water.eyeDepth, 0.0);
  Place above = placeAt(frame.eyeUp * depth);
  Daylight daylight = daylightAt(above);
  vec3 beam = -refract(-sun.key, frame.eyeUp, 1.0 / kRefraction);
  float rise = dot(direction, frame.eyeUp);
  // Water scatters mostly forwards, so it glows towards the light.
  float sunward = 0.5 + 0.5 * dot(direction, beam);
  vec3 source = irradianceOn(daylight, above) * (1.0 + 0.7 * rise) +
                daylight.direct * max(dot(frame.eyeUp, sun.key), 0.0) * 2.5 * pow(sunward, 10.0);
  // The integral of that glow, which fades with depth, along the ray.
  float net = 1.0 - kDiffusion * rise;
  vec3 glow = (body.albedo * vec3(1.0, 1.3, 1.1) / kPi) * source * exp(-kDiffusion * body.extinction * depth) *
              (1.0 - exp(-net * body.extinction * metres)) / net;
  return light * exp(-body.extinction * metres) + glow;
}
