#version 450
#include "render/lamps/lamps.glsl"
#include "render/particles/puff.glsl"
#include "render/sun/light.glsl"

void main() {
  Corner corner = placeCorner();
  Place place = placeAt(corner.puff.fromEye);
  Daylight daylight = daylightOn(place, vec3(0.0));
  float behind = max(dot(normalize(place.fromEye), sun.key), 0.0);
  float facing = 0.5 + 0.5 * dot(corner.normal, sun.key);
  vec3 lamps = lamplightAt(mix(place.fromEye, corner.fromEye, 0.6), 0.25);
  vec3 falling = daylight.direct * (0.1 + 0.8 * facing * facing + 0.5 * pow(behind, 8.0)) +
                 ambientOn(daylight, place, corner.normal) + 0.35 * lamps;
  Veil veil = veilTo(place);
  lit = corner.albedo / kPi * falling * veil.through;
  hazeOpacity = vec4(veil.light, corner.puff.opacity);
  flameRadius = vec4(corner.flame * veil.through, corner.puff.radius);
}
