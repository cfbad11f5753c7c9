#version 450

layout(location = 0) in vec2 deviations;
layout(location = 1) flat in vec3 peak;
layout(location = 0) out vec4 outLight;

void main() {
  // It falls to nothing at the square's edge.
  outLight = vec4(peak * max(exp(-0.5 * dot(deviations, deviations)) - 3.4e-4, 0.0), 0.0);
}
