#version 450

layout(set = 0, binding = 0) uniform sampler2D atlas;

layout(location = 0) in vec3 uvAndOpacity;
layout(location = 0) out vec4 outColour;

void main() {
  outColour = texture(atlas, uvAndOpacity.xy) * uvAndOpacity.z;
}
