// The Sun, or another system's star.
#include "render/space/backdrop.glsl"
#include "render/space/body_params.h"

// The limb darkens as a power of the cosine, more in blue: Hestroffer and Magnan (1998).
const vec3 kLimbDarkening = vec3(0.44, 0.51, 0.62);

// Baumbach's fit (1937), as a share of its value at the limb, with streamers that are made up.
float coronaAt(vec3 offset, float radii) {
  vec3 way = mat3(body.bodyFromView) * offset / max(length(offset), 1e-20);
  float streamers = 1.25 - 0.8 * way.z * way.z + 0.3 * sin(9.0 * way.z + 5.0 * way.x) * sin(7.0 * way.y + 2.0) +
                    0.12 * sin(41.0 * way.z + 23.0 * way.y - 17.0 * way.x);
  float light = 0.0132 * pow(radii, -2.5) + 0.352 * pow(radii, -7.0) + 0.635 * pow(radii, -17.0);
  return light * mix(1.0, streamers, smoothstep(1.0, 1.6, radii));
}

void main() {
  vec3 ray = pixelRay();
  vec3 offset = cross(ray, cross(ray, body.centre));
  float radii = dot(ray, body.centre) > 0.0 ? length(offset) * body.radii : body.radii;
  float cover = clamp((1.0 - radii) / (pixelAngle() * ray.z * body.radii) + 0.5, 0.0, 1.0);
  float outward = min(radii, 0.98);
  vec3 limb = pow(vec3(sqrt(1.0 - outward * outward)), kLimbDarkening);

#ifdef PLAIN
  float radiance = body.peak;
#else
  // The true disc is 100,000 times white. It is held to what the bloom can bear, and lower when it
  // is low and red, so that its colour shows, but always well above the sky round it. The weather dims
  // what is left.
  Veil sky = clearSkyToward(ray * mat3(frame.viewFromEcef));
  vec3 clear = mix(vec3(1.0), sky.through, body.veiled) + 1e-12;
  float limit = min(body.peak, 3.0) + body.peak * mix(0.025, 1.0, sqrt(clear.g)) * clear.g + min(15.0 * sky.light.r, 100.0);
  float radiance = min(body.gain, limit / max(clear.r, clear.b));
#endif

  radii = max(radii, 1.0);
  float fading = 1.0 - smoothstep(0.2, 1.0, (radii - 1.0) / (body.glareRadii - 1.0));
  vec3 around = body.glare * vec3(1.0, 0.82, 0.58) * (pow(radii, -3.5) + 0.12 / (radii * radii)) +
               body.corona * coronaAt(offset, radii);
  gl_FragDepth = min(body.depth / body.radii, 1.0);
  showInSpace(ray, body.tint * (radiance * limb * cover + around * fading * (1.0 - cover)) * body.opacity,
              cover * body.opacity, body.veiled, 0.0);
}
