// The light that the air sends along a ray.
#include "render/atmosphere/march.glsl"

// Diffuse light is not the same from all round. Its shape is held as spherical harmonics up to the
// second order, of which five are not 0, since it is alike on each side of the Sun. Each is the mean
// over the light of one of the polynomials below, with x towards the Sun and z up.
layout(set = 0, binding = 0) uniform sampler2D depthTable;
layout(set = 0, binding = 1) uniform sampler2D meanTable;  // Its alpha is the fifth, in green.
layout(set = 0, binding = 2) uniform sampler2D redShape;
layout(set = 0, binding = 3) uniform sampler2D greenShape;
layout(set = 0, binding = 4) uniform sampler2D blueShape;

vec4 fourHarmonics(vec3 ray) {
  return vec4(ray.x, ray.z, 1.5 * ray.z * ray.z - 0.5, ray.x * ray.x - ray.y * ray.y);
}

float fifthHarmonic(vec3 ray) {
  return ray.x * ray.z;
}

// What two orders of harmonics miss of light that the aerosol has turned twice.
float aureolePhase(float cosine) {
  float g = air.mieAsymmetry * air.mieAsymmetry + 0.04;
  float spread = 1.0 + g * g - 2.0 * g * cosine;
  return ((1.0 - g * g) / (spread * sqrt(spread)) - 1.0 - 3.0 * g * cosine -
          g * g * (7.5 * cosine * cosine - 2.5)) / (4.0 * kPi);
}

// From a metre of air, of a source in the direction `towards`.
vec3 scattered(Step at, vec3 ray, vec3 towards) {
  float rise = dot(at.up, towards);
  float cosine = dot(ray, towards);
  // Six tenths of it, since straightOn has counted the rest.
  vec3 aerosol = 600.0 * air.mie * depthToSpace(depthTable, at.height, rise).a;
  vec3 direct = directLight(depthTable, at.height, rise) *
                (at.medium.rayleigh * rayleighPhase(cosine) +
                 at.medium.mie * (miePhase(cosine, air.mieAsymmetry) + aerosol * aureolePhase(cosine)));

  float z = dot(ray, at.up);
  float x = (cosine - z * rise) * inversesqrt(max(1.0 - rise * rise, 1e-6));
  vec3 local = vec3(x, sqrt(max(1.0 - x * x - z * z, 0.0)), z);
  vec2 uv = inDiffuseTable(at.height, rise);
  mat3x4 shape = mat3x4(textureLod(redShape, uv, 0.0), textureLod(greenShape, uv, 0.0),
                        textureLod(blueShape, uv, 0.0));
  vec4 mean = diffuseLight(meanTable, at.height, rise);
  // The addition theorem. Each order is then weighed by the phase function's own.
  vec3 first = (fourHarmonics(local) * vec4(3.0, 3.0, 0.0, 0.0)) * shape;
  vec3 second = (fourHarmonics(local) * vec4(0.0, 0.0, 5.0, 3.75)) * shape +
                15.0 * fifthHarmonic(local) * mean.a;
  float g = meanMieCosine(), f = straightOn();
  vec3 diffuse = at.medium.rayleigh * (1.0 + 0.1 * second) +
                 at.medium.mie * max(1.0 - f + (g - f) * first + (g * g - f) * second, 0.0);
  return max(direct + mean.rgb * diffuse, 0.0);
}
