#ifndef TELLURION_RENDER_SQUARE_GLSL
#define TELLURION_RENDER_SQUARE_GLSL

// From -1 to 1, for the six vertices of two triangles.
vec2 cornerOfSquare(int vertex) {
  return vec2((0x32 >> vertex) & 1, (0x2c >> vertex) & 1) * 2.0 - 1.0;
}

#endif
