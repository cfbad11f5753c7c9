#version 450
#include "render/night/heavens.glsl"

layout(constant_id = 0) const bool kOfMoon = false;

// From the disc's centre, at right angles to it, in radians.
layout(location = 0) out vec3 offset;

void main() {
  vec3 centre = kOfMoon ? sun.toMoon : sun.toSun;
  float moonReach = heavens.moonRadius * (heavens.glare > 0.0 ? kGlareRadii : 1.0);
  float reach = (kOfMoon ? moonReach : heavens.sunRadius) + 2.0 * pixelAngle();
  // Neither comes near the pole, but from far out in space.
  vec3 across = normalize(cross(centre, abs(centre.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0)));
  offset = mat2x3(across, cross(across, centre)) * cornerOfSquare(gl_VertexIndex) * reach;
  gl_Position = clipAtInfinity(centre + offset);
}
