#version 450
// As sun/ground.frag, for a tile that holds water too far off to show waves. The water is left as
// level ground of its own colour, for far_water.glsl to give a gloss.
#include "render/colour.glsl"
#include "render/terrain/ground_look.glsl"
#include "render/water/depths.glsl"
#include "render/water/kinds.glsl"

layout(location = 0) in vec4 uvHeightSkirt;
layout(location = 1) in vec3 fromEye;

layout(location = 0) out vec4 outColour;
layout(location = 1) out vec4 outFacing;

void main() {
  vec2 uv = uvHeightSkirt.xy;
  vec4 ground = reliefAt(uv);
  vec3 colour = colourAt(uv, ground.a);
  float depth = waterDepthAt(tile.relief, uv);
  float wet = step(0.002, depth);

  float metres = length(fromEye);
  float lake = lakeShare(uvHeightSkirt.z, metres, tile.own.x);
  Body body = bodyOf(lake);
  vec3 clear = exp(-body.extinction * ((1.0 + kDiffusion) * depthFromAfar(max(depth, 0.0), metres)));
  vec3 own = mix(0.73 * body.albedo, 0.8 * lightFromColour(floorColour(colour, lake)), clear);
  float slopes = water.slopes * mix(1.0, 0.06, lake * calmFromAfar(metres));
  outColour = mix(vec4(colour, 1.0), vec4(colourFromLight(own), sqrt(slopes)), wet);
  outFacing = mix(vec4(ground.xyz, 0.0), vec4(vec3(128.0 / 255.0), 0.125), wet);
}
