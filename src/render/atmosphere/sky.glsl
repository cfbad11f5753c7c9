// What clear air does to the light of a frame. render/sun/light.glsl adds the weather.
#ifndef TELLURION_RENDER_ATMOSPHERE_SKY_GLSL
#define TELLURION_RENDER_ATMOSPHERE_SKY_GLSL
#include "render/atmosphere/view_tables.glsl"
#include "render/sun/eclipsed.glsl"

layout(constant_id = 32) const bool kAboveAir = false;
layout(constant_id = 33) const bool kMoonlit = false;
layout(constant_id = 35) const bool kAirless = false;

layout(set = 0, binding = 10) uniform sampler2D airDepth;
layout(set = 0, binding = 11) uniform sampler2D airIrradiance;
layout(set = 0, binding = 12) uniform sampler2D airSky;
layout(set = 0, binding = 13) uniform sampler2D airSlices;

// What lies in front of something: it is seen as its own light × through + light.
struct Veil {
  vec3 light, through;
};

// Irradiance at a point.
struct Daylight {
  vec3 direct;    // On a surface that faces sun.key.
  vec3 sky;       // On level ground.
  float sunward;  // The share of `sky` that a wall gains by facing the Sun.
};

// In the frame of the view's tables.
vec3 tableRay(vec3 stretched) {
  return stretched * mat3(sun.sphereFromTable);
}

Daylight daylightWithoutAir(Place place) {
  // A peak sees the Sun past the terminator. The shadow maps decide for those near the eye.
  float rise = dot(place.up, sun.key) - horizonRise(max(place.height, 0.0) + 2e-3 * air.radius);
  // What lights a shadow is the lit ground round it.
  float bounced = 0.012 * sqrt(max(dot(place.up, sun.key), 0.0)) * sun.keyLight;
  return Daylight(vec3(smoothstep(0.0, 0.06, rise) * sun.keyLight), vec3(bounced), 0.0);
}

Daylight daylightUnderAir(Place place) {
  float height = clamp(place.height, 0.0, air.top);
  // Beyond the air, the horizon still sinks.
  float keyRise = dot(place.up, sun.key) + horizonRise(height) - horizonRise(max(place.height, 0.0));
  vec4 diffuse = diffuseLight(airIrradiance, height, dot(place.up, sun.toSun));
  vec3 sky = diffuse.rgb * sun.sunLight;
  if (kMoonlit) {
    sky += diffuseLight(airIrradiance, height, dot(place.up, sun.toMoon)).rgb * sun.moonLight;
  }
  return Daylight(directLight(airDepth, height, keyRise) * sun.keyLight, sky, diffuse.a);
}

Daylight clearDaylightAt(Place place) {
  Daylight light;
  if (kAirless) {
    light = daylightWithoutAir(place);
  } else {
    light = daylightUnderAir(place);
  }
  if (kEclipsed || kUnderRings) {
    float showing = sunShowingAt(place.fromEye);
    light.direct *= mix(sun.umbra, vec3(1.0), showing);
    light.sky *= mix(8.0 * kStrayLight, vec3(1.0), showing);
  }
  light.sky += sun.nightGlow;
  return light;
}

// Between the eye and a place.
Veil clearVeilTo(Place place) {
  if (kAirless) return Veil(vec3(0.0), vec3(1.0));
  vec3 stretched = onSphere(place.fromEye);
  float metres = length(stretched);
  vec3 ray = tableRay(stretched / metres);
  vec2 entry = entryOfRay(ray, sun.limb);
  vec3 source;
  if (kAboveAir) {
    vec2 texel = texelOfEntry(entry.x, -1.0, max(-entry.y, 0.0), kSkyTableSize);
    source = textureLod(airSky, texel / vec2(kSkyTableSize), 0.0).rgb;
  } else {
    float slice = min(pow(metres / air.furthest, 1.0 / 3.0), 0.9999) * float(kSlices - 1);
    vec2 uv = texelOfEntry(entry.x, entry.y < 0.0 ? -1.0 : 1.0, abs(entry.y), kSliceSize) / vec2(kSliceSize);
    uv.y = (uv.y + floor(slice)) / float(kSlices);
    // A slice that would lie under the sea ends there.
    vec2 bounds = (floor(slice) + vec2(0.0, 1.0)) / float(kSlices - 1);
    bounds = bounds * bounds * bounds * air.furthest;
    float toSea = max(air.eyeHeight / max(-ray.z, 1e-6), metres);
    float share = clamp((metres - bounds.x) / max(min(bounds.y, toSea) - bounds.x, 1.0), 0.0, 1.0);
    source = mix(textureLod(airSlices, uv, 0.0).rgb,
                 textureLod(airSlices, uv + vec2(0.0, 1.0 / float(kSlices)), 0.0).rgb, share);
  }
  // The air that does most is half way there, or from above it that over the place.
  source *= airlitAt(place.fromEye * (1.0 - air.rayleighScale / max(sun.eyeHeight, 2.0 * air.rayleighScale)));
  vec3 through = clearThrough(sun.eyeHeight, ray.z, metres, place.height);
  return Veil((source * sun.sunLight + 0.4 * sun.nightGlow / kPi) * (1.0 - through), through);
}

// The sky in a direction, and how much of a star's light arrives from there. Below the horizon it
// is the horizon's.
Veil clearSkyToward(vec3 direction) {
  if (kAirless) return Veil(vec3(0.0), vec3(1.0));
  vec3 ray = tableRay(normalize(onSphere(direction)));
  vec2 entry = entryOfRay(ray, sun.limb);
  vec2 texel = texelOfEntry(entry.x, 1.0, max(entry.y, 0.0), kSkyTableSize);
  vec3 light = textureLod(airSky, texel / vec2(kSkyTableSize), 0.0).rgb * sun.skyLight *
               airlitToward(normalize(direction), air.rayleighScale);

  vec3 depth = depthToSpace(airDepth, clamp(sun.eyeHeight, 0.0, air.top), ray.z).rgb;
  if (kAboveAir) {
    // From space a ray is level at its lowest point, and has as much air on each side.
    float lowest = (air.radius + sun.eyeHeight) * length(ray.xy) - air.radius;
    vec3 side = depthToSpace(airDepth, ray.z < 0.0 ? clamp(lowest, 0.0, air.top) : air.top, 0.0).rgb;
    depth = mix(depth, 2.0 * side, step(air.top, sun.eyeHeight));
  }
  vec3 through = exp(-depth);
  // The airglow is brightest low down, where a ray runs along its layer.
  float aloft = clamp(1.0 - sun.eyeHeight / air.top, 0.0, 1.0);
  return Veil(light + sun.nightGlow / kPi * (0.16 * aloft + 0.35 * (1.0 - through.g)), through);
}

#endif
