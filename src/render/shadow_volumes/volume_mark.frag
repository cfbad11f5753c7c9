#version 450
#include "render/shadow_volumes/shadow_volume_params.h"

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outMask;

void main() {
  outMask = vec4(volume.mark);
}
