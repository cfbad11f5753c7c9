#version 450
#include "render/space/body.glsl"
