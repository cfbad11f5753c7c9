#version 450
// One lamp's light, scattered once along a ray. Samples are spread evenly in angle as seen from the
// lamp, which cancels the inverse square: Kulla and Fajardo, "Importance Sampling Techniques for
// Path Tracing in Participating Media", 2012.
#include "render/lamps/halo.glsl"
#include "render/lamps/lamp.glsl"
#include "render/sun/light.glsl"

layout(set = 0, binding = 2) uniform sampler2D depths;

layout(location = 0) flat in vec4 lampPlace;
layout(location = 1) flat in vec4 lampCone;
layout(location = 2) flat in vec4 lightAndExtinction;
layout(location = 3) flat in vec4 upAndHeight;
layout(location = 4) flat in ivec3 shadowSamplesInWater;
layout(location = 5) flat in float apexBehind;
layout(location = 0) out vec4 outLight;  // And the logarithm of the depth.

// Rain's own extinction leaves out its spray and mist, which is most of what shows round a lamp.
const float kMistInShowers = 4.0;

// Where a line lies within a spot's cone. `nearest` is its nearest point to the lamp, from the
// lamp, and the result is measured from there.
vec2 spanInCone(vec3 nearest, vec3 ray) {
  float along = dot(lampCone.xyz, ray), off = dot(lampCone.xyz, nearest);
  float edge = lampCone.w * lampCone.w, a = along * along - edge;
  float discriminant = edge * (off * off + a * dot(nearest, nearest));
  a = abs(a) < 1e-6 ? 1e-6 : a;
  vec2 roots = (-along * off + vec2(-1.0, 1.0) * sign(a) * sqrt(max(discriminant, 0.0))) / a;
  if (a > 0.0) return along > 0.0 ? vec2(roots.y, 1e9) : vec2(-1e9, roots.x);
  return off > 0.0 ? roots : vec2(0.0);
}

float scatteringInAir(vec3 fromLamp) {
  Place place = Place(lampPlace.xyz + fromLamp, upAndHeight.xyz, upAndHeight.w + dot(upAndHeight.xyz, fromLamp));
  return halo.haze + fogExtinctionAt(place) + (kShowers ? kMistInShowers * weather.showerExtinction : 0.0);
}

void main() {
  ivec2 pixel = min(ivec2(gl_FragCoord.xy) * halo.reduction + halo.reduction / 2, ivec2(frame.pixels) - 1);
  float depth = max(texelFetch(depths, pixel, 0).r, 1e-9);
  vec3 end = fromEyeAt(2.0 * (vec2(pixel) + 0.5) / frame.pixels - 1.0, depth);
  vec2 way = vec2(0.0, length(end));
  vec3 ray = end / way.y;
  bool inWater = kLampsInWater && shadowSamplesInWater.z != 0;
  float entering = 1.0;
  if (inWater && lampSea.eyeHeight >= 0.0) {
    // From the air, the way starts where the ray ends, if that is on the water.
    bool onWater = abs(heightOverWater(end)) < 0.2 + 1.2 * lampSea.waveMetres;
    way = vec2(way.y, onWater ? 1e9 : 0.0);
    entering = 0.55 * (1.0 - pow(1.0 - min(abs(dot(ray, lampSea.up)), 0.999), 5.0));
  }

  float closest = dot(lampPlace.xyz, ray);
  vec3 nearest = ray * closest - lampPlace.xyz;
  float inRange = sqrt(max(1.0 / lampPlace.w - dot(nearest, nearest), 0.0));
  vec2 span = vec2(max(way.x - closest, -inRange), min(way.y - closest, inRange));
  if (kSpotLamps && lampCone.xyz != vec3(0.0)) {
    vec2 inCone = spanInCone(nearest, ray);
    span = vec2(max(span.x, inCone.x), min(span.y, inCone.y));
  }
  // The core is no finer than a texel, or it would flicker.
  float texel = 0.5 * texelRadians() * closest;
  float miss = sqrt(dot(nearest, nearest) + kLampRadius * kLampRadius + texel * texel);
  vec2 angles = atan(span / miss);

  int samples = span.x < span.y ? min(shadowSamplesInWater.y, 32) : 0;
  float step = (angles.y - angles.x) / float(shadowSamplesInWater.y);
  // Only shadows have edges that would show the steps.
  vec2 inWhole = mod(floor(gl_FragCoord.xy) + frame.origin / float(halo.reduction), 2.0);
  float start = shadowSamplesInWater.x < 0 ? 0.5 : fract(dot(inWhole, vec2(0.5, 0.75)) + 0.125);
  vec3 sum = vec3(0.0);
  for (int i = 0; i < samples; ++i) {
    float along = miss * tan(angles.x + step * (float(i) + start));
    vec3 fromLamp = nearest + ray * along;
    float squared = max(dot(fromLamp, fromLamp), 1e-8), metres = sqrt(squared);
    float cosine = -along * inversesqrt(along * along + miss * miss);
    float share = shareInRange(squared * lampPlace.w) * mix(dropletPhase(cosine, 0.6), 0.25 / kPi, 0.35);
    float past = 1.0 - apexBehind / metres;
    if (kSpotLamps) share *= shareInCone(lampCone, fromLamp / metres) * smoothstep(-0.1, 0.2, past);
    share *= lampVisibility(shadowSamplesInWater.x, fromLamp * max(past, 1e-3), vec3(0.0));
    // What is scattered again mostly goes on, so only half of the extinction counts.
    float toEye = closest + along - way.x, scattering = scatteringInAir(fromLamp);
    vec3 added = vec3(scattering * exp(-0.5 * (lightAndExtinction.w * toEye + scattering * metres)));
    if (inWater) {
      float fromSource = metresInWater(lampPlace.xyz, lampPlace.xyz + fromLamp);
      added = lampSea.scattering * exp(-lampSea.extinction * (0.7 * toEye + kLampDiffusion * fromSource));
    }
    sum += added * share;
  }
  vec3 light = lightAndExtinction.rgb * sum * (max(step, 0.0) * entering / miss);
  outLight = vec4(min(withinBounds(light), 200.0), log2(depth));
}
