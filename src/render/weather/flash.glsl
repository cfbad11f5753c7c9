// The light of lightning.
#ifndef TELLURION_RENDER_WEATHER_FLASH_GLSL
#define TELLURION_RENDER_WEATHER_FLASH_GLSL
#include "render/atmosphere/sky.glsl"
#include "render/weather/weather_params.h"

layout(constant_id = 46) const bool kLightning = false;

const vec3 kFlashColour = vec3(0.78, 0.82, 1.15);
// The bolt and the cloud that it lights are a source about this large.
const float kFlashMetres = 2200.0;

struct Flash {
  vec3 toward;
  vec3 light;  // On a surface that faces it.
};

// Towards the source, and as long as its irradiance.
vec3 flashVector(vec4 source, Place place) {
  vec3 apart = source.xyz - place.fromEye;
  float squared = dot(apart, apart);
  return apart * inversesqrt(squared + 1.0) * source.w / (1.0 + squared / (kFlashMetres * kFlashMetres));
}

Flash flashAt(Place place) {
  if (!kLightning) return Flash(place.up, vec3(0.0));
  vec3 first = flashVector(weather.flash, place), second = flashVector(weather.secondFlash, place);
  return Flash(normalize(first + second + 1e-9 * place.up), kFlashColour * (length(first) + length(second)));
}

// The irradiance on a surface. Some comes from all round, by way of the clouds.
vec3 flashOn(Place place, vec3 normal) {
  Flash flash = flashAt(place);
  return flash.light * (2.5 * max(dot(normal, flash.toward), 0.0) + 0.35 + 0.25 * dot(normal, place.up));
}

float glowInCloud(vec4 source, Place place) {
  vec3 apart = (source.xyz - place.fromEye) / (0.55 * kFlashMetres);
  float spread = 1.0 + dot(apart, apart);
  return source.w * (0.55 / spread + 0.05) / spread;
}

// What a cloud gives off, where it is opaque.
vec3 flashInCloud(Place place) {
  if (!kLightning) return vec3(0.0);
  return kFlashColour * (glowInCloud(weather.flash, place) + glowInCloud(weather.secondFlash, place));
}

float glowAlong(vec4 source, vec3 ray, float metres) {
  vec3 apart = (source.xyz - ray * clamp(dot(source.xyz, ray), 0.0, metres)) / kFlashMetres;
  float spread = 1.0 + 2.0 * dot(apart, apart);
  return source.w * (0.7 / spread + 0.3) / spread;
}

// What thick air gives off along a ray of unit length from the eye.
vec3 flashInAir(vec3 ray, float metres) {
  if (!kLightning) return vec3(0.0);
  return kFlashColour * 0.16 * (glowAlong(weather.flash, ray, metres) + glowAlong(weather.secondFlash, ray, metres));
}

#endif
