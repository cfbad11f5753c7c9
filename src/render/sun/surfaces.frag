#version 450
#include "render/lamps/lamp_surfaces.glsl"
#include "render/night/city_lights.glsl"
#include "render/occlusion/occlusion.glsl"
#include "render/shadow_volumes/volume_mask.glsl"
#include "render/space/regolith.glsl"
#include "render/sun/light.glsl"
#include "render/sun/reflectance.glsl"
#include "render/water/far_water.glsl"
#include "render/weather/weathered.glsl"

layout(set = 0, binding = 1) uniform sampler2D colours;
layout(set = 0, binding = 2) uniform sampler2D facings;
layout(set = 0, binding = 3) uniform sampler2D depths;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float depth = texelFetch(depths, pixel, 0).r;
  Place place = drawnPlaceAt(fromEyeAt(clip, depth));
  vec4 colour = texelFetch(colours, pixel, 0), facing = texelFetch(facings, pixel, 0);
  Surface surface = surfaceOf(colour, facing, place);
  surface = weathered(surface, place);

  readShadowVolumes(pixel);
  Daylight daylight = daylightOn(place, surface.normal);
  daylight.direct *= keyPastVolumes();

  vec3 ambient = ambientOn(daylight, place, surface.normal) * opennessAt(pixel, depth);

  vec3 light = mattLight(surface, daylight, ambient);
  if (kAirless && surface.gloss == 0.0) {
    // In part only, as the terrain's own relief and shadows do the rest.
    float lit = max(dot(surface.normal, sun.key), 0.0);
    float bare = reflectedBy(surface.normal, sun.key, normalize(-place.fromEye), 0.6);
    light += surface.albedo / kPi * daylight.direct * (bare - lit);
  }
  if (kObjects) light += mirroredDaylight(surface, place, daylight, ambient);
  if (kFarWater) light = withFarWater(light, colour, facing, place, daylight);
  if (facing.a == 0.0) light += cityLightsAt(place, surface);
  light += wetSheen(surface, place, daylight);
  if (kShowers) surface.gloss = max(surface.gloss, wetnessOf(surface, place));
  Lamplit byLamps = lamplit(surface, place, kObjects || kShowers);
  light += byLamps.matt + byLamps.mirrored;

  outLight = vec4(seenThrough(veilTo(place), light), 1.0);
}
