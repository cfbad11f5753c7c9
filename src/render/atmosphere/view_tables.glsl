// How the tables of the view are laid out. They span all directions, so they serve every part of a
// poster alike, and turning the camera does not change them.
//
// Columns go round from the Sun. Rows crowd towards the horizon from below and from above. Towards
// the sky the sky table holds radiance. Towards the ground it holds, as all slices do, radiance
// divided by opacity. That changes so slowly that a few slices serve, while the opacity is worked
// out for each pixel.
#ifndef TELLURION_RENDER_VIEW_TABLES_GLSL
#define TELLURION_RENDER_VIEW_TABLES_GLSL
#include "render/atmosphere/medium.glsl"

// From the nadir, to the horizon and to the top of the air.
vec2 limbAngles(float height) {
  float above = horizonSquared(height) - horizonSquared(air.top);
  return vec2(atan(air.radius, sqrt(horizonSquared(height))),
              above > 0.0 ? atan(air.radius + air.top, sqrt(above)) : kPi);
}

// Of an entry that lies between 0 and 1 across, and from -1 at the nadir to 1 at the top.
vec3 rayOfEntry(float across, float side, float share, vec2 limb) {
  float angle = limb.x + share * share * (side < 0.0 ? -limb.x : limb.y - limb.x);
  float turn = 2.0 * across - 1.0;
  float x = 1.0 - 2.0 * abs(turn);
  vec2 level = normalize(vec2(x, (1.0 - abs(x)) * sign(turn)));
  return vec3(level * sin(angle), -cos(angle));
}

// Across from 0 to 1, and up from -1 to 1. The way round is measured on a diamond, for speed.
vec2 entryOfRay(vec3 ray, vec2 limb) {
  float turn = 0.5 - 0.5 * ray.x / (abs(ray.x) + abs(ray.y) + 1e-20);
  float off = atan(length(ray.xy), -ray.z) - limb.x;
  float share = sqrt(min(off < 0.0 ? -off / limb.x : off / (limb.y - limb.x), 1.0));
  return vec2(0.5 + (ray.y < 0.0 ? -0.5 : 0.5) * turn, off < 0.0 ? -share : share);
}

// In texels. The two halves never blend.
vec2 texelOfEntry(float across, float side, float share, ivec2 size) {
  float rows = float(size.y / 2);
  return vec2(0.5 + across * float(size.x - 1), rows + side * (0.5 + share * (rows - 1.0)));
}

// The transmittance over a distance, without the ozone, which lies above what can be seen.
vec3 clearThrough(float eyeHeight, float eyeRise, float metres, float height) {
  float rise = clamp(((air.radius + eyeHeight) * eyeRise + metres) / (air.radius + height), -1.0, 1.0);
  float lowest = height - (air.radius + height) * rise * rise / (1.0 + sqrt(1.0 - rise * rise));
  vec2 from = vec2(eyeHeight, eyeRise), to = vec2(height, rise);
  return exp(-air.rayleigh * air.rayleighScale *
                 columnsBetween(from, to, lowest, air.rayleighScale, air.radius) -
             air.mie * air.mieExtinction * air.mieScale *
                 columnsBetween(from, to, lowest, air.mieScale, air.radius));
}

#endif
