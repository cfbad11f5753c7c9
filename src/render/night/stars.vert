#version 450
#include "render/frame_params.h"
#include "render/night/night_params.h"
#include "render/square.glsl"

SHADER_UNIFORMS_AT(1, HeavensParams, heavens, HEAVENS_FIELDS)

struct Star {
  vec3 direction;
  float magnitude;
  vec3 colour;
  float depth;
};
layout(set = 0, binding = 2, std430) readonly buffer Stars {
  Star all[];
} stars;

layout(location = 0) out vec2 deviations;
layout(location = 1) flat out vec3 ray;
layout(location = 2) flat out vec3 peak;

const float kReach = 3.5;  // In standard deviations.

void main() {
  Star star = stars.all[gl_VertexIndex / 6];
  ray = mat3(heavens.viewFromStars) * star.direction;
  // The brightest grow, as they do on film, since they cannot be whiter than white.
  float pixels = heavens.starPixels * (1.0 + 0.14 * max(3.0 - star.magnitude, 0.0));
  peak = star.colour * heavens.starlight * pow(kLightPerMagnitude, star.magnitude) /
         (6.2831853 * pixels * pixels);
  deviations = cornerOfSquare(gl_VertexIndex % 6) * kReach;

  vec4 centre = frame.clipFromView * vec4(ray, 0.0);
  gl_Position = centre.w > 0.01
                    ? vec4(centre.xy / centre.w + deviations * pixels * 2.0 / frame.pixels, star.depth, 1.0)
                    : vec4(2.0, 2.0, 0.0, 1.0);
}
