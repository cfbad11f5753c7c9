#ifndef TELLURION_GPU_TEST_BLOCK_PARAMS_H
#define TELLURION_GPU_TEST_BLOCK_PARAMS_H

#include "gpu/shader_params.h"

#define SOUND_FIELDS(FIELD) FIELD(vec4, tint) FIELD(vec3, axis) FIELD(int, count)
SHADER_UNIFORMS(SoundParams, sound, SOUND_FIELDS)

// GLSL aligns the vec3 to 16 bytes, and C++ does not.
#define SKEWED_FIELDS(FIELD) FIELD(float, scale) FIELD(vec3, axis)
SHADER_PUSH_CONSTANTS(SkewedParams, skewed, SKEWED_FIELDS)

#endif
