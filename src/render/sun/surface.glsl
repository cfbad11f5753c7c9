// What the opaque things in view leave for the lighting, in two images beside the depth.
#ifndef TELLURION_RENDER_SUN_SURFACE_GLSL
#define TELLURION_RENDER_SUN_SURFACE_GLSL
#include "render/colour.glsl"
#include "render/sun/place.glsl"

// The first image holds the colour, and the roughness. The second holds the ground's tilt as
// reliefMips encodes it, which keeps level ground exact, with an alpha of 0.
struct Surface {
  vec3 albedo;
  vec3 normal;
  float roughness;
};

// Imagery is printed brighter than the ground that it shows.
const float kAlbedoOfImagery = 0.75;

Surface surfaceOf(vec4 colour, vec4 facing, Place place) {
  vec3 normal = place.up + (facing.xyz * 255.0 - 128.0) / 127.0;
  vec3 upright = place.up * dot(normal, place.up);
  return Surface(lightFromColour(colour.rgb) * kAlbedoOfImagery,
                 normalize(upright + (normal - upright) * frame.exaggeration), colour.a);
}

#endif
