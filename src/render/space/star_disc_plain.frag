#version 450
#define PLAIN
#include "render/space/star_disc.glsl"
