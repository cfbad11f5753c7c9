#version 450
#include "render/space/body_params.h"
#include "render/square.glsl"

void main() {
  gl_Position = vec4(mix(body.box.xy, body.box.zw, 0.5 + 0.5 * cornerOfSquare(gl_VertexIndex)), 0.0, 1.0);
}
