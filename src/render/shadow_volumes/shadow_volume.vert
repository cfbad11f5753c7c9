#version 450
#include "render/frame_params.h"
#include "render/shadow_volumes/shadow_volume_params.h"

layout(location = 0) in vec4 corner;  // As ShadowVolume has it.

void main() {
  vec3 fromEye = corner.xyz + volume.origin;
  vec3 away = corner.xyz * volume.light.w - volume.light.xyz;
  // A far corner is homogeneous, which keeps it precise however far it goes.
  vec4 point = corner.w > 0.0 ? vec4(away + fromEye * volume.farWeight, volume.farWeight)
                              : vec4(fromEye, 1.0);
  gl_Position = frame.clipFromView * vec4(mat3(frame.viewFromEcef) * point.xyz, point.w);
  gl_Position.z -= volume.farDepth * gl_Position.w;
}
