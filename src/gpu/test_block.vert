#version 450
#include "gpu/test_block_params.h"

layout(location = 3) in vec2 corner;
layout(set = 2, binding = 5) uniform sampler2D pattern;
layout(constant_id = 7) const bool kShifted = false;

void main() {
  gl_Position = sound.tint * textureLod(pattern, corner, 0) + (kShifted ? skewed.scale : 0.0);
}
