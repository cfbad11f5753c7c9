#version 450
#define USER_SET 1
#include "render/frame_params.h"
#include "render/shading/pass_interface.glsl"
#include "render/shading/user_numbers.glsl"

layout(set = 0, binding = 1) uniform sampler2D sceneColours;
layout(set = 0, binding = 2) uniform sampler2D sceneDepths;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outColour;

// A part's margin may reach beyond the whole picture, where a single drawing has nothing.
vec2 onPart(vec2 position) {
  return (clamp(position, vec2(0.5), userNumbers.size - 0.5) - frame.origin) / frame.pixels;
}

vec3 colourAt(vec2 position) {
  return textureLod(sceneColours, onPart(position), 0.0).rgb;
}

float distanceAt(vec2 position) {
  vec2 at = onPart(position);
  float depth = textureLod(sceneDepths, at, 0.0).r;
  mat4 lens = frame.clipFromView;
  float ahead = (lens[3].z - depth * lens[3].w) / (depth * lens[2].w - lens[2].z);
  vec2 aside = frame.window.xy + frame.window.zw * (at * 2.0 - 1.0) * vec2(1.0, -1.0);
  return depth > 0.0 ? ahead * length(vec3(aside * frame.air, 1.0)) : kSky;
}

void main() {
  vec2 position = gl_FragCoord.xy + frame.origin;
  outColour = vec4(usr0shade(Pixel(colourAt(position), distanceAt(position), position,
                                   userNumbers.size, userNumbers.pixelRatio, userNumbers.time)),
                   1.0);
}
