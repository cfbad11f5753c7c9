#version 450
// As sun/ground.frag, for a tile that holds water. It leaves a hole where that is.
#include "render/terrain/ground_look.glsl"
#include "render/water/depths.glsl"

layout(location = 0) in vec4 uvHeightSkirt;
layout(location = 1) in vec3 fromEye;

layout(location = 0) out vec4 outColour;
layout(location = 1) out vec4 outFacing;

void main() {
  vec2 uv = uvHeightSkirt.xy;
  vec4 ground = reliefAt(uv);
  vec3 colour = colourAt(uv, ground.a);
  float depth = waterDepthAt(tile.relief, uv);
  if (!kSubmerged && depth > 0.002) discard;

  // A wet strand, which also takes the place of any water that the imagery shows beside the shore.
  float metres = length(fromEye);
  float strand = max(smoothstep(-0.45, -0.15, depth), blueness(colour) * smoothstep(-12.0, -4.0, depth));
  strand *= 1.0 - smoothstep(20.0, 100.0, metres * water.pixel);
  vec3 bed = floorColour(colour, lakeShare(uvHeightSkirt.z + min(depth, 0.0), metres + 3e3, tile.own.x));
  if (depth < 0.0) bed *= 1.0 - 0.2 * smoothstep(-0.12, -0.04, depth);
  outColour = vec4(mix(colour, bed, strand), 1.0);
  outFacing = vec4(ground.xyz, 0.0);
}
