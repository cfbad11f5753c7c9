#version 450
#define PLAIN
#include "render/night/milky_way.glsl"
