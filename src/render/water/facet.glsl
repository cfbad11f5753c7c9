// How rough water mirrors light.
#include "render/sun/place.glsl"

// A pixel of the surface.
struct Facet {
  Place place;
  vec3 toEye, normal;
  float facing;     // The cosine between those two.
  float roughness;  // Mean square slope.
};

// Schlick's form, with the mean over a rough surface's visible slopes.
float fresnel(float cosine, float deviation) {
  float grazing = pow(1.0 - min(cosine, 0.9999), 5.0 * exp(-2.69 * deviation));
  return 0.02 + 0.98 * grazing / (1.0 + 22.7 * deviation * sqrt(deviation));
}

// The radiance that a source of unit irradiance leaves by reflection: Beckmann's distribution.
float glitter(Facet facet, vec3 toLight) {
  // The source is half a degree wide.
  float roughness = facet.roughness + 4e-5;
  vec3 between = normalize(facet.toEye + toLight);
  float cosine = max(dot(between, facet.normal), 1e-3);
  float squared = cosine * cosine;
  float share = exp((squared - 1.0) / (squared * roughness)) / (kPi * roughness * squared * squared);
  float rise = max(dot(facet.normal, toLight) + 0.5 * sqrt(roughness), 0.0);
  float unshaded = rise / sqrt(rise * rise + 0.35 * roughness);
  return share * fresnel(dot(between, facet.toEye), 0.0) * unshaded /
         (4.0 * sqrt(facet.facing * facet.facing + 0.35 * roughness));
}

// An eye adapts to the Sun's road, which would otherwise be a sheet of white.
vec3 adaptedTo(vec3 glint) {
  return glint / (1.0 + sqrt(glint.g));
}
