#version 450
#include "render/air.glsl"
#include "render/models/material.glsl"

layout(constant_id = 4) const bool kBlended = false;
layout(constant_id = 5) const bool kHdrTarget = false;
layout(constant_id = 6) const bool kHazy = false;

layout(location = 0) out vec4 outColour;

// Under the simple lights. Some comes from the eye, so that no side of a model is left without form.
void main() {
  Material material = materialHere();
  vec3 fromEye = fromEyeGlow.xyz;
  vec3 up = normalize(frame.eyeOnSphere + fromEye);
  vec3 toEye = frame.air > 0.0 ? normalize(-fromEye) : up;
  vec3 normal = material.normal;
  vec3 shade = mix(vec3(0.14, 0.13, 0.11), vec3(0.30, 0.33, 0.38), 0.5 + 0.5 * dot(normal, up)) +
               0.7 * max(dot(normal, frame.light), 0.0) + 0.25 * max(dot(normal, toEye), 0.0);
  float smoothness = 1.0 - material.roughness;
  float glint = smoothness * smoothness * pow(max(dot(normal, normalize(toEye + frame.light)), 0.0),
                                              exp2(2.0 + 7.0 * smoothness));
  vec3 light = material.albedo * shade + material.emission +
               glint * mix(vec3(0.4), material.albedo, material.metallic);
  if (kHazy) {
    float height = length(frame.eyeOnSphere + fromEye * vec3(1.0, 1.0, frame.roundness)) - frame.radius;
    light = inHaze(light, hazeTo(fromEye, up, height));
  }
  outColour = litPixel(light, kHdrTarget) * (kBlended ? material.opacity : 1.0);
}
