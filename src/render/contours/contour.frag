#version 450
#include "render/contours/slope_classes.h"
#include "render/contours/surface.glsl"

layout(constant_id = 2) const bool kContours = true;
layout(constant_id = 3) const bool kSlope = false;

layout(set = 2, binding = 0) uniform sampler2DArray imagery;

layout(location = 0) in vec4 uvHeightHaze;
layout(location = 0) out vec4 outColour;

#define INTERVAL tile.own.x
#define PIXEL_RATIO tile.own.y
// Across and down. It is 0 on the caps, whose axes are not perpendicular.
#define SAMPLES_PER_METRE tile.own.zw

vec4 slopeClass(Surface surface) {
  const float kOpacity = 0.6;
  // Where samples are large, the eight bits of the tilt would leave steps in a class's edge.
  float angle = kCubic && SAMPLES_PER_METRE.x > 0.0
                    ? atan(length(surface.fall * SAMPLES_PER_METRE))
                    : 2.0 * asin(min(0.5 * length(surface.tilt), 1.0));
  angle = degrees(angle);
  float sharpness = 1.0 / clamp(perPixel(angle), 1e-4, 1.0);
  vec4 colour = vec4(0.0);
#define SHADE(least, r, g, b)                                   \
  colour = mix(colour, paint(vec3(r, g, b) / 255.0, kOpacity), \
               clamp((angle - least) * sharpness + 0.5, 0.0, 1.0));
  SLOPE_CLASSES(SHADE)
  return colour;
}

// Of the imagery hereabouts.
float brightness() {
  // The coarsest mip that still has a border, and so no seams.
  const float kMip = 3.0;
  vec2 uv = tile.imagery.xy + clamp(uvHeightHaze.xy, 0.0, 1.0) * tile.imagery.z;
  return dot(textureLod(imagery, vec3(uv, tile.imagery.w), kMip).rgb, vec3(0.3, 0.59, 0.11));
}

// Brown on maps, snow and sand, and pale on all other ground, in a faint casing of the other.
vec4 contours(Surface surface, float ground) {
  const vec3 kDark = vec3(0.36, 0.17, 0.04), kPale = vec3(1.0, 0.90, 0.70);
  float pale = 1.0 - smoothstep(0.69, 0.72, ground);
  float thin = PIXEL_RATIO, heavy = 2.0 * PIXEL_RATIO, casing = 1.5 * PIXEL_RATIO;
  Contour plain = nearestContour(surface, INTERVAL);
  Contour index = nearestContour(surface, 5.0 * INTERVAL);
  // On far hills, where even these crowd, every fifth of them goes on.
  Contour sparse = nearestContour(surface, 25.0 * INTERVAL);
  if (sparse.pixelsAway < 0.5 * index.pixelsApart || room(index, heavy) == 0.0) index = sparse;
  // Heavy lines that close up would stripe a hillside, so they thin first.
  heavy = mix(thin, heavy, smoothstep(6.0, 15.0, index.pixelsApart / PIXEL_RATIO));
  float plainRoom = room(plain, thin), indexRoom = room(index, 2.0 * thin);
  float ink = max(0.55 * plainRoom * lineCover(plain.pixelsAway, thin),
                  0.82 * indexRoom * lineCover(index.pixelsAway, heavy));
  float around = max(0.10 * plainRoom * lineCover(plain.pixelsAway, thin + casing),
                     0.26 * indexRoom * lineCover(index.pixelsAway, heavy + casing));
  return over(paint(mix(kDark, kPale, pale), ink * (1.0 - 0.15 * pale)),
              paint(mix(kPale, kDark, pale), around));
}

void main() {
  Surface surface = surfaceAt(uvHeightHaze.xy);
  vec4 colour = kSlope ? slopeClass(surface) : vec4(0.0);
  if (kContours) colour = over(contours(surface, mix(brightness(), 1.3, colour.a)), colour);
  outColour = colour * surface.known * clarity(uvHeightHaze.w);
}
