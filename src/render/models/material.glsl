// What a piece's material is like at a pixel.
#include "render/colour.glsl"
#include "render/models/material_struct.glsl"
#include "render/models/model_params.h"

layout(constant_id = 1) const bool kColourMap = false;
layout(constant_id = 2) const bool kOtherMaps = false;
layout(constant_id = 3) const bool kMasked = false;

layout(set = 1, binding = 0) uniform sampler2D colourMap;
layout(set = 1, binding = 1) uniform sampler2D emissionMap;
layout(set = 1, binding = 2) uniform sampler2D metalRoughMap;
layout(set = 1, binding = 3) uniform sampler2D occlusionMap;
layout(set = 1, binding = 4) uniform sampler2D normalMap;

layout(location = 0) in vec4 fromEyeGlow;
layout(location = 1) in vec3 outward;
layout(location = 2) in vec2 onMaps;
layout(location = 3) in vec4 paint;

#ifdef USER_SHADING
#include "render/shading/user_material.glsl"
#endif

// The map's axes come from the derivatives, so that vertices need no tangents (Schüler, "Normal
// Mapping without Precomputed Tangents", 2006).
vec3 bent(vec3 normal, vec2 tilt) {
  vec3 across = dFdx(fromEyeGlow.xyz), down = dFdy(fromEyeGlow.xyz);
  vec3 perAcross = cross(down, normal), perDown = cross(normal, across);
  vec2 uvAcross = dFdx(onMaps), uvDown = dFdy(onMaps);
  vec3 alongU = perAcross * uvAcross.x + perDown * uvDown.x;
  vec3 alongV = perAcross * uvAcross.y + perDown * uvDown.y;
  float way = sign(dot(across, perAcross));
  vec3 aside = alongU * tilt.x * inversesqrt(max(dot(alongU, alongU), 1e-30)) -
               alongV * tilt.y * inversesqrt(max(dot(alongV, alongV), 1e-30));
  return normalize(aside * way * piece.normalScale + normal * sqrt(max(1.0 - dot(tilt, tilt), 0.01)));
}

// It discards what a mask cuts away.
Material materialHere() {
  vec4 colour = paint;
  if (kColourMap) {
    vec4 texel = texture(colourMap, onMaps);
    colour *= vec4(lightFromColour(texel.rgb), texel.a);
  }
  Material material = Material(colour.rgb, colour.a, normalize(outward), piece.roughness,
                               piece.metallic, piece.emission);
  if (kOtherMaps) {
    vec4 finish = texture(metalRoughMap, onMaps);
    material.roughness *= finish.g;
    material.metallic *= finish.b;
    material.emission *= lightFromColour(texture(emissionMap, onMaps).rgb);
    // It should dim only the sky's light, but the lighting has nowhere to be told of it.
    material.albedo *= sqrt(texture(occlusionMap, onMaps).r);
    material.normal = bent(material.normal, (texture(normalMap, onMaps).xy * 255.0 - 128.0) / 127.0);
  }
  if (!gl_FrontFacing) material.normal = -material.normal;
#ifdef USER_SHADING
  material = shadedByUser(material);
#endif
  material.emission = (material.emission + material.albedo * piece.unlit) * fromEyeGlow.w;
  material.albedo *= 1.0 - piece.unlit;
  if (kMasked && material.opacity < piece.cutoff) discard;
  return material;
}
