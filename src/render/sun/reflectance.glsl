// What surfaces give back. Objects have highlights too, by glTF's model: GGX, with Smith's shadowing and Schlick's Fresnel term.
#ifndef TELLURION_RENDER_SUN_REFLECTANCE_GLSL
#define TELLURION_RENDER_SUN_REFLECTANCE_GLSL
#include "render/sun/light.glsl"
#include "render/sun/surface.glsl"

vec3 mattLight(Surface surface, Daylight daylight, vec3 ambient) {
  return surface.albedo * (1.0 - surface.metallic) / kPi *
         (daylight.direct * max(dot(surface.normal, sun.key), 0.0) + ambient);
}

vec3 facingReflectance(Surface surface) {
  return mix(vec3(0.04), surface.albedo, surface.metallic);
}

// The radiance mirrored to the eye from a source that would cast an irradiance of 1 head on.
vec3 highlight(Surface surface, vec3 toEye, vec3 toLight) {
  // Normals have eight bits, and a sharper highlight would show their steps.
  float alpha = max(surface.roughness * surface.roughness, 0.03);
  vec3 between = normalize(toEye + toLight + 1e-6);
  float lit = max(dot(surface.normal, toLight), 0.0);
  float seen = max(dot(surface.normal, toEye), 0.02);
  float facing = dot(surface.normal, between);
  float spread = alpha / (facing * facing * (alpha * alpha - 1.0) + 1.0);
  // Hammon's form of the visibility term (2017).
  float visible = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
  float grazing = 1.0 - max(dot(toEye, between), 0.0);
  float squared = grazing * grazing;
  return mix(facingReflectance(surface), vec3(1.0), squared * squared * grazing) *
         (surface.gloss * spread * spread / kPi * visible * lit);
}

// The key light's highlight, and the sky and ground mirrored. `ambient` is the irradiance from those.
vec3 mirroredDaylight(Surface surface, Place place, Daylight daylight, vec3 ambient) {
  vec3 toEye = normalize(-place.fromEye);
  vec3 bounce = reflect(-toEye, surface.normal);
  vec3 open = ambientOn(daylight, place, surface.normal);
  vec3 ground = ambientOn(daylight, place, -place.up) / kPi;
  vec3 sharp = mix(ground, skyToward(bounce).light, smoothstep(-0.15, 0.02, dot(bounce, place.up)));
  // What hides some of the sky from the surface hides as much of its image.
  vec3 around = mix(sharp * min(ambient.g / max(open.g, 1e-9), 1.0), ambient / kPi,
                    smoothstep(0.15, 0.7, surface.roughness));

  // Karis's fit to the lobe's integral, "Physically Based Shading on Mobile", 2014.
  vec4 fit = surface.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  float rim = min(fit.x * fit.x, exp2(-9.28 * max(dot(surface.normal, toEye), 0.0))) * fit.x + fit.y;
  vec3 share = facingReflectance(surface) * (fit.z - 1.04 * rim) + fit.w + 1.04 * rim;
  return around * max(share, 0.0) * surface.gloss +
         daylight.direct * highlight(surface, toEye, sun.key);
}

#endif
