// The shadows of other bodies and of rings. Lengths are in any one unit.
#ifndef TELLURION_RENDER_SPACE_ECLIPSE_GLSL
#define TELLURION_RENDER_SPACE_ECLIPSE_GLSL
#include "render/space/disc_overlap.h"

// `toStar` has unit length, and `starRadius` is an angle.
float starShowing(vec3 toStar, float starRadius, vec3 toOther, float otherRadius) {
  float apart = atan(length(cross(toStar, toOther)), dot(toStar, toOther));
  float tangent = sqrt(max(dot(toOther, toOther) - otherRadius * otherRadius, 1e-12));
  return discShowing(starRadius, atan(otherRadius, tangent), apart);
}

// As ringProfileOf makes it: the albedo, and the optical depth. `radius` and `blur` are shares of
// the profile's length.
vec4 ringsAt(sampler2D profile, float radius, float blur) {
  float lod = log2(max(blur * float(textureSize(profile, 0).x), 1.0));
  vec4 held = textureLod(profile, vec2(min(radius, 1.0), 0.5), lod) * step(radius, 1.0);
  return vec4(held.rgb / max(held.a, 1e-4), -log(max(1.0 - held.a, 1e-3)));
}

// The share of the light that reaches a point past rings in the plane z = 0. Lengths are shares of
// their profile's.
float pastRings(sampler2D profile, vec3 point, vec3 toStar, float starRadius, float pixel) {
  float rise = max(abs(toStar.z), 1e-4);
  float run = abs(point.z) / rise;
  float depth = ringsAt(profile, length(point.xy + toStar.xy * run), (pixel + run * starRadius) / rise).a;
  return point.z * toStar.z < 0.0 ? exp(-depth / rise) : 1.0;
}

#endif
