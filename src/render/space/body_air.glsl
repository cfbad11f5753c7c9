// The air of a body that is seen from afar, where it is a sphere of radius 1. Light is scattered once,
// with an allowance for the rest.
#include "render/chapman.glsl"
#include "render/space/body_params.h"

// `lowest` is the height at which the endless ray is level.
float columnsToSpace(float height, float rise, float lowest, float scale) {
  float beyond = columnsBeyond(height, rise, scale, 1.0);
  return rise > 0.0 ? beyond : max(2.0 * columnsBeyond(lowest, 0.0, scale, 1.0) - beyond, beyond);
}

vec3 uprightDepth() {
  return body.gasExtinction * body.gasScale + body.haze * body.hazeExtinction * body.hazeScale;
}

vec3 starlightInAir(float height, float rise) {
  float lowest = (1.0 + height) * sqrt(max(1.0 - rise * rise, 0.0)) - 1.0;
  float risen = rise > 0.0 ? 1.0 : smoothstep(-body.gasScale, 0.5 * body.gasScale, lowest);
  return risen * exp(-body.gasExtinction * body.gasScale * columnsToSpace(height, rise, lowest, body.gasScale) -
                     body.haze * body.hazeExtinction * body.hazeScale *
                         columnsToSpace(height, rise, lowest, body.hazeScale));
}

// On level ground, from the sky. It lingers as long as the star lights the air overhead.
vec3 skylightUnder(float rise) {
  float dusk = sqrt(4.0 * max(body.gasScale, body.hazeScale));
  float lit = rise < dusk ? pow(max(rise + dusk, 0.0), 2.0) / (4.0 * dusk) : rise;
  vec3 gas = body.gas * body.gasScale, haze = body.haze * body.hazeScale;
  vec3 downward = (0.5 * gas + (0.5 + 0.45 * body.hazeAsymmetry) * haze) / max(uprightDepth(), 1e-9);
  return lit * downward * (1.0 - exp(-uprightDepth() / max(lit, 0.05)));
}

// Adds what the air scatters between two distances past `lowest`, of which `dense` is the lower in
// the air, and carries the transmittance on.
void crossAir(vec3 lowest, vec3 ray, vec3 toStar, float dense, float thin, float weight, inout vec3 light,
              inout vec3 through) {
  const int kSteps = 6;
  float cosine = dot(ray, toStar), g = body.hazeAsymmetry;
  float gasPhase = 3.0 / 16.0 * (1.0 + cosine * cosine);
  float spread = 1.0 + g * g - 2.0 * g * cosine;
  float hazePhase = 2.0 * gasPhase * (1.0 - g * g) / ((2.0 + g * g) * spread * sqrt(spread));
  for (int i = 0; i < kSteps; ++i) {
    float share = (float(i) + 0.5) / kSteps;
    share = thin < dense ? 1.0 - share : share;
    vec3 point = lowest + ray * mix(dense, thin, share * (0.15 + 0.85 * share));
    float run = abs(thin - dense) * (0.15 + 1.7 * share) / kSteps;
    float radius = length(point);
    float height = max(radius - 1.0, 0.0), rise = dot(point, toStar) / radius;
    float gas = exp(-height / body.gasScale), haze = exp(-height / body.hazeScale);
    vec3 extinction = body.gasExtinction * gas + body.haze * body.hazeExtinction * haze;
    vec3 direct = starlightInAir(height, rise);
    vec3 diffuse = 0.55 * skylightUnder(rise);
    vec3 source = body.gas * gas * (direct * gasPhase + diffuse) + body.haze * haze * (direct * hazePhase + diffuse);
    vec3 left = exp(-extinction * run);
    light += weight * through * (1.0 - left) * source / max(extinction, 1e-12);
    through *= mix(vec3(1.0), left, weight);
  }
}
