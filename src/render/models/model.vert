#version 450
#include "render/frame_params.h"
#include "render/models/model_params.h"

layout(constant_id = 0) const bool kSkinned = false;

// ModelInstance.
struct Instance {
  mat3x4 eyeFromNode;  // By rows.
  uint tint;
  float glow;
  uint pose;
};
layout(set = 0, binding = 1, std430) readonly buffer Instances {
  Instance all[];
} instances;
layout(set = 0, binding = 2, std430) readonly buffer Poses {
  mat4 all[];
} poses;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colour;
layout(location = 4) in uvec4 joints;
layout(location = 5) in vec4 weights;

layout(location = 0) out vec4 fromEyeGlow;
layout(location = 1) out vec3 outward;
layout(location = 2) out vec2 onMaps;
layout(location = 3) out vec4 paint;
#ifdef USER_SHADING
layout(location = 4) out vec3 inNode;
layout(location = 5) flat out mat3 ecefFromNode;
#endif

invariant gl_Position;

// The cofactors, which keep a normal square to a stretched surface.
vec3 turned(mat3 matrix, vec3 direction) {
  vec3 first = cross(matrix[1], matrix[2]);
  return normalize(mat3(first, cross(matrix[2], matrix[0]), cross(matrix[0], matrix[1])) *
                   direction) * sign(dot(first, matrix[0]));
}

void main() {
  Instance instance = instances.all[gl_InstanceIndex];
  uint first = instance.pose + uint(piece.matrix);
  mat4 nodeFromMesh = poses.all[first + (kSkinned ? joints.x : 0u)];
  if (kSkinned) {
    nodeFromMesh = nodeFromMesh * weights.x + poses.all[first + joints.y] * weights.y +
                   poses.all[first + joints.z] * weights.z + poses.all[first + joints.w] * weights.w;
  }
  vec3 fromEye = vec4((nodeFromMesh * vec4(position, 1.0)).xyz, 1.0) * instance.eyeFromNode;
  gl_Position = frame.clipFromView * vec4(mat3(frame.viewFromEcef) * fromEye, 1.0);

  vec4 tint = unpackUnorm4x8(instance.tint);
  fromEyeGlow = vec4(fromEye, instance.glow);
  outward = turned(transpose(mat3(instance.eyeFromNode)) * mat3(nodeFromMesh), normal);
  onMaps = uv;
  paint = piece.colour * colour * vec4(tint.rgb * tint.rgb, tint.a);
#ifdef USER_SHADING
  inNode = (nodeFromMesh * vec4(position, 1.0)).xyz;
  mat3 axes = transpose(mat3(instance.eyeFromNode));
  ecefFromNode = mat3(normalize(axes[0]), normalize(axes[1]), normalize(axes[2]));
#endif
}
