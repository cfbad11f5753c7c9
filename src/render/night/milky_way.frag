#version 450
#include "render/night/milky_way.glsl"
