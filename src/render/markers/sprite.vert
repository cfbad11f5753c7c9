#version 450

layout(location = 0) in vec2 clip;
layout(location = 1) in vec3 uvAndOpacity;

layout(location = 0) out vec3 outUvAndOpacity;

void main() {
  gl_Position = vec4(clip, 0.0, 1.0);
  outUvAndOpacity = uvAndOpacity;
}
