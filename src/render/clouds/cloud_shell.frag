#version 450
// The clouds as two sheets: their flat bases, and a cut through their heads, which is shifted by
// parallax and lit as a relief.
#include "render/clouds/cloud_depth.glsl"
#include "render/clouds/cloud_light.glsl"

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

const float kHeadHeight = 0.25;  // As a share of the thickness.

// Of a surface that bulges as the field does.
vec4 sharesOfRelief(CloudField field, vec3 up, vec3 lean, vec2 phases) {
  vec3 slope = (field.slope - up * dot(field.slope, up)) * 0.55 * min(clouds.thickness, 0.4 * clouds.size);
  vec3 normal = normalize(up + lean - slope / (1.0 + 0.35 * max(field.excess, 0.0)));
  float away = 1.0 - dot(normal, sun.key);
  float depth = cloudDepth(field);
  float toKey = min(0.2 + 4.0 * away * away, 1.5 * depth);
  return cloudShares(phases, toKey, min(3.0 * (1.0 - dot(normal, up)), depth));
}

void main() {
  vec3 ray = rayThrough(clip);
  float stop = metresAheadAt(ivec2(gl_FragCoord.xy)) * length(ray);
  ray = normalize(ray);
  vec3 stretched = onSphere(ray);
  vec2 both = crossings(sun.eyeHeight, tableRay(normalize(stretched)).z, shellHeight());
  bool below = both.x < 0.0 && both.y > 0.0;
  float metres = (below ? both.y : both.x) / length(stretched);

  // It has no inside, so it thins before the eye or a mountain reaches it.
  float shown = smoothstep(0.0, 0.6 * clouds.thickness, stop - metres) *
                smoothstep(0.05, 0.7, metres / clouds.thickness);
  shown *= mix(smoothstep(0.0, 0.1 * clouds.thickness, abs(sun.eyeHeight - shellHeight())),
               smoothstep(0.55, 0.75, metres / max(clouds.reach, 1.0)), min(clouds.reach, 1.0));
  if (shown <= 0.0) discard;

  Place place = placeAt(ray * metres);
  float rise = dot(ray, place.up);
  vec3 level = ray - place.up * rise;
  float steepness = max(abs(rise), 0.02);
  float footprint = shown > 0.0 ? metres * clouds.pixel / sqrt(steepness) : kNoCloudDetail;
  float lift = kHeadHeight * clouds.thickness;
  vec3 parallax = level * sign(rise) / (steepness / lift + 1.0 / (0.3 * clouds.size));
  CloudField base = cloudFieldAt(radialAt(place.fromEye), 0.0, footprint, 6);
  CloudField head = cloudFieldAt(radialAt(place.fromEye + parallax), lift, footprint, 6);
  // At a glancing angle, the sides of clouds close the gaps between them.
  float closing = min(0.04 * clouds.thickness / (clouds.size * steepness * 0.3), 0.8);
  head.excess += closing - excessToReach(kHeadHeight);

  vec2 phases = cloudPhases(dot(ray, sun.key));
  float slant = 1.0 / max(steepness, 0.3);
  float baseOpacity = cloudOpacity(base, slant), headOpacity = cloudOpacity(head, slant);
  vec4 baseShares, headShares;
  if (below) {
    baseShares = cloudShares(phases, depthOverBase(base, dot(place.up, sun.key)), cloudDepth(base));
    headShares = sharesOfRelief(head, place.up, -1.2 * level - 0.5 * place.up, phases);
    // They are the same clouds, so the one behind adds only what it has over the other.
    headOpacity = max(headOpacity - baseOpacity, 0.0);
  } else {
    baseShares = sharesOfRelief(base, place.up, -0.8 * level * (1.0 - clouds.cover), phases);
    baseShares.x *= 0.55;
    headShares = sharesOfRelief(head, place.up, vec3(0.0), phases);
    baseOpacity = max(baseOpacity - headOpacity, 0.0);
  }
  float opacity = baseOpacity + headOpacity;
  vec4 shares = (baseShares * baseOpacity + headShares * headOpacity) / max(opacity, 1e-6);
  outLight = seenCloud(place, shares, opacity * shown);
}
