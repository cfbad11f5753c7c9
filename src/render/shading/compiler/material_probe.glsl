#version 450
// What a material is first compiled with, to find its faults and its parameters.
#include "render/shading/material_interface.glsl"

void main() {
  Material material;
  Point here;
  usr0shade(material, here);
}
