#version 450
#include "render/models/material.glsl"
#include "render/sun/light.glsl"

layout(constant_id = 4) const bool kBlended = false;

layout(location = 0) out vec4 outLight;

void main() {
  Material material = materialHere();
  vec3 light = material.emission * veilTo(placeAt(fromEyeGlow.xyz)).through;
  outLight = vec4(light * (kBlended ? material.opacity : 1.0), 0.0);
}
