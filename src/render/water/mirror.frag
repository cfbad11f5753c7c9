#version 450
// Lights what the mirrored eye sees. `frame` is the true eye's, so all light agrees with its own.
#include "render/lamps/lamps.glsl"
#include "render/sun/light.glsl"
#include "render/sun/surface.glsl"
#include "render/water/mirror_params.h"
#include "render/weather/weathered.glsl"

layout(set = 0, binding = 1) uniform sampler2D colours;
layout(set = 0, binding = 2) uniform sampler2D facings;
layout(set = 0, binding = 3) uniform sampler2D depths;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 ray = mat3(mirror.rayFromClip) * vec3(clip, 1.0);
  Place place = placeAt(mirror.eye + ray * sun.nearPlane / texelFetch(depths, pixel, 0).r);
  Surface surface = surfaceOf(texelFetch(colours, pixel, 0), texelFetch(facings, pixel, 0), place);
  surface = weathered(surface, place);
  Daylight daylight = daylightOn(place, surface.normal);
  vec3 falling = daylight.direct * max(dot(surface.normal, sun.key), 0.0) +
                 ambientOn(daylight, place, surface.normal) + lamplightOn(place.fromEye, surface.normal);
  // What lies under the mirror is not in it, but for far land that the globe's curve takes there.
  float drop = dot(place.fromEye, place.fromEye) / (2.0 * frame.radius);
  float above = dot(place.fromEye - 0.5 * mirror.eye, frame.eyeUp) + drop;
  outLight = vec4(seenThrough(veilTo(place), surface.albedo / kPi * falling), 1.0) * step(-0.3, above);
}
