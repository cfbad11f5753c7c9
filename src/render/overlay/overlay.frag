#version 450

layout(set = 0, binding = 0) uniform sampler2D image;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 outColour;

void main() {
  outColour = textureLod(image, uv, 0.0);
}
