// What fog, and the haze of rain and snow, do to the light.
#ifndef TELLURION_RENDER_WEATHER_FOG_GLSL
#define TELLURION_RENDER_WEATHER_FOG_GLSL
#include "render/shadows/shadows.glsl"
#include "render/weather/billows.glsl"
#include "render/weather/flash.glsl"
#include "render/weather/layer.glsl"

layout(constant_id = 44) const int kFogOctaves = 0;  // 0 without fog.
layout(constant_id = 45) const bool kShowers = false;

const float kShowerFalloff = 60.0;
const float kToSpace = 1e8;

// sun/light.glsl defines these.
Daylight daylightOverFog(Place place);
Veil veilWithoutFog(Place place);

// Per metre, of fog, rain and snow together. It takes the fog's top as even.
float fogExtinctionAt(Place place) {
  float extinction = 0.0;
  if (kFogOctaves > 0) {
    extinction += weather.fogExtinction * exp(min(weather.fogTop - place.height, 0.0) / weather.fogFalloff);
  }
  if (kShowers) {
    extinction += weather.showerExtinction * exp(min(weather.cloudBase - place.height, 0.0) / kShowerFalloff);
  }
  return extinction;
}

// The optical depth straight up.
float fogOver(float height, float top) {
  float under = top - height;
  return weather.fogExtinction * (max(under, 0.0) + weather.fogFalloff * exp(min(under, 0.0) / weather.fogFalloff));
}

// Droplets scatter forwards and absorb nothing, so diffuse light goes deep. The two-stream form.
float diffusedThrough(float depth) {
  return 1.0 / (1.0 + 0.07 * depth);
}

Daylight underFog(Daylight light, Place place) {
  if (kFogOctaves == 0) return light;
  float rise = max(dot(place.up, sun.key), 0.0), depth = fogOver(place.height, weather.fogTop);
  float direct = exp(-weather.fogExtinction * layerBeyond(Station(place.height, rise * frame.radius),
                                                          weather.fogTop, weather.fogFalloff));
  float clear = exp(-depth);
  vec3 diffuse = (light.sky + light.direct * rise * (1.0 - direct)) * diffusedThrough(depth);
  return Daylight(light.direct * direct, diffuse * mix(weather.fogColour, vec3(1.0), clear), light.sunward * clear);
}

// Henyey and Greenstein, 1941.
float dropletPhase(float cosine, float g) {
  float spread = 1.0 + g * g - 2.0 * g * cosine;
  return (1.0 - g * g) / (4.0 * kPi * spread * sqrt(spread));
}

// The radiance of thick fog, at an optical depth under a top that has this normal.
vec3 fogGlow(Daylight above, vec3 ray, vec3 up, vec3 normal, float depth) {
  float rise = max(dot(up, sun.key), 0.0), facing = dot(normal, sun.key);
  // Light wraps round a billow, so its far side is never black.
  float lit = 0.5 * (facing + sqrt(facing * facing + 0.03));
  vec3 diffuse = (above.sky + above.direct * lit) * diffusedThrough(depth) * (0.72 + 0.1 * dot(ray, up)) / kPi;
  // The glow round the Sun widens as the fog deepens.
  float slant = depth / (0.5 * (rise + lit) + 0.02), cosine = dot(ray, sun.key);
  float glow = 0.06 * dropletPhase(cosine, 0.85) * exp(-0.3 * slant) + 0.2 * dropletPhase(cosine, 0.55) * exp(-0.12 * slant);
  return diffuse + above.direct * glow;
}

// For all the air round the eye, which should not flicker as a cloud's shadow crosses the eye.
vec3 meanDirectAt(Place place) {
  return clearDaylightAt(place).direct * (1.0 - weather.cloudCover * (1.0 - smoothstep(0.0, 600.0, place.height - weather.cloudBase)));
}

// Puts a glowing medium in front of a veil.
Veil veiled(Veil behind, vec3 glow, float through) {
  return Veil(mix(glow, behind.light, through), behind.through * through);
}

