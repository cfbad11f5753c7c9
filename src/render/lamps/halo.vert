#version 450
#include "render/lamps/halo.glsl"
#include "render/lamps/lamp.glsl"
#include "render/square.glsl"
#include "render/sun/light.glsl"

struct Halo {
  vec4 bounds;
  uvec4 lampSamplesInWater;
};
layout(set = 0, binding = 1, std430) readonly buffer Halos {
  Halo all[];
} halos;

layout(location = 0) flat out vec4 lampPlace;
layout(location = 1) flat out vec4 lampCone;
layout(location = 2) flat out vec4 lightAndExtinction;  // The mean, on the way to the eye.
layout(location = 3) flat out vec4 upAndHeight;
layout(location = 4) flat out ivec3 shadowSamplesInWater;
layout(location = 5) flat out float apexBehind;

void main() {
  Halo own = halos.all[gl_InstanceIndex];
  Lamp lamp = lamps.all[own.lampSamplesInWater.x];
  vec2 pixel = mix(own.bounds.xy, own.bounds.zw, 0.5 + 0.5 * cornerOfSquare(gl_VertexIndex));
  vec2 covered = ceil(frame.pixels / float(halo.reduction)) * float(halo.reduction);
  gl_Position = vec4(2.0 * pixel / covered - 1.0, 0.0, 1.0);

  // Over a shorter way the veil would be too thin to measure.
  vec3 way = lamp.place.xyz + 1e-3 * frame.eyeUp;
  way *= max(5.0 / length(way), 1.0);
  float extinction = -log(clamp(veilTo(placeAt(way)).through.g, 1e-20, 1.0)) / length(way);

  // A beam's tip would be thinner than a texel, and jagged, so its cone starts behind the lamp.
  float scale = max(length(lamp.cone.xyz), 1e-9), cosine = clamp(-lamp.cone.w / scale, 0.0, 0.9999);
  float setback = min(1.3 * texelRadians() * length(lamp.place.xyz) * cosine * inversesqrt(1.0 - cosine * cosine),
                      0.1 * inversesqrt(lamp.place.w));
  apexBehind = setback;
  lampPlace = lamp.place - vec4(lamp.cone.xyz * (setback / scale), 0.0);
  Place place = placeAt(lampPlace.xyz);
  lampCone = lamp.cone;
  lightAndExtinction = vec4(lamp.light, extinction);
  upAndHeight = vec4(place.up, place.height);
  shadowSamplesInWater = ivec3(lamp.shadow, own.lampSamplesInWater.yz);
}
