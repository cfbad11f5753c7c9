// Hands a material to the user's function. models/material.glsl includes it after its inputs.
#define USER_SET 2
#include "render/frame_params.h"
#include "render/shading/material_interface.glsl"
#include "render/shading/user_numbers.glsl"

layout(location = 4) in vec3 inNode;
layout(location = 5) flat in mat3 ecefFromNode;  // Without its scale.

// One that is not finite would spread over the picture with the bloom.
vec3 within(vec3 value, float most) {
  return clamp(mix(value, vec3(0.0), isnan(value)), 0.0, most);
}

Material shadedByUser(Material material) {
  vec3 unshaded = material.normal;
  vec3 normal = normalize(outward) * (gl_FrontFacing ? 1.0 : -1.0);
  // A map is seen from straight above.
  vec3 toEye = mix(frame.eyeUp, normalize(-fromEyeGlow.xyz), frame.air);
  material.normal *= ecefFromNode;
  usr0shade(material, Point(inNode, normal * ecefFromNode, toEye * ecefFromNode,
                            length(fromEyeGlow.xyz), onMaps, userNumbers.time));

  vec3 shaded = ecefFromNode * material.normal;
  float size = length(shaded);
  vec3 finish = within(vec3(material.opacity, material.roughness, material.metallic), 1.0);
  return Material(within(material.albedo, 1.0), finish.x,
                  mix(unshaded, shaded / size, bvec3(size > 1e-6 && size < 1e18)), finish.y,
                  finish.z, within(material.emission, 1000.0));
}
