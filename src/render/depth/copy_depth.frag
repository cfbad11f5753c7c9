#version 450

layout(set = 0, binding = 0) uniform sampler2D depth;

layout(location = 0) in vec2 clip;
layout(location = 0) out float outDepth;

void main() {
  outDepth = textureLod(depth, clip * 0.5 + 0.5, 0.0).r;
}
