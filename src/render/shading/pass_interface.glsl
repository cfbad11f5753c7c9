// All that a user's pass can name. Positions are pixels of the whole picture, from its top left.
#include "render/colour.glsl"

const float kSky = 1e20;  // The distance where nothing is drawn.

struct Pixel {
  vec3 colour;     // In sRGB.
  float distance;  // From the eye, in metres.
  vec2 position;   // Of its centre.
  vec2 size;       // Of the whole picture.
  float scale;     // Of text and lines.
  float time;
};

vec3 colourAt(vec2 position);
float distanceAt(vec2 position);

// The user's `shade`, as compiler/user_source.cpp renames it.
vec3 usr0shade(Pixel here);
