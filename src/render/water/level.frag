#version 450
// Lakes, and the sea where it is too far off for its waves to stand up.
#include "render/terrain/ground_look.glsl"
#include "render/water/surface_out.glsl"

layout(location = 0) in vec4 uvHeightSkirt;
layout(location = 1) in vec3 fromEye;

void main() {
  vec3 colour = kFlooded ? colourAt(uvHeightSkirt.xy, 0.0) : vec3(0.0);
  float depth = waterDepthAt(tile.relief, uvHeightSkirt.xy);
  float metres = length(fromEye);
  float lake = lakeShare(uvHeightSkirt.z, metres, tile.own.x);
  bool raised = lake == 0.0 && metres < 0.98 * water.reach;
  bool curtain = (kSubmerged || !gl_FrontFacing) && uvHeightSkirt.w > 0.0;
  if (depth <= 0.0 || raised || curtain || isHiddenBy(opaqueDepth())) discard;
  leaveSurface(depth, colour, lake);
}
