#version 450
#include "render/overlay/overlay_params.h"

layout(location = 0) out vec2 uv;

void main() {
  // Two triangles; the bits are each corner's x and y.
  uv = vec2((0x32 >> gl_VertexIndex) & 1, (0x2c >> gl_VertexIndex) & 1);
  gl_Position = vec4((overlay.topLeft + uv * overlay.size) * 2.0 - 1.0, 0.0, 1.0);
}
