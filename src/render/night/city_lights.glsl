// The lights of towns: a satellite's map says how much there is, the gazetteer where the towns are
// near the eye, and made-up detail does the rest.
#ifndef TELLURION_RENDER_NIGHT_CITY_LIGHTS_GLSL
#define TELLURION_RENDER_NIGHT_CITY_LIGHTS_GLSL
#include "render/night/night_params.h"
#include "render/night/sphere_map.glsl"
#include "render/sun/surface.glsl"

// Samples along a pixel's footprint. With none, the lights are off.
layout(constant_id = 50) const int kCityTaps = 0;

SHADER_UNIFORMS_AT(26, CityParams, city, CITY_FIELDS)
layout(set = 0, binding = 27) uniform sampler2D cityMap;
layout(set = 0, binding = 28) uniform sampler2D cityFabric;
layout(set = 0, binding = 47) uniform sampler2D cityTowns;

// A pixel on the ground, in metres on the plane of ECEF that the ground there faces most.
struct Footprint {
  vec2 centre;
  vec2 along;  // A unit vector, away from the eye.
  float width, depth;
};

vec2 onFacedPlane(vec3 vector, vec3 up) {
  vec3 share = abs(up);
  return share.z > max(share.x, share.y) ? vector.xy : share.x > share.y ? vector.yz : vector.zx;
}

Footprint footprintAt(Place place, vec3 normal) {
  float metres = length(place.fromEye);
  vec3 ray = place.fromEye / metres;
  // On the ellipsoid, so that the lights stay put while the terrain gains detail.
  vec2 centre = onFacedPlane(city.eye + place.fromEye - place.up * (place.height + city.seaLevel), place.up);
  // These bends hide the repeats of the streets.
  vec2 phase = centre * (6.2831853 / kTownsMetres);
  centre += 330.0 * sin(phase.yx * vec2(23.0, 19.0) + phase * vec2(7.0, -11.0));
  vec2 along = onFacedPlane(ray - place.up * dot(ray, place.up), place.up);
  float width = metres * city.pixelAngle;
  return Footprint(centre, normalize(along + 1e-6), width, width / max(abs(dot(ray, normal)), 0.04));
}

// Gathers a texel's light towards its centre, from which this is `offset` texels, keeping its sum.
float gathered(float offset, float deviation) {
  float gaussian = exp(-0.5 * offset * offset / (deviation * deviation)) / (2.5066 * deviation);
  return mix(gaussian, 1.0, smoothstep(0.22, 0.5, deviation));
}

// The lamps of main roads, of side streets, and floodlights. Where a pixel is smaller than a texel,
// each is a point in a pool of its own light.
vec3 lampsIn(vec2 point, Footprint pixel, float blur) {
  const float kTexel = kStreetsMetres / kFabricSide;
  const float kLampMetres = 0.15;
  vec2 texel = point / kTexel;
  vec2 offset = fract(texel) - 0.5;
  float near = 1.0 - smoothstep(0.5, 1.0, blur / kTexel);
  vec3 lamps = textureLod(cityFabric, (texel - offset * near) / kFabricSide, log2(blur / kTexel)).xyz;

  vec2 deviations = max(0.55 * vec2(pixel.width, pixel.depth / max(kCityTaps, 1)), kLampMetres) / kTexel;
  float spot = gathered(dot(offset, vec2(-pixel.along.y, pixel.along.x)), deviations.x) *
               gathered(dot(offset, pixel.along), deviations.y);
  float pool = 4.0 * (1.0 - smoothstep(0.0, 0.5, length(offset)));
  return lamps * mix(1.0, mix(spot, pool, 0.1), near);
}

// How built up the gazetteer has it, from 0 to 1.
float realTownsAt(vec3 up, float blur) {
  vec2 mercator = vec2(atan(up.y, up.x + 1e-20), -atanh(clamp(up.z, -0.999, 0.999))) / 6.2831853 + 0.5;
  float windowMetres = city.townWindow.z * 6.2831853 * frame.radius * max(length(up.xy), 0.01);
  float lod = log2(blur / windowMetres * float(textureSize(cityTowns, 0).x));
  return textureLod(cityTowns, (mercator - city.townWindow.xy) / city.townWindow.z, lod).r;
}

