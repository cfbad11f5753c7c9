// Puts what is in space into a picture: under the Sun, or with PLAIN defined in the plain light.
#ifndef TELLURION_RENDER_SPACE_BACKDROP_GLSL
#define TELLURION_RENDER_SPACE_BACKDROP_GLSL
#include "render/colour.glsl"
#include "render/frame_params.h"

layout(location = 0) out vec4 outLight;

// Of unit length, in the view's frame.
vec3 pixelRay() {
  vec2 clip = 2.0 * gl_FragCoord.xy / frame.pixels - 1.0;
  return normalize(vec3(frame.window.xy + frame.window.zw * vec2(clip.x, -clip.y), 1.0));
}

// At the picture's centre.
float pixelAngle() {
  return 2.0 * frame.window.z / frame.pixels.x;
}

#ifdef PLAIN

layout(constant_id = 71) const bool kFinishedColours = false;

// `light` is premultiplied by `cover`, and may be more than that.
void showInSpace(vec3 ray, vec3 light, float cover, float veiled, float spared) {
  outLight = vec4(kFinishedColours ? colourFromLight(toneMap(light)) : light, cover);
}

#else

#include "render/sun/light.glsl"

// What covers the stars does not cover the sky, which is in front of it. At night a disc is drawn far
// dimmer than it is, so the air must take less of it too, or it would go out before it set. The air's
// colour and the weather act in full.
void showInSpace(vec3 ray, vec3 light, float cover, float veiled, float spared) {
  vec3 direction = ray * mat3(frame.viewFromEcef);
  Veil sky = skyToward(direction);
  vec3 through = sky.through / pow(clearSkyToward(direction).through.r + 1e-6, spared);
  outLight = vec4(min(light * mix(vec3(1.0), through, veiled), 6e4) + sky.light * cover * veiled, cover);
}

#endif
#endif
