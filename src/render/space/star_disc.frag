#version 450
#include "render/space/star_disc.glsl"
