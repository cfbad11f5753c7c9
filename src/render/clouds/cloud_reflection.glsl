#ifndef TELLURION_RENDER_CLOUD_REFLECTION_GLSL
#define TELLURION_RENDER_CLOUD_REFLECTION_GLSL
#include "render/clouds/cloud_light.glsl"

// The light from a direction, a unit vector, as a mirror at a place below the clouds receives it.
// `sky` is that light without them, and `spread` the angle over which the mirror blurs it.
vec3 withClouds(Place from, vec3 direction, float spread, vec3 sky) {
  if (!kClouds) return sky;
  float rise = max(dot(from.up, direction), 0.0);
  float metres = max(crossings(from.height, rise, shellHeight()).y, 0.0);
  Place place = placeAt(from.fromEye + direction * metres);
  float footprint = (length(from.fromEye) + metres) * (clouds.pixel + spread) / (rise + 0.05);
  CloudField field = cloudFieldAt(radialAt(place.fromEye), 0.0, footprint, 3);
  vec4 shares = cloudShares(cloudPhases(dot(direction, sun.key)),
                            depthOverBase(field, dot(place.up, sun.key)), cloudDepth(field));
  // The haze in between is much the colour of the sky behind.
  float shown = exp(-metres / 45e3) * step(from.height, shellHeight());
  return mix(sky, cloudRadiance(place, shares), cloudOpacity(field, 1.0) * shown);
}

vec3 withClouds(Place from, vec3 direction, vec3 sky) {
  return withClouds(from, direction, 0.0, sky);
}

#endif
