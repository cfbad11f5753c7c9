#version 450
#include "render/models/material.glsl"

void main() {
  if (kMasked) materialHere();
}
