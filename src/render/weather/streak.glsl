// A soft spot drawn out along a line, as one triangle. It is never thinner than a pixel, but
// fainter instead, so it carries the same light at any size. Streaks that meet add up seamlessly.
#ifndef TELLURION_RENDER_WEATHER_STREAK_GLSL
#define TELLURION_RENDER_WEATHER_STREAK_GLSL
#include "render/sun/place.glsl"

struct Streak {
  vec4 position;  // Of this vertex.
  vec3 shape;     // Along and across it, then its length, in drawn radii.
  float thinned;  // The true radius over the drawn one.
};

const vec4 kNotDrawn = vec4(2.0, 2.0, 0.5, 1.0);

// The ends are relative to the eye.
Streak streakBetween(vec3 from, vec3 to, float radius) {
  vec4 start = frame.clipFromView * (frame.viewFromEcef * vec4(from, 1.0));
  vec4 end = frame.clipFromView * (frame.viewFromEcef * vec4(to, 1.0));
  if (min(start.w, end.w) < 0.05) return Streak(kNotDrawn, vec3(0.0), 0.0);

  vec2 scale = 0.5 * frame.pixels, first = start.xy / start.w * scale;
  vec2 along = end.xy / end.w * scale - first + vec2(0.0, 1e-3);
  float pixels = radius / start.w * scale.x / frame.window.z, drawn = sqrt(pixels * pixels + 0.42);
  float span = max(length(along) / drawn, 0.05);
  int corner = gl_VertexIndex % 3;
  vec2 at = corner == 2 ? vec2(2.0 * span + 6.0, 0.0) : vec2(-2.0, corner == 0 ? -4.0 : 4.0);
  along = normalize(along) * drawn;
  vec2 pixel = first + along * at.x + vec2(-along.y, along.x) * at.y;
  return Streak(vec4(pixel / scale, start.z / start.w, 1.0), vec3(at, span), pixels / drawn);
}

#endif
