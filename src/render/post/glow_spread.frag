#version 450
// Adds one level's share of the glow to that of all wider levels.
#include "render/post/filters.glsl"
#include "render/post/glow_params.h"

layout(constant_id = 0) const bool kSpline = true;

layout(set = 0, binding = 0) uniform sampler2D source;
layout(set = 0, binding = 1) uniform sampler2D wider;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

void main() {
  vec2 point = gl_FragCoord.xy;
  // Without the spline, the finest level is blurred here, or a lamp's glare would be square.
  vec4 own = kSpline ? texelFetch(source, ivec2(point), 0)
                     : meanAround(source, point * glow.texel, 0.5 * glow.texel);
  vec4 rest = kSpline ? splineAt(wider, 0.5 * point)
                      : textureLod(wider, 0.5 * point / vec2(textureSize(wider, 0)), 0.0);
  outLight = glow.share * own + glow.widerShare * rest;
}
