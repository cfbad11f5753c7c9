#version 450

layout(set = 0, binding = 0) uniform sampler2D opaqueDepths;

layout(location = 0) in vec2 clip;

void main() {
  gl_FragDepth = texelFetch(opaqueDepths, ivec2(gl_FragCoord.xy), 0).r;
}
