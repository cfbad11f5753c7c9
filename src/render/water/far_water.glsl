// Water that is too far off to show waves is lit with the ground, which spares a software driver
// several passes over the picture.
#include "render/sun/light.glsl"
#include "render/sun/surface.glsl"
#include "render/water/facet.glsl"

layout(constant_id = 56) const bool kFarWater = false;

// `light` is what the pixel would have if it were matt. far_shore.frag left `colour` and `facing`.
vec3 withFarWater(vec3 light, vec4 colour, vec4 facing, Place place, Daylight daylight) {
  vec3 toEye = normalize(-place.fromEye);
  Facet facet = Facet(place, toEye, place.up, abs(dot(place.up, toEye)), colour.a * colour.a);
  vec3 wet = mix(light, daylight.sky / kPi, fresnel(facet.facing, sqrt(0.5 * facet.roughness))) +
             adaptedTo(daylight.direct * glitter(facet, sun.key));
  return abs(facing.a - 0.125) < 0.06 ? wet : light;
}
