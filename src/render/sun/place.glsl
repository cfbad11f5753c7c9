// Where a pixel or a point lies.
#ifndef TELLURION_RENDER_SUN_PLACE_GLSL
#define TELLURION_RENDER_SUN_PLACE_GLSL
#include "render/frame_params.h"
#include "render/sun/sun_params.h"

struct Place {
  vec3 fromEye;
  vec3 up;
  float height;  // As drawn, above the sea level under the eye. It may be 0.3% too great.
};

// Into the space in which the body is a sphere.
vec3 onSphere(vec3 vector) {
  return vector * vec3(1.0, 1.0, frame.roundness);
}

Place placeAt(vec3 fromEye) {
  vec3 offset = onSphere(fromEye);
  vec3 point = frame.eyeOnSphere + offset;
  // The difference of two radii, in a form that is precise near the eye.
  float above = dot(offset, frame.eyeOnSphere + point) / (length(point) + length(frame.eyeOnSphere));
  return Place(fromEye, normalize(onSphere(point)), sun.eyeHeight + above);
}

// For a point of a tile's mesh. Its triangles may sag by a pixel, which from far off is more than
// the mountains are high and would show in the haze, so there the ground is taken to be at sea level.
Place drawnPlaceAt(vec3 fromEye) {
  Place place = placeAt(fromEye);
  float pixelMetres = length(fromEye) * 2.0 * frame.window.z / frame.pixels.x;
  place.height *= 1.0 - smoothstep(300.0, 1200.0, pixelMetres);
  return place;
}

// In ECEF, and one metre long on the view's axis.
vec3 rayThrough(vec2 clip) {
  return vec3(frame.window.xy + frame.window.zw * vec2(clip.x, -clip.y), 1.0) *
         mat3(frame.viewFromEcef);
}

// `depth` is not 0.
vec3 fromEyeAt(vec2 clip, float depth) {
  return rayThrough(clip) * (sun.nearPlane / depth);
}

#endif
