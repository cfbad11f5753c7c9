#version 450
#include "render/contours/surface.glsl"

layout(location = 0) in vec4 uvHeightHaze;
layout(location = 1) in vec3 fromEye;
layout(location = 0) out vec4 outColour;

#define ORIGIN tile.own.xyz  // From the eye.
#define ORIGIN_HEIGHT tile.own.w
#define UP tile.ownToo.xyz
#define REACH tile.ownToo.w
#define FRONT tile.ownLast.x  // As a fraction of the reach, like the tail.
#define TAIL tile.ownLast.y   // 0 for a disc.
#define STRENGTH tile.ownLast.z
#define VIVID tile.ownLast.w
// This pass reads no imagery.
#define INTERVAL tile.imagery.x
#define PIXEL_RATIO tile.imagery.y

// Cool below the origin, pale at its height and warm above.
vec3 tint(float rise) {
  float far = 1.0 - exp(-abs(rise) / (12.0 * INTERVAL));
  vec3 near = rise > 0.0 ? vec3(1.0, 0.80, 0.22) : vec3(0.15, 0.95, 1.0);
  vec3 furthest = rise > 0.0 ? vec3(1.0, 0.33, 0.16) : vec3(0.22, 0.48, 1.0);
  vec3 colour = mix(mix(vec3(0.85, 1.0, 0.88), near, smoothstep(0.0, 0.15, far)), furthest,
                    smoothstep(0.35, 1.0, far));
  return mix(mix(colour, vec3(0.85), 0.4), colour, VIVID);
}

// Light adds to what is beneath it, so it hides less than paint would.
vec4 glow(vec3 colour, float amount) {
  return paint(colour, min(amount, 1.0)) * vec4(1.0, 1.0, 1.0, 0.6);
}

float bloom(Contour contour, float pixels) {
  float away = contour.pixelsAway / pixels;
  return smoothstep(1.5, 5.0, contour.pixelsApart / pixels) / (1.0 + away * away);
}

void main() {
  Surface surface = surfaceAt(uvHeightHaze.xy);
  vec3 offset = fromEye - ORIGIN;
  float away = length(offset - UP * dot(offset, UP)) / REACH;
  float behind = FRONT - away;
  float pixelsBehind = behind / max(perPixel(away), 1e-9);

  float inside = clamp(pixelsBehind + 0.5, 0.0, 1.0);
  float left = clamp(1.0 - behind / max(TAIL, 1e-6), 0.0, 1.0);
  float body = inside * (TAIL > 0.0 ? left * left * (3.0 - 2.0 * left) : 1.0);
  float crest = exp(-abs(behind) / (behind > 0.0 ? 0.045 : 0.014));
  vec3 hue = tint(surface.base - ORIGIN_HEIGHT + surface.above);

  // The ground dims, so that the lines shine on snow and pale maps too.
  vec4 colour = paint(vec3(0.01, 0.03, 0.09), body * mix(0.34, 0.66, VIVID));
  colour = over(glow(hue, body * 0.07 + crest * mix(0.10 * inside, 0.55, VIVID)), colour);

  Contour plain = nearestContour(surface, INTERVAL);
  Contour index = nearestContour(surface, 5.0 * INTERVAL);
  float lit = body * surface.known;
  float halo = 0.16 * bloom(plain, 1.6 * PIXEL_RATIO) + 0.45 * bloom(index, 3.0 * PIXEL_RATIO);
  colour = over(glow(hue, lit * halo * VIVID), colour);
  float line = max(0.8 * room(plain, PIXEL_RATIO) * lineCover(plain.pixelsAway, PIXEL_RATIO),
                   room(index, PIXEL_RATIO) * lineCover(index.pixelsAway, 1.9 * PIXEL_RATIO));
  vec3 hot = mix(hue, vec3(1.0), VIVID * (0.12 + 0.7 * crest));
  colour = over(paint(hot, lit * line * mix(0.8, 1.0, VIVID)), colour);

  float rim = lineCover(abs(pixelsBehind), mix(1.5, 2.5, VIVID) * PIXEL_RATIO);
  colour = over(paint(mix(hue, vec3(1.0), 0.8), rim * mix(0.8, 1.0, VIVID)), colour);
  outColour = colour * STRENGTH * clarity(0.5 * uvHeightHaze.w);
}
