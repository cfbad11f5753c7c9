#version 450
#define PLAIN
#include "render/space/body.glsl"
