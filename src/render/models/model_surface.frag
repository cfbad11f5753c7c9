#version 450
#include "render/models/material.glsl"

layout(constant_id = 4) const bool kBlended = false;

// As sun/surface.glsl reads them. A decal changes only the colour beneath it.
layout(location = 0) out vec4 outColour;
layout(location = 1) out vec4 outFacing;

void main() {
  Material material = materialHere();
  outColour = vec4(colourFromLight(material.albedo), kBlended ? material.opacity : material.roughness);
  outFacing = vec4((128.0 + 127.0 * material.normal) / 255.0, 0.5 + 0.5 * material.metallic);
}
