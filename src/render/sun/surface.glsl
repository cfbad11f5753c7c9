// What the opaque things in view leave for the lighting, in two images beside the depth.
#ifndef TELLURION_RENDER_SUN_SURFACE_GLSL
#define TELLURION_RENDER_SUN_SURFACE_GLSL
#include "render/colour.glsl"
#include "render/sun/place.glsl"

// The first image holds the colour, and the roughness. The second holds the ground's tilt as
// reliefMips encodes it, which keeps level ground exact, with an alpha of 0. Distant water has an eighth.
// For an object it holds the normal, with an alpha from a half to 1 that tells how metallic it is.
layout(constant_id = 34) const bool kObjects = false;

struct Surface {
  vec3 albedo;
  vec3 normal;
  float roughness;
  float metallic;
  float gloss;  // 1 for an object, and 0 for the ground, which is matt.
};

// Imagery is printed brighter than the ground that it shows.
const float kAlbedoOfImagery = 0.75;

Surface surfaceOf(vec4 colour, vec4 facing, Place place) {
  if (kObjects && facing.a > 0.25) {
    return Surface(lightFromColour(colour.rgb), normalize(facing.xyz * 255.0 - 128.0), colour.a,
                   max(2.0 * facing.a - 1.0, 0.0), 1.0);
  }
  vec3 normal = place.up + (facing.xyz * 255.0 - 128.0) / 127.0;
  vec3 upright = place.up * dot(normal, place.up);
  return Surface(lightFromColour(colour.rgb) * kAlbedoOfImagery,
                 normalize(upright + (normal - upright) * frame.exaggeration), colour.a, 0.0, 0.0);
}

#endif
