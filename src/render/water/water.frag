#version 450
// Shades the water's surface. Its slopes become roughness with distance, as in Bruneton, Neyret and
// Holzschuch's ocean (2010).
#include "render/lamps/lamps.glsl"
#include "render/sun/surface.glsl"
#include "render/shadow_volumes/volume_mask.glsl"
#include "render/water/body.glsl"
#include "render/water/facet.glsl"
#include "render/clouds/cloud_reflection.glsl"
#include "render/water/ripples.glsl"
// After the ripples, which it takes.
#include "render/water/foam.glsl"

layout(constant_id = 1) const bool kMirrored = false;
layout(constant_id = 55) const bool kSubmerged = false;

layout(set = 0, binding = 1) uniform sampler2D surfaceDepths;
layout(set = 0, binding = 2) uniform sampler2D floors;
layout(set = 0, binding = 3) uniform sampler2D soundings;
layout(set = 0, binding = 4) uniform sampler2D opaqueDepths;
layout(set = 0, binding = 5) uniform sampler2D opaqueLight;
layout(set = 0, binding = 6) uniform sampler2D mirrorLight;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

const float kFar = 1e4;

// The share of a reflection that the mirrored view gives. Rough water spreads the rest too widely.
float mirrorShare(Facet facet) {
  return 1.0 / (1.0 + 45.0 * facet.roughness);
}

void gatherLamplight(Facet facet, inout vec3 glint, inout vec3 falling) {
  vec3 fromEye = facet.place.fromEye, glints = vec3(0.0), fallen = vec3(0.0);
  for (LampWalk walk = lampsAround(fromEye); walk.next < walk.end; ++walk.next) {
    uint number = lampOf(walk);
    Lamplight lamp = lamplightInAir(number, fromEye, facet.place.up);
    fallen += lamp.light * max(dot(facet.normal, lamp.toward), 0.0);
    if (!isInGlints(number)) glints += lamp.light * glitter(facet, lamp.toward);
  }
  float unmirrored = kMirrored ? 1.0 - mirrorShare(facet) : 1.0;
  for (int i = 0; i < lampSea.glintCount; ++i) {
    Glint source = lampSea.glints[i];
    vec3 toLamp = source.fromEye - fromEye;
    float squared = dot(toLamp, toLamp) + source.spread + kLampRadius * kLampRadius;
    // A wide source glitters as a point would on rougher water.
    Facet wider = facet;
    wider.roughness += 0.25 * source.spread / squared;
    glints += source.light * (glitter(wider, normalize(toLamp)) * unmirrored / squared);
  }
  glint += withinBounds(glints);
  falling += withinBounds(fallen);
}

// Every source's light: what it glitters with, and what falls on the water.
void gatherLight(Facet facet, Daylight daylight, out vec3 glint, out vec3 falling) {
  Flash flash = flashAt(facet.place);
  glint = daylight.direct * glitter(facet, sun.key);
  if (kLightning) glint += 0.3 * flash.light * glitter(facet, flash.toward);
  falling = irradianceOn(daylight, facet.place);
  if (kLamps) gatherLamplight(facet, glint, falling);
}

// Premultiplied. Ripples and roughness draw a reflection out towards the eye.
vec4 mirrored(Facet facet, vec3 tilt) {
  vec4 projected = water.mirrorFromEye * vec4(facet.place.fromEye, 1.0);
  vec3 side = normalize(cross(facet.place.up, facet.toEye) + 1e-9);
  vec3 away = cross(facet.place.up, side);
  float deviation = sqrt(facet.roughness);
  // In pixels, and no further than a poster's margin reaches.
  vec2 shift = vec2(dot(tilt, side) * (0.1 + facet.facing), -dot(tilt, away)) * 0.8 / water.pixel;
  shift *= inversesqrt(1.0 + shift * shift / (28.0 * 28.0));
  float spread = min(0.25 * deviation / water.pixel, 12.0);
  vec2 uv = projected.xy / projected.z;
  vec2 step = 1.0 / frame.pixels;
  vec4 light = 0.5 * (textureLod(mirrorLight, uv + (shift - vec2(0.0, spread)) * step, 0.0) +
                      textureLod(mirrorLight, uv + (shift + vec2(0.0, 0.3 * spread)) * step, 0.0));
  // Water at another level has another mirror. Rough water reflects mostly the sky above the land.
  float off = abs(dot(facet.place.fromEye, frame.eyeUp) + water.mirrorHeight);
  float slack = 3.0 + water.waveMetres + 0.003 * length(facet.place.fromEye);
  return light * (1.0 - smoothstep(slack, 3.0 * slack, off)) * mirrorShare(facet);
}

