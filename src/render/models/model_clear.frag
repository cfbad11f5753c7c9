#version 450
#include "render/lamps/lamp_surfaces.glsl"
#include "render/models/material.glsl"
#include "render/sun/reflectance.glsl"

layout(location = 0) out vec4 outLight;

void main() {
  Material material = materialHere();
  Place place = placeAt(fromEyeGlow.xyz);
  Surface surface =
      Surface(material.albedo, material.normal, material.roughness, material.metallic, 1.0);
  Daylight daylight = daylightOn(place, surface.normal);
  vec3 ambient = ambientOn(daylight, place, surface.normal);
  Lamplit byLamps = lamplit(surface, place, true);
  vec3 own = mattLight(surface, daylight, ambient) + byLamps.matt + material.emission;
  // Glass mirrors however clear it is, but what is cut right away does not.
  vec3 mirrored = mirroredDaylight(surface, place, daylight, ambient) + byLamps.mirrored;
  Veil veil = veilTo(place);
  outLight = vec4(seenThrough(veil, own), 1.0) * material.opacity +
             vec4(mirrored * veil.through * min(8.0 * material.opacity, 1.0), 0.0);
}
