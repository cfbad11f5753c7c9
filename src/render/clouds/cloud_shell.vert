#version 450
#include "render/clouds/cloud_field.glsl"

layout(location = 0) out vec2 clip;

// One triangle over the picture, on a plane that is nowhere behind the shell. The depth test then
// spares the pixels that cannot show it, which a branch would not on a software driver.
void main() {
  clip = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
  vec3 ray = tableRay(onSphere(rayThrough(clip)));
  float above = shellHeight() - sun.eyeHeight;
  float gap = max(abs(above), 1.0);
  // Overhead it curves down to the horizon, which itself lies below the level.
  float dip = sqrt(2.0 * max(sun.eyeHeight, 0.0) / air.radius) + sqrt(gap / air.radius);
  float closing = mix(-ray.z, ray.z + dip * length(ray), step(0.0, above));
  gl_Position = vec4(clip, sun.nearPlane * closing / gap, 1.0);
}
