// What surfaces give back of the lamps' light.
#ifndef TELLURION_RENDER_LAMPS_LAMP_SURFACES_GLSL
#define TELLURION_RENDER_LAMPS_LAMP_SURFACES_GLSL
#include "render/lamps/lamps.glsl"
#include "render/sun/reflectance.glsl"

// Radiances.
struct Lamplit {
  vec3 matt, mirrored;
};

// Objects stand among others, which throw this share of a lamp's light on to every side of them.
const float kLampBounce = 0.05;

Lamplit lamplit(Surface surface, Place place, bool glossy) {
  vec3 falling = vec3(0.0), around = vec3(0.0), mirrored = vec3(0.0);
  if (!kLamps) return Lamplit(falling, mirrored);
  vec3 toEye = normalize(-place.fromEye);
  for (LampWalk walk = lampsAround(place.fromEye); walk.next < walk.end; ++walk.next) {
    Lamplight lamp = lamplightFrom(lampOf(walk), place.fromEye, surface.normal);
    falling += lamp.light * max(dot(surface.normal, lamp.toward), 0.0);
    if (!glossy) continue;
    around += lamp.light;
    mirrored += lamp.light * highlight(surface, toEye, lamp.toward);
  }
  vec3 matt = falling * (1.0 - surface.metallic) + around * (kLampBounce * surface.gloss);
  return Lamplit(withinBounds(matt * surface.albedo / kPi), withinBounds(mirrored));
}

#endif
