#version 450
// Finds the horizon on both sides of a few slices through each point, and integrates the cosine
// between them. Jimenez, Wu, Pesce and Jarabo, "Practical Realtime Strategies for Accurate Indirect
// Occlusion", 2016.
#include "render/frame_params.h"
#include "render/occlusion/occlusion_params.h"
#include "render/occlusion/openness.glsl"

layout(constant_id = 0) const int kSlices = 2;
layout(constant_id = 1) const int kSteps = 4;

layout(set = 0, binding = 1) uniform sampler2D depths;

layout(location = 0) out vec2 outOpenness;

const float kHalfTurn = 3.14159265;
const float kReachPixels = 40.0;

float depthAt(ivec2 pixel) {
  ivec2 inside = clamp(pixel, horizons.bounds.xy, horizons.bounds.zw);
  return inside == pixel ? texelFetch(depths, inside, 0).r : 0.0;
}

// On the view's axes, in units of the near plane's distance. The sky is very far.
vec3 pointAt(ivec2 pixel, float depth) {
  vec2 clip = (vec2(pixel) + 0.5) / frame.pixels * 2.0 - 1.0;
  return vec3(frame.window.xy + frame.window.zw * vec2(clip.x, -clip.y), 1.0) / max(depth, 1e-12);
}

// How depth changes with each pixel. It is linear over a plane, so the side on which it is more
// nearly so belongs to this surface.
float slopeAlong(ivec2 pixel, ivec2 axis, float depth) {
  vec2 near = vec2(depth - depthAt(pixel - axis), depthAt(pixel + axis) - depth);
  vec2 far = vec2(depth - depthAt(pixel - 2 * axis), depthAt(pixel + 2 * axis) - depth);
  vec2 bend = abs(far - 2.0 * near);
  return bend.x < bend.y ? near.x : near.y;
}

// The cosine-weighted arc from the line of sight to a horizon, under a normal tilted by `tilt`.
float arcTo(float horizon, float tilt) {
  return cos(tilt) + 2.0 * horizon * sin(tilt) - cos(2.0 * horizon - tilt);
}

void main() {
  ivec2 pixel = (ivec2(gl_FragCoord.xy) - kOpennessBorder) * 2;
  float depth = depthAt(pixel);
  outOpenness = vec2(1.0, depth);
  if (depth == 0.0) return;

  vec3 point = pointAt(pixel, depth);
  vec3 toEye = -normalize(point);
  // The plane on which depth = a x + b y + c, for the ray (x, y, 1), has the normal (a, b, c).
  vec2 perPixel = 2.0 * frame.window.zw / frame.pixels;
  vec2 slope = vec2(slopeAlong(pixel, ivec2(1, 0), depth), -slopeAlong(pixel, ivec2(0, 1), depth)) /
               (perPixel * depth);
  vec3 normal = -normalize(vec3(slope, 1.0 - dot(slope, point.xy * depth)));
  float reach = kReachPixels * perPixel.x * point.z;

  // Sixteen neighbours take different slices and steps, and the blur gathers them.
  ivec2 cell = ((pixel + ivec2(frame.origin)) >> 1) & 3;
  float turn = (float(((cell.x + cell.y) & 3) * 4 + cell.x) + 0.5) / 16.0;
  float stagger = (float((cell.y - cell.x) & 3) + 0.5) / 4.0;

  vec2 openAndWhole = vec2(0.0);
  for (int slice = 0; slice < kSlices; ++slice) {
    float angle = (float(slice) + turn) * kHalfTurn / float(kSlices);
    vec2 onScreen = vec2(cos(angle), sin(angle));
    vec3 along = vec3(onScreen.x, -onScreen.y, 0.0);
    along = normalize(along - toEye * dot(along, toEye));
    vec2 inSlice = vec2(dot(normal, along), dot(normal, toEye));
    for (float side = -1.0; side < 2.0; side += 2.0) {
      float tilt = atan(side * inSlice.x, inSlice.y);
      float level = -sin(tilt);  // The cosine from the line of sight to the surface's own plane.
      float highest = level;
      for (int i = 0; i < kSteps; ++i) {
        float share = (float(i) + stagger) / float(kSteps);
        ivec2 other = pixel + ivec2(round(onScreen * side * mix(1.5, kReachPixels, share * share)));
        vec3 offset = pointAt(other, depthAt(other)) - point;
        float apart = length(offset);
        // What stands well in front would draw a halo. What barely rises is a crease in a mesh.
        float counts = (1.0 - smoothstep(reach, 2.5 * reach, apart)) *
                       smoothstep(0.04, 0.16, dot(offset, normal) / apart);
        highest = max(highest, mix(level, dot(offset, toEye) / apart, counts));
      }
      openAndWhole += length(inSlice) * vec2(arcTo(acos(clamp(highest, -1.0, 1.0)), tilt),
                                             arcTo(acos(clamp(level, -1.0, 1.0)), tilt));
    }
  }
  outOpenness.x = clamp(openAndWhole.x / max(openAndWhole.y, 1e-6), 0.0, 1.0);
}
