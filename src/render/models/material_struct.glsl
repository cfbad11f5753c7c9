#ifndef TELLURION_RENDER_MODELS_MATERIAL_STRUCT_GLSL
#define TELLURION_RENDER_MODELS_MATERIAL_STRUCT_GLSL

struct Material {
  vec3 albedo;
  float opacity;
  vec3 normal;  // In ECEF, but for a user's material, which has it in the node's frame.
  float roughness, metallic;
  vec3 emission;
};

#endif