// How much light there is: x, and y for each unit of the made-up towns.
vec2 builtAt(Place place, vec2 point, float blur) {
  float mapped = sphereMapAt(cityMap, place.up, blur / frame.radius);
  // The satellite's sensor blurred and saturated, which this partly undoes.
  float amount = max(mapped - 0.015, 0.0) * (0.35 + 0.65 * mapped * mapped);

  // In a great city the towns have grown together, round parks, rivers and railways. Their own
  // pattern, smaller and turned, gives those, and gives real towns a ragged edge.
  float urban = smoothstep(0.5, 1.0, mapped);
  vec2 turned = mat2(4.0, 2.0, -2.0, 4.0) * point / kTownsMetres;
  float lod = max(log2(4.5 * blur * kFabricSide / kTownsMetres), 2.6);
  float quarter = min(textureLod(cityFabric, turned, lod).w, 3.0);
  float sprawl = 1.5 * smoothstep(0.45 - 0.9 * urban, 2.6 - 0.6 * urban, quarter);
  vec2 madeUp = amount * vec2(urban * sprawl, 1.0 - 0.75 * urban);

  float real = realTownsAt(place.up, blur) * (0.45 + 0.55 * quarter);
  real *= mix(mix(0.2, 1.0, smoothstep(0.02, 0.2, real)), 0.6, smoothstep(300.0, 1200.0, blur));
  // Where a whole region is dark from space, its villages have no lamps.
  real *= 0.1 + mapped + smoothstep(0.0, 0.02, sphereMapAt(cityMap, place.up, 0.02));
  float known = 1.0 - smoothstep(0.6, 1.0, length(place.fromEye) / max(city.townWindow.w, 1.0));
  return mix(madeUp, madeUp * vec2(0.3, 0.2) + vec2(real, 0.0), known);
}

// From 0 to 1: nobody builds on cliffs, on water or above the trees.
float habitable(Place place, Surface surface) {
  float level = dot(surface.normal, place.up);
  float slope = sqrt(max(1.0 - level * level, 0.0)) / (max(level, 0.01) * frame.exaggeration);
  float highest = mix(5200.0, 1300.0, smoothstep(0.5, 0.8, abs(place.up.z)));
  float blueness = 2.0 * surface.albedo.b / (surface.albedo.r + surface.albedo.g + 0.004);
  return (1.0 - smoothstep(0.1, 0.28, slope)) * (1.0 - smoothstep(1.3, 1.9, blueness)) *
         (1.0 - smoothstep(0.75, 1.0, place.height / (highest * frame.exaggeration)));
}

// What the ground gives off. It is scaled for the display, and not by the exposure, so that it shows
// beside the day side of the Earth, and does not burn out at night.
vec3 cityLightsAt(Place place, Surface surface) {
  const vec3 kSodium = vec3(1.45, 0.72, 0.2);
  const vec3 kWarmWhite = vec3(1.35, 0.8, 0.33);
  const vec3 kColdWhite = vec3(0.9, 1.0, 1.0);
  if (kCityTaps == 0) return vec3(0.0);

  Footprint pixel = footprintAt(place, surface.normal);
  // Better that far lights twinkle than that they smear sideways.
  float blur = clamp(pixel.depth / max(kCityTaps, 1), pixel.width, 1.5 * pixel.width);
  vec2 amounts = builtAt(place, pixel.centre, blur);

  vec3 light = vec3(0.0);
  for (int tap = 0; tap < kCityTaps; ++tap) {
    vec2 point = pixel.centre + pixel.along * pixel.depth * ((tap + 0.5) / max(kCityTaps, 1) - 0.5);
    float towns = textureLod(cityFabric, point / kTownsMetres, log2(blur * kFabricSide / kTownsMetres)).w;
    float built = amounts.x + amounts.y * towns;
    vec3 shares = vec3(0.25, 0.52, 0.23) * built / (1.0 + built / 6.0);
    light += mat3(kSodium, kWarmWhite, kColdWhite) * (shares * lampsIn(point, pixel, blur));
  }

  // Near by, the same light is in few pixels, which would be far beyond white.
  float gain = clamp(0.16 * pow(length(place.fromEye) / 10e3, 0.45), 0.03, 2.0);
  light *= gain / max(kCityTaps, 1);
  light /= 1.0 + light.g / 6.0;
  float switchedOn = 1.0 - smoothstep(-0.11, 0.0, dot(place.up, sun.toSun));
  return light * (city.brightness * switchedOn * habitable(place, surface));
}

#endif