vec3 reflected(Facet facet, Daylight daylight) {
  Place place = facet.place;
  vec3 ray = reflect(-facet.toEye, facet.normal);
  // A ray that would meet the next wave goes up from that one, and rough water faces the eye.
  float rise = dot(ray, place.up);
  ray = normalize(ray + place.up * (sqrt(rise * rise + 1.6 * facet.roughness) - rise));
  // The sky's table is the eye's, which from high up is not the water's sky.
  float aloft = smoothstep(1500.0, 9000.0, sun.eyeHeight - place.height);
  vec3 sky = mix(skyToward(ray).light, daylight.sky / kPi, aloft);
  sky = withClouds(place, ray, 0.8 * sqrt(facet.roughness), sky);
  if (!kMirrored) return sky;
  vec4 land = mirrored(facet, facet.normal - place.up);
  return sky * (1.0 - land.a) + land.rgb;
}

// How far the ray goes on under the surface before it meets what is opaque in a pixel.
float metresOn(ivec2 pixel, float surface, float away) {
  return away * (surface / max(texelFetch(opaqueDepths, pixel, 0).r, 1e-20) - 1.0);
}

// From below, the whole sky lies within Snell's window, and the rest is a mirror for the depths.
vec3 underside(Facet facet, Daylight daylight, float foam, vec3 falling) {
  vec3 ray = -facet.toEye;
  vec3 leaves = refract(ray, -facet.normal, kRefraction);
  float leaving = dot(leaves, facet.normal);
  float passed = leaving > 0.0 ? 1.0 - fresnel(leaving, 0.0) : 0.0;
  vec3 skyward = normalize(leaves + 0.02 * facet.place.up);
  float width = 0.002 + 0.2 * facet.roughness;
  vec3 sky = withClouds(facet.place, skyward, skyToward(skyward).light) * kRefraction * kRefraction +
             daylight.direct * 0.06 / width * exp((dot(skyward, sun.key) - 1.0) / width);
  for (int i = 0; kLamps && i < lampSea.glintCount; ++i) {
    Glint source = lampSea.glints[i];
    vec3 toLamp = source.fromEye - facet.place.fromEye;
    float squared = dot(toLamp, toLamp) + source.spread + 1.0, blur = width + 0.5 * source.spread / squared;
    sky += source.light * (0.06 / (blur * squared) * exp((dot(skyward, normalize(toLamp)) - 1.0) / blur));
  }
  // Ripples and bubbles spread some of the Sun over the whole window.
  sky += 0.12 * falling;
  vec3 depths = throughWater(vec3(0.0), reflect(ray, facet.normal), kFar);
  vec3 light = mix(mix(depths, sky, passed), 0.5 * falling / kPi, foam);
  return throughWater(light, ray, length(facet.place.fromEye));
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float surface = texelFetch(surfaceDepths, pixel, 0).r;
  vec4 bed = texelFetch(floors, pixel, 0);
  float sounding = texelFetch(soundings, pixel, 0).r;
  float depth = abs(sounding), lake = bed.a;
  Place place = drawnPlaceAt(fromEyeAt(clip, max(surface, 1e-12)));
  float away = length(place.fromEye);
  vec3 toEye = -place.fromEye / away;
  depth = depthFromAfar(depth, away);

  // A pixel covers a long strip of distant water, but there waves show their fronts.
  float sine = abs(dot(toEye, place.up));
  float footprint = away * water.pixel * pow(sine + 0.02 * water.waveMetres / away + 2e-3, -0.62);
  float calm = lake * calmFromAfar(away);
  Ripples ripples = ripplesAt(metresOf(place.fromEye), footprint, depth, calm);
  vec3 normal = normalize(place.up - water.east * ripples.slope.x - water.north * ripples.slope.y);
  Facet facet = Facet(place, toEye, normal, abs(dot(normal, toEye)), ripples.roughness);

  Daylight open = daylightAt(place), daylight = open;
  readShadowVolumes(pixel);
  daylight.direct *= unshadowed(place, place.up) * keyPastVolumes();
  vec3 glint, falling;
  gatherLight(facet, daylight, glint, falling);
  Veil veil = veilTo(place);
  float foam = max(whitecaps(ripples), surf(ripples, depth)) * (1.0 - lake);

  // The floor, in light that the waves have gathered into a net, or whatever is sunk in front of it.
  Body body = bodyOf(lake);
  float steep = sqrt(1.0 - (1.0 - sine * sine) / (kRefraction * kRefraction));
  float path = depth / steep;
  vec3 below = lightFromColour(bed.rgb) * kAlbedoOfImagery / kPi * falling * veil.through *
               (1.0 - 0.15 * ripples.grain * min(depth, 1.0)) * mix(0.64, 0.8, min(depth, 1.0));
  if (kObjects) {
    float straight = metresOn(pixel, surface, away);
    vec2 bend = (mat3(frame.viewFromEcef) * (normal - place.up)).xy * vec2(-0.5, 0.5) *
                clamp(straight, 0.0, 3.0) / (away * water.pixel);
    ivec2 bent = clamp(pixel + ivec2(clamp(bend, -24.0, 24.0)), ivec2(0), ivec2(frame.pixels) - 1);
    float metres = metresOn(bent, surface, away);
    if (metres < 0.0) bent = pixel;
    if (metres < 0.0) metres = max(straight, 0.0);
    if (metres * max(sine, 0.02) < 0.9 * depth && depth > 0.3) {
      path = metres;
      below = max(texelFetch(opaqueLight, bent, 0).rgb - veil.light, 0.0);
      depth = metres * sine;
    }
    if (sounding > 0.3) foam = max(foam, collar(ripples, straight) * (1.0 - 0.8 * lake));
  }
  vec3 clear = exp(-body.extinction * (path + kDiffusion * depth));
  // Light spreads within the water, into the shadows on it.
  vec3 within = falling + 0.4 * (open.direct - daylight.direct) * max(dot(place.up, sun.key), 0.0);
  // Light shines through a crest from behind.
  float backlit = 0.5 - 0.5 * dot(toEye, sun.key);
  vec3 crest = vec3(0.6, 1.5, 0.7) * max(ripples.height + 0.15, 0.0) * (0.5 + 2.5 * backlit * backlit);
  vec3 glow = body.albedo * (0.55 + crest * (1.0 - lake) * (1.0 - sine)) / kPi * within;
  float mirror = fresnel(facet.facing, sqrt(0.5 * facet.roughness));
  vec3 light = mix(glow * (1.0 - clear), reflected(facet, daylight), mirror) + adaptedTo(glint);

  vec3 onFoam = falling + daylight.direct * 0.8 * (max(dot(normal, sun.key), 0.0) - max(dot(place.up, sun.key), 0.0));
  light = seenThrough(veil, mix(light, 0.8 / kPi * onFoam, foam)) + below * clear * (1.0 - mirror) * (1.0 - foam);
  if (kSubmerged && sounding < 0.0) light = underside(facet, daylight, foam, falling);
  outLight = vec4(light, 1.0);
}
