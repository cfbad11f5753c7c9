// Lines of constant width, and paint with premultiplied alpha.
#include "render/colour.glsl"

layout(constant_id = 0) const bool kHdrTarget = false;

// How much a value changes from one pixel to the next, where it changes fastest.
float perPixel(float value) {
  return length(vec2(dFdx(value), dFdy(value)));
}

float fromWhole(float value) {
  return abs(value - round(value));
}

// The share of a pixel that a line covers.
float lineCover(float pixelsAway, float width) {
  return clamp(0.5 * width + 0.5 - pixelsAway, 0.0, 1.0);
}

vec4 paint(vec3 colour, float opacity) {
  return vec4(kHdrTarget ? lightFromColour(colour) : colour, 1.0) * opacity;
}

vec4 over(vec4 upper, vec4 lower) {
  return upper + lower * (1.0 - upper.a);
}

// Paint is lost in haze as the ground's own colour is.
float clarity(float haze) {
  return 1.0 - clamp(haze, 0.0, 1.0);
}
