#version 450
#include "render/night/stars.glsl"
