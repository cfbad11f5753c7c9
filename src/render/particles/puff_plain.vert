#version 450
#include "render/particles/puff.glsl"

void main() {
  Corner corner = placeCorner();
  lit = corner.albedo * (0.7 + 0.35 * dot(corner.normal, frame.light));
  hazeOpacity = vec4(0.0, 0.0, 0.0, corner.puff.opacity);
  flameRadius = vec4(corner.flame * 0.4, corner.puff.radius);
}
