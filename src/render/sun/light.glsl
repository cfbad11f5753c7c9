// The light of a frame, in its weather. Whatever is drawn under the Sun is lit and veiled by these
// functions, so that all agree. They need `frame` at binding 0; the rest is published:
//
//   Bindings  Constant ids
//    8 to 13  32 to 35      the Sun and the air
//   14 to 17  36 to 39      shadows and occlusion
//   18 to 21  40 to 43      clouds
//   22 to 25  44 to 49      weather
//   26 to 28  50 to 53      the night, which has binding 47 too
//   29 to 33  54 to 57      water
//   34 to 39  58 to 63      lamps
//   40                      occlusion
//   46        70            shadow volumes
//   48        71 to 73      space
#ifndef TELLURION_RENDER_SUN_LIGHT_GLSL
#define TELLURION_RENDER_SUN_LIGHT_GLSL
#include "render/atmosphere/sky.glsl"
#include "render/clouds/cloud_shade.glsl"
#include "render/shadows/shadows.glsl"
#include "render/weather/fog.glsl"

Daylight daylightOverFog(Place place) {
  Daylight light = underClouds(clearDaylightAt(place), place);
  return light;
}

// What falls on a point in the open.
Daylight daylightAt(Place place) {
  return underFog(daylightOverFog(place), place);
}

// The same, in the shadows of the ground and of objects. `normal` may be 0.
Daylight daylightOn(Place place, vec3 normal) {
  Daylight light = daylightAt(place);
  light.direct *= unshadowed(place, normal);
  return light;
}

Veil veilWithoutFog(Place place) {
  Veil veil = veilUnderClouds(clearVeilTo(place));
  return veil;
}

Veil veilTo(Place place) {
  return weatherTo(veilWithoutFog(place), place);
}

// Without the clouds' shapes, the Sun, the Moon or the stars.
Veil skyToward(vec3 direction) {
  Veil veil = skyUnderClouds(clearSkyToward(direction));
  return weatherToward(veil, direction);
}

vec3 seenThrough(Veil veil, vec3 light) {
  return light * veil.through + veil.light;
}

// The irradiance on a surface from all but the key light: the sky, and the ground round about.
vec3 ambientOn(Daylight light, Place place, vec3 normal) {
  float skyShare = 0.5 + 0.5 * dot(normal, place.up);
  vec3 sunward = sun.toSun - place.up * dot(sun.toSun, place.up);
  vec3 onGround = light.sky + light.direct * max(dot(sun.key, place.up), 0.0);
  return light.sky * max(skyShare + light.sunward * dot(normal, sunward), 0.0) +
         onGround * air.groundAlbedo * (1.0 - skyShare) + flashOn(place, normal);
}

#endif
