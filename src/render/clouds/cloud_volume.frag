#version 450
// Marches a ray through the clouds, for each pixel or each 2 × 2. Points are metres from the eye, in the
// frame of the view's tables.
#include "render/clouds/cloud_depth.glsl"
#include "render/clouds/cloud_light.glsl"
#include "render/clouds/cloud_map.glsl"

layout(set = 0, binding = 2) uniform sampler2D map;
layout(set = 0, binding = 3) uniform sampler3D billows;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

const int kMostSteps = 160;
const float kOpaque = 0.015;  // What still shows through when a ray is given up.
const float kBillowing = 0.24, kFraying = 0.085;

// From 0 at the base to 1 at the highest tops.
float heightInLayer(vec3 point) {
  float height = sun.eyeHeight + point.z + dot(point.xy, point.xy) / (2.0 * air.radius);
  return (height - clouds.base) / clouds.thickness;
}

float billowsAt(vec3 point, float scale) {
  vec3 offset = mat3(clouds.billowFromTable) * point;
  float sum = 0.0;
  for (uint era = 0u; era < erasFor(point.z); ++era) {
    vec3 origin = era == 0u ? clouds.billowOrigins[0].xyz : clouds.billowOrigins[1].xyz;
    sum += textureLod(billows, (origin + offset) * scale, 0.0).r * (era == 0u ? clouds.eras[0].w : clouds.eras[1].w);
  }
  return sum;
}

// How far inside a cloud a point is, in units of the field, of which about 2 make the thickness.
float insideOf(float excess, float height, float billow) {
  float capped = excess / (1.0 + 0.34 * max(excess, 0.0));
  float square = height * height;
  float dome = capped - 1.3 * height - square * (0.7 + 1.4 * square * square) +
               billow * mix(0.7, 1.15, clamp(2.0 * height, 0.0, 1.0));
  // The base is nearly flat, since vapour condenses at one height.
  float base = 3.5 * (height - 0.06) + 0.33 * billow + 0.04 * capped;
  return min(dome + 0.17, base);
}

float excessAt(vec3 point) {
  return textureLod(map, onMap(point.xy), 0.0).r;
}

// Shreds are thinner than the body.
float densityOf(float inside, float edge) {
  return smoothstep(0.0, edge, inside) * min(0.35 + 2.0 * inside, 1.0);
}

// The optical depth towards the key light, in steps that grow. The nearest see the billows, and the
// others a blur as wide as themselves.
float depthToKey(vec3 point, vec3 key, float edge, float billowing) {
  float stride = 0.04 * clouds.thickness, travelled = 0.0, sum = 0.0;
  for (int i = 0; i < 5; ++i) {
    vec3 at = point + key * (travelled + 0.5 * stride);
    float billow = i < 3 ? billowing * billowsAt(at, 1.0) : 0.0;
    float blur = 0.045 * float(i * i);
    sum += stride * smoothstep(-0.3 * blur, edge + 0.1 + blur, insideOf(excessAt(at), heightInLayer(at), billow));
    travelled += stride;
    stride *= mix(2.7, 2.0, abs(key.z));
  }
  return sum * clouds.depth / clouds.thickness;
}

// Where a ray is first and last in the layer.
vec2 spanInLayer(float rise) {
  vec2 top = crossings(sun.eyeHeight, rise, clouds.base + clouds.thickness);
  vec2 base = crossings(sun.eyeHeight, rise, clouds.base);
  if (base.x < 0.0 && base.y > 0.0) return vec2(base.y, top.y);
  return vec2(max(top.x, 0.0), base.x > 0.0 ? base.x : top.y);
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec3 view = rayThrough(gl_FragCoord.xy * clouds.shrink / frame.pixels * 2.0 - 1.0);
  vec3 stretched = onSphere(view);
  vec3 ray = tableRay(normalize(stretched));
  vec3 key = tableRay(normalize(onSphere(sun.key)));
  vec2 span = spanInLayer(ray.z);
  span.y = min(min(span.y, clouds.reach), metresAheadAt(pixelOfReduced(texel)) * length(stretched));

  vec2 phases = cloudPhases(dot(ray, key));
  float extinction = clouds.depth / clouds.thickness;
  float billowMetres = 1.0 / length(clouds.billowFromTable[0].xyz);
  float scale = min(clouds.thickness, 0.5 * clouds.size);

  vec2 outside = vec2(0.0);  // The distance and `inside` of the step before, if that was in clear air.
  vec4 shares = vec4(0.0);
  float through = 1.0, metres = span.x, meanMetres = 0.0;
  for (int count = 0; count < kMostSteps && metres < span.y && through > kOpaque;) {
    float least, inside, edge, billowing, billow, height, excess;
    vec3 point;
    // Strides over clear air. It is a loop of its own so that neighbouring rays are lit together.
    do {
      // Steps lengthen as they run out, so that every ray gets to its end.
      float haste = float(count) / float(kMostSteps);
      least = (0.014 * scale + 0.0035 * metres) * (1.0 + 8.0 * haste * haste * haste);
      least = min(least, 0.05 * clouds.thickness / max(abs(ray.z), 0.01));
      point = ray * metres;
      float footprint = metres * clouds.pixel / billowMetres;
      billowing = kBillowing * (1.0 - smoothstep(0.04, 0.2, footprint));
      height = heightInLayer(point);
      excess = excessAt(point);
      billow = billowing * billowsAt(point, 1.0);
      float fraying = kFraying * (1.0 - smoothstep(0.008, 0.04, footprint));
      if (fraying > 0.0 && insideOf(excess, height, billow + 2.5 * fraying) > 0.0) {
        // Turned inside out, the finest billows are wisps.
        float wisps = 0.55 * (1.0 - smoothstep(0.002, 0.008, footprint));
        billow += fraying * (billowsAt(point, 4.0) - wisps * billowsAt(point, 13.0));
      }
      inside = min(insideOf(excess, height, billow), 10.0 * min(height, 1.0 - height));
      edge = 0.02 + 0.4 * clouds.softness + 0.6 * least / scale;
      ++count;
      if (inside <= 0.0) {
        outside = vec2(metres, inside);
        metres += max(least, -inside * 0.13 * scale);
      } else if (outside.y < 0.0) {
        // Steps that start from the cloud's own surface leave no bands on it.
        metres = mix(outside.x, metres, outside.y / (outside.y - inside)) + 0.5 * least;
        outside.y = inside = 0.0;
      }
    } while (inside <= 0.0 && count < kMostSteps && metres < span.y);
    if (inside <= 0.0) break;

    float stride = min(least * (2.0 - through), span.y - metres);
    float taken = through * (1.0 - exp(-extinction * densityOf(inside, edge) * stride));
    float above = clouds.depth * max(cloudTop(excess) - height, 0.0) * mottlingOf(excess) * exp((1.3 - 3.5 * height) * billow) + 2.0 * inside;
    shares += taken * cloudShares(phases, depthToKey(point, key, edge, billowing), above);
    meanMetres += taken * metres;
    through -= taken;
    metres += stride;
  }

  float taken = 1.0 - through;
  outLight = vec4(0.0);
  if (taken < 1e-4) return;
  meanMetres = max(meanMetres / taken, 1.0);
  float opacity = min(taken / (1.0 - kOpaque), 1.0) * (1.0 - smoothstep(0.75, 1.0, meanMetres / clouds.reach));
  outLight = seenCloud(placeAt(view * (meanMetres / length(stretched))), shares / taken, opacity);
}
