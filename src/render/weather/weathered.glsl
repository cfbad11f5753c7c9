// What rain and snow do to surfaces.
#ifndef TELLURION_RENDER_WEATHER_WEATHERED_GLSL
#define TELLURION_RENDER_WEATHER_WEATHERED_GLSL
#include "render/sun/light.glsl"
#include "render/sun/surface.glsl"

float overSea(Place place) {
  return smoothstep(0.2, 1.2, place.height - weather.seaLevel);
}

// The share of a surface that snow hides. Steep ground sheds it, and dark ground, which is mostly
// forest, shows through longest.
float snowOn(Surface surface, Place place) {
  float pale = sqrt(dot(surface.albedo, vec3(1.0 / 3.0)));
  float holds = dot(surface.normal, place.up) + 0.6 * (min(pale, 0.45) - 0.36);
  float needed = mix(1.1, 0.68, sqrt(weather.snowCover));
  return smoothstep(needed - 0.09, needed + 0.09, holds) * min(10.0 * weather.snowCover, 1.0) * overSea(place);
}

float wetnessOf(Surface surface, Place place) {
  float underClouds = 1.0 - smoothstep(0.0, 400.0, place.height - weather.cloudBase);
  return weather.wetness * underClouds * smoothstep(-0.5, 0.3, dot(surface.normal, place.up));
}

Surface weathered(Surface surface, Place place) {
  if (!kShowers) return surface;
  float wet = wetnessOf(surface, place), snow = snowOn(surface, place);
  surface.albedo = mix(surface.albedo * (1.0 - 0.42 * wet), vec3(0.8, 0.82, 0.85), snow);
  surface.roughness = mix(surface.roughness * (1.0 - 0.45 * wet), 1.0, snow);
  return surface;
}

// What the film of water on a surface reflects.
vec3 wetSheen(Surface surface, Place place, Daylight light) {
  if (!kShowers) return vec3(0.0);
  vec3 toEye = -normalize(place.fromEye);
  // Schlick's Fresnel term, held down at grazing angles since the film is rough.
  float fresnel = 0.02 + 0.3 * pow(1.0 - clamp(dot(surface.normal, toEye), 0.0, 1.0), 5.0);
  Flash flash = flashAt(place);
  vec3 mirrored = reflect(-toEye, surface.normal);
  vec3 glints = light.direct * dropletPhase(dot(mirrored, sun.key), 0.75) * smoothstep(0.0, 0.1, dot(surface.normal, sun.key)) +
                flash.light * dropletPhase(dot(mirrored, flash.toward), 0.75);
  return wetnessOf(surface, place) * overSea(place) * fresnel * (light.sky / kPi + 0.6 * glints);
}

#endif
