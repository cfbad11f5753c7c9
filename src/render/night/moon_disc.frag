#version 450
#include "render/night/heavens.glsl"
#include "render/night/sphere_map.glsl"
#include "render/sun/light.glsl"

layout(set = 0, binding = 2) uniform sampler2D face;

layout(location = 0) in vec3 offset;
layout(location = 0) out vec4 outLight;

const vec3 kMoonTint = vec3(1.04, 1.0, 0.92);
const vec3 kEarthTint = vec3(0.8, 0.97, 1.3);
const float kHighlands = 0.6;  // In the map.
const int kSamples = 4;        // Each way, since a crescent may be thinner than a pixel.

// `point` is on the disc, in radii.
vec3 normalAt(vec3 point) {
  return point - sun.toMoon * sqrt(max(1.0 - dot(point, point), 0.0));
}

// McEwen's lunar-Lambert law (1991). By Lommel and Seeliger's term the full Moon is a flat disc, and
// Lambert's share grows with the phase angle.
float reflected(vec3 normal) {
  float lit = max(dot(normal, heavens.moonToSun), 0.0);
  float seen = max(-dot(normal, sun.toMoon), 0.02);
  float flatness = mix(0.45, 1.0, smoothstep(0.0, 1.0, -dot(sun.toMoon, heavens.moonToSun)));
  return mix(lit, 2.0 * lit / (lit + seen), flatness);
}

void main() {
  vec3 centre = offset / heavens.moonRadius;
  mat2x3 pixel = mat2x3(dFdx(centre), dFdy(centre));
  float covered = 0.0;
  float sunlit = 0.0;
  for (int i = 0; i < kSamples * kSamples; ++i) {
    vec3 point = centre + pixel * ((vec2(i % kSamples, i / kSamples) + 0.5) / kSamples - 0.5);
    float share = step(dot(point, point), 1.0) / (kSamples * kSamples);
    covered += share;
    sunlit += share * reflected(normalAt(point));
  }

  vec3 normal = normalize(normalAt(centre));
  float blur = length(pixel[0]) / sqrt(max(-dot(normal, sun.toMoon), 0.1));
  float albedo = pow(sphereMapAt(face, normal * mat3(heavens.ecefFromMoon), blur) / kHighlands, 1.4);

  // At night the Moon is drawn far dimmer than it is, so the air must take less of it too, or it
  // would go out before it set. The air's colour and the weather act in full.
  vec3 ray = normalize(sun.toMoon + offset);
  float spared = 0.85 * smoothstep(0.3, 1.2, heavens.moonshine);
  vec3 through = skyToward(ray).through / pow(clearSkyToward(ray).through.r + 1e-6, spared);
  vec3 light = kMoonTint * heavens.moonshine * sunlit + kEarthTint * heavens.earthshine * covered;
  float radii = max(length(centre), 1.0);
  float glare = heavens.glare * max(1.0 / (radii * radii) - 1.0 / (kGlareRadii * kGlareRadii), 0.0);
  outLight = vec4((light * albedo + glare) * through, 0.0);
}
