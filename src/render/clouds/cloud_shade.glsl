// What the clouds do to the light below them.
#ifndef TELLURION_RENDER_CLOUD_SHADE_GLSL
#define TELLURION_RENDER_CLOUD_SHADE_GLSL
#include "render/clouds/cloud_field.glsl"

layout(constant_id = 40) const bool kClouds = false;

// One texel: the radiance of the shaded air round the eye.
layout(set = 0, binding = 19) uniform sampler2D cloudGloom;

// The irradiance that diffuses down into the layer. Light from all over the sky mixes there, so
// little of its colour is left.
vec3 intoClouds(Daylight clear, vec3 up) {
  vec3 light = clear.direct * max(dot(up, sun.key), 0.0) + clear.sky;
  return mix(light, dot(light, vec3(0.25, 0.6, 0.15)) * vec3(0.96, 1.0, 1.06), 0.7);
}

Daylight underClouds(Daylight light, Place place) {
  if (!kClouds) return light;
  // What stands above the flat shell looks clear of it, and is lit so.
  float tops = mix(0.3, 0.9, min(clouds.reach, 1.0));
  float overhead = 1.0 - smoothstep(0.0, tops, (place.height - clouds.base) / clouds.thickness);
  float rise = dot(place.up, sun.key);
  float metres = max(crossings(place.height, rise, shellHeight()).y, 0.0);
  float footprint = overhead * light.direct.r > 0.0 ? length(place.fromEye) * clouds.pixel : kNoCloudDetail;
  CloudField field = cloudFieldAt(radialAt(place.fromEye + sun.key * metres), 0.0, footprint, 3);
  // A peak that stands in the layer is shaded only by what is higher.
  field.excess -= excessToReach(clamp((place.height - shellHeight()) / clouds.thickness, 0.0, 1.0));
  // The sides of the volume's clouds stop a low Sun.
  float sides = 0.25 * clouds.thickness / clouds.size * (1.0 / max(rise, 0.01) - 1.0);
  field.excess += min(sides, 1.2) * min(clouds.reach, 1.0);

  float covered = overhead * clouds.cover;
  light.sky = mix(light.sky, intoClouds(light, place.up) * clouds.passed, covered * covered) +
              light.direct * max(rise, 0.0) * 0.25 * covered * (1.0 - covered) * (1.0 - clouds.passed);
  light.sunward *= 1.0 - covered;
  light.direct *= 1.0 - min(4.0 * overhead, 1.0) * cloudOpacity(field, 1.0);
  return light;
}

Veil veilUnderClouds(Veil veil) {
  if (!kClouds) return veil;
  vec3 shaded = texelFetch(cloudGloom, ivec2(0), 0).rgb * (1.0 - mix(veil.through, veil.through.ggg, 0.5));
  return Veil(mix(veil.light, shaded, clouds.gloom), mix(veil.through, veil.through.ggg, 0.5 * clouds.gloom));
}

// Gaps stay blue overhead, but low down the sky is shaded air, as the far ground is.
Veil skyUnderClouds(Veil sky) {
  if (!kClouds) return sky;
  float share = max(clouds.gloom * (1.0 - sky.through.g) * (1.0 - sky.through.g), clouds.closed);
  return Veil(mix(sky.light, texelFetch(cloudGloom, ivec2(0), 0).rgb, share),
              sky.through * (1.0 - clouds.closed));
}

#endif
