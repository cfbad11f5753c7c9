#version 450
#include "render/weather/layer.glsl"

// A ray for each pixel: the heights of its ends, and how far each is past its lowest point.
layout(set = 0, binding = 1, std430) readonly buffer Rays {
  vec4 ends[];
} rays;

layout(location = 0) in vec2 clip;
layout(location = 0) out float outMetres;

void main() {
  vec4 ends = rays.ends[int(gl_FragCoord.x)];
  outMetres = layerBetween(Station(ends.x, ends.z), Station(ends.y, ends.w), 800.0, 100.0);
}
