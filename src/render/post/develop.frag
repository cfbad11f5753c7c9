#version 450
#include "render/colour.glsl"
#include "render/post/post_params.h"

layout(set = 0, binding = 0) uniform sampler2D light;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outColour;

// A slight toe, and a long shoulder.
vec3 film(vec3 x) {
  return x * (1.25 * x + 0.06) / (x * (1.22 * x + 0.62) + 0.1);
}

void main() {
  vec4 drawn = texelFetch(light, ivec2(gl_FragCoord.xy), 0);
  vec3 colour = colourFromLight(min(film(max(drawn.rgb, 0.0) * post.gain), 1.0));
  outColour = vec4(mix(post.background, colour, drawn.a), 1.0);
}
