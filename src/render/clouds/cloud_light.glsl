// The light that leaves a cloud: the same for the shell, the volume and reflections.
#ifndef TELLURION_RENDER_CLOUD_LIGHT_GLSL
#define TELLURION_RENDER_CLOUD_LIGHT_GLSL
#include "render/sun/light.glsl"

// Of light that is scattered once, and a few times. `cosine` is between the ray and the key light.
vec2 cloudPhases(float cosine) {
  return vec2(0.36, 0.4) + clouds.silver * vec2(1.9 * dropletPhase(cosine, 0.8), 1.1 * dropletPhase(cosine, 0.45));
}

// What a point sends on, as shares of the key light, of the light that diffuses down, of the sky's
// and of the ground's. Its optical depths are towards the key light and straight up. Each order of
// scattering reaches deeper and is less directed, after Wrenninge's octaves.
vec4 cloudShares(vec2 phases, float toKey, float above) {
  float diffused = 1.0 / (1.0 + clouds.dimming * above);
  // Near the surface, and from the sides of a lone cloud, diffuse light escapes.
  float kept = (1.0 - 0.6 * exp(-0.12 * above)) * mix(0.28, 0.85, clouds.cover * clouds.cover);
  return vec4(dot(phases, exp(-toKey * vec2(1.0, 2.0 * clouds.dimming))), diffused * kept,
              0.8 * diffused * mix(1.0, diffused, clouds.cover) * (1.0 - 0.8 * clouds.closed), 1.0 - 0.7 * diffused);
}

vec3 cloudRadiance(Place place, vec4 shares) {
  Daylight clear = clearDaylightAt(place);
  vec3 entering = intoClouds(clear, place.up);
  float bounced = 0.6 * air.groundAlbedo * mix(1.0, clouds.passed, clouds.cover) * clouds.passed;
  return (clear.direct * shares.x + entering * (shares.y + bounced * shares.w) + clear.sky * shares.z) / kPi;
}

// A cloud as the eye sees it, multiplied by its opacity.
vec4 seenCloud(Place place, vec4 shares, float opacity) {
  vec3 light = cloudRadiance(place, shares) + flashInCloud(place);
  return vec4(seenThrough(veilTo(place), light), 1.0) * opacity;
}

// The optical depth between the key light and a flat cloud's base. A low sun shines in under it.
float depthOverBase(CloudField field, float keyRise) {
  float over = cloudDepth(field) * mix(0.55, 1.0, clouds.cover) / max(keyRise, 0.25);
  float facing = clamp(0.5 - dot(field.slope, sun.key) * 0.11 * clouds.size, 0.0, 1.0);
  float under = 1.0 + 9.0 * (1.0 - facing) + clouds.depth * clouds.closed;
  return mix(min(under, over), over, smoothstep(-0.01, 0.1, keyRise));
}

#endif
