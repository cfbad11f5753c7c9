// All that a user's material can name.
#include "render/colour.glsl"
#include "render/models/material_struct.glsl"

// Positions and directions are in the node's frame.
struct Point {
  vec3 position;  // Before the node's scale.
  vec3 normal;    // Of the surface itself, without its normal map.
  vec3 toEye;
  float distance;  // From the eye, in metres.
  vec2 uv;
  float time;
};

// The user's `shade`, as compiler/user_source.cpp renames it.
void usr0shade(inout Material material, Point here);
