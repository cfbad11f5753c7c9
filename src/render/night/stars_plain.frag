#version 450
#define PLAIN
#include "render/night/stars.glsl"