// Adds the weather to the veil along a ray from the eye, which ends at a place or in space.
Veil throughWeather(Veil veil, vec3 fromEye, float endHeight) {
  float metres = max(length(fromEye), 1e-3), stretch = length(onSphere(fromEye)) / metres;
  vec3 ray = fromEye / metres;
  if (kLightning) {
    veil.light += flashInAir(ray, metres) * 0.15 * metres / (metres + 8000.0);
  }
  if (kFogOctaves == 0 && !kShowers) return veil;

  Station eye = Station(sun.eyeHeight, dot(frame.eyeOnSphere, onSphere(ray)) / stretch);
  Station end = Station(endHeight, eye.past + metres * stretch);
  float showers = 0.0, fog = 0.0;
  vec3 showerLight = vec3(0.0);
  if (kShowers) {
    showers = weather.showerExtinction * layerBetween(eye, end, weather.cloudBase, kShowerFalloff);
    Place here = placeAt(vec3(0.0));
    Daylight light = underFog(Daylight(meanDirectAt(here), daylightOverFog(here).sky, 0.0), here);
    float sunlit = 0.07 * max(dot(here.up, sun.key), 0.0) + 0.25 * dropletPhase(dot(ray, sun.key), 0.6);
    showerLight = light.sky * (0.66 + 0.2 * dot(ray, here.up)) / kPi +
                  light.direct * sunlit + flashInAir(ray, metres);
  }
  if (kFogOctaves == 0) return veiled(veil, showerLight, exp(-showers));

  // The whole ray takes the top's height from where it enters the fog.
  float reached = clamp(metresDownTo(eye, weather.fogTop + weather.fogFalloff), 0.01, max(metres, 0.01));
  Place entry = placeAt(ray * reached);
  float rise = dot(ray, entry.up);
  float blur = reached * 2.0 * frame.window.z / frame.pixels.x / (abs(rise) + 0.02);
  vec4 billows = billowsAt(entry.fromEye, blur, kFogOctaves);
  float top = weather.fogTop + billows.w;
  fog = weather.fogExtinction * layerBetween(eye, end, top, weather.fogFalloff);

  // What is seen lies about one optical depth along the ray.
  float overEye = fogOver(eye.height, top), depth = max(overEye - rise * min(fog, 1.0), 0.0);
  float outside = smoothstep(0.0, 400.0, reached);
  vec3 slope = (billows.xyz - entry.up * dot(billows.xyz, entry.up)) * outside;
  Daylight above = daylightOverFog(entry);
  above.direct = mix(meanDirectAt(entry), above.direct * unshadowed(entry, vec3(0.0)), outside);
  vec3 glow = fogGlow(above, ray, entry.up, normalize(entry.up - slope), depth);
  // Hollows see less of the sky.
  float hollow = outside * clamp(0.3 - billows.w / weather.billowHeight, -0.2, 1.1);
  glow *= 1.08 - hollow * vec3(0.42, 0.39, 0.33);
  glow += 0.6 * flashInAir(ray, reached + 3.0 / weather.fogExtinction) + 0.1 * flashAt(entry).light;
  Veil air = veilWithoutFog(entry);
  glow = glow * weather.fogColour * air.through + air.light;
  if (!kShowers) return veiled(veil, glow, exp(-fog));

  // Rain lies behind the fog, but for what falls between the eye and its top.
  float before = min(weather.showerExtinction * reached, showers);
  veil = veiled(veiled(veil, showerLight, exp(before - showers)), glow, exp(-fog));
  return veiled(veil, showerLight, exp(-before));
}

Veil weatherTo(Veil veil, Place place) {
  return throughWeather(veil, place.fromEye, place.height);
}

Veil weatherToward(Veil veil, vec3 direction) {
  return throughWeather(veil, normalize(direction) * kToSpace, kToSpace);
}

#endif
