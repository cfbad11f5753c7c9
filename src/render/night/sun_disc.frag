#version 450
#include "render/night/heavens.glsl"
#include "render/sun/light.glsl"

layout(location = 0) in vec3 offset;
layout(location = 0) out vec4 outLight;

// The limb darkens as a power of the cosine, more in blue: Hestroffer and Magnan (1998).
const vec3 kLimbDarkening = vec3(0.44, 0.51, 0.62);

void main() {
  vec3 ray = normalize(sun.toSun + offset);
  float radius = heavens.sunRadius;
  float outward = min(length(offset) / radius, 0.98);
  vec3 limb = pow(vec3(sqrt(1.0 - outward * outward)), kLimbDarkening);

  // The true disc is 100,000 times white. It is held to what the bloom can bear, and lower when it
  // is low and red, so that its colour shows, but always well above the sky round it. The weather dims
  // what is left.
  Veil sky = clearSkyToward(ray);
  vec3 clear = sky.through + 1e-12;
  float radiance = sun.sunLight / (kPi * radius * radius);
  float limit = 3.0 + (400.0 + heavens.sunPeak * sqrt(clear.g)) * clear.g + min(15.0 * sky.light.r, 100.0);
  vec3 light = skyToward(ray).through * min(radiance, limit / max(clear.r, clear.b));

  outLight = vec4(light * limb * discCover(ray, sun.toSun, radius) * pastTheMoon(ray), 0.0);
}
