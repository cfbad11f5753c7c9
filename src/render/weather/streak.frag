#version 450

layout(location = 0) in vec3 shape;       // As streak.glsl gives it.
layout(location = 1) flat in vec4 light;  // Premultiplied, where a long streak is strongest.
layout(location = 0) out vec4 outLight;

void main() {
  // A Gaussian's integral along the streak.
  float along = smoothstep(-1.75, 1.75, shape.x) - smoothstep(-1.75, 1.75, shape.x - shape.z);
  outLight = light * along * max(exp(-shape.y * shape.y) - 0.018, 0.0);
  outLight /= max(outLight.a, 1.0);
}
