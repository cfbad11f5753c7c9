// How much of a layer round the globe a ray passes through. The layer is even up to its top, and
// thins exponentially above. Results are metres at its full density.
#ifndef TELLURION_RENDER_WEATHER_LAYER_GLSL
#define TELLURION_RENDER_WEATHER_LAYER_GLSL
#include "render/chapman.glsl"
#include "render/frame_params.h"

// A point of a ray: its height, and how far it lies past the ray's lowest point.
struct Station {
  float height, past;
};

// The square of a sphere's radius less that of another, by their heights.
float squaresApart(float height, float other) {
  return (height - other) * (2.0 * frame.radius + height + other);
}

// From a point outwards to space.
float layerBeyond(Station from, float top, float falloff) {
  float past = abs(from.past), gap = max(squaresApart(top, from.height), 0.0);
  float leaves = sqrt(past * past + gap);
  float tail = columnsBeyond(max(from.height - top, 0.0), leaves / frame.radius, falloff, frame.radius);
  return gap / max(leaves + past, 1e-3) + falloff * tail;
}

float layerBetween(Station from, Station to, float top, float falloff) {
  float radius = frame.radius + from.height, squared = from.past * from.past;
  float lowest = from.height - squared / (radius + sqrt(max(radius * radius - squared, 0.0)));
  float start = layerBeyond(from, top, falloff), end = layerBeyond(to, top, falloff);
  float dipping = 2.0 * layerBeyond(Station(lowest, 0.0), top, falloff) - start - end;
  return max(from.past >= 0.0 ? start - end : to.past <= 0.0 ? end - start : dipping, 0.0);
}

// How far a ray goes before it is under a height, or else to its lowest point.
float metresDownTo(Station from, float height) {
  float gap = max(squaresApart(from.height, height), 0.0), ahead = max(-from.past, 0.0);
  return min(gap / max(ahead + sqrt(max(ahead * ahead - gap, 0.0)), 1e-3), ahead);
}

#endif
