#version 450
// Gathers the light that reaches a point from all round, given an earlier estimate of it. From an
// estimate of none this is Hillaire's table of multiple scattering. Each further round carries light
// further from where it first fell, as twilight needs.
#include "render/atmosphere/scattering.glsl"

layout(set = 0, binding = 5) uniform sampler2D earlierIrradiance;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outMean;  // Of the radiance, over all directions.
// On level ground. Alpha is the share of it that a wall gains by facing the Sun.
layout(location = 1) out vec4 outIrradiance;
layout(location = 2) out vec4 outShapes[3];

const int kRowsUp = 8, kRowsDown = 5, kColumns = 6, kSteps = 14;

void main() {
  vec2 entry = diffuseEntry(ofTexel(gl_FragCoord.xy, kDiffuseTableSize));
  float height = clamp(entry.x, 1.0, air.top - 1.0);
  vec3 sun = vec3(sqrt(max(1.0 - entry.y * entry.y, 0.0)), 0.0, entry.y);
  float horizon = horizonRise(height);

  vec3 mean = vec3(0.0), returned = vec3(0.0), level = vec3(0.0), sunward = vec3(0.0);
  mat3x4 shape = mat3x4(0.0);
  float fifth = 0.0;
  for (int row = 0; row < kRowsUp + kRowsDown; ++row) {
    // The rows crowd towards the horizon, where the sky is brightest.
    bool down = row >= kRowsUp;
    float rows = down ? kRowsDown : kRowsUp;
    float share = (float(down ? row - kRowsUp : row) + 0.5) / rows;
    float span = (down ? -1.0 : 1.0) - horizon;
    float rise = horizon + span * (share * share + 0.25 / (rows * rows));

    for (int column = 0; column < kColumns; ++column) {
      // And the columns towards the Sun.
      float turn = (float(column) + 0.5) / kColumns;
      float azimuth = kPi * turn * (0.4 + 0.6 * turn);
      float solidAngle = 2.0 * kPi / kColumns * (0.4 + 1.2 * turn) * abs(span) * 2.0 * share / rows;
      vec3 ray = vec3(vec2(cos(azimuth), sin(azimuth)) * sqrt(1.0 - rise * rise), rise);
      Path path = pathFrom(height, ray, down);
      vec3 light = vec3(0.0), through = vec3(1.0);
      for (int i = 0; i < kSteps; ++i) {
        Step at = takeStep(path, i, kSteps, through);
        light += at.weight * scattered(at, ray, sun);
        returned += at.weight * (at.medium.rayleigh + at.medium.mie * (1.0 - straightOn())) * solidAngle;
      }
      if (down) {
        float sunRise = dot(normalize(path.start + ray * path.metres), sun);
        light += through * air.groundAlbedo / kPi *
                 (directLight(depthTable, 0.0, sunRise) * max(sunRise, 0.0) +
                  diffuseLight(earlierIrradiance, 0.0, sunRise).rgb);
      }
      mean += light * solidAngle;
      shape += outerProduct(fourHarmonics(ray), light * solidAngle);
      fifth += fifthHarmonic(ray) * light.g * solidAngle;
      level += light * solidAngle * max(rise, 0.0);
      if (!down) sunward += light * solidAngle * ray.x;
    }
  }
  mean /= 4.0 * kPi;
  returned /= 4.0 * kPi;

  // The air round the point gives a share of any gain back, and of that again: a geometric series.
  vec3 gain = max(mean - diffuseLight(meanTable, height, entry.y).rgb, 0.0);
  const float kDark = 1e-14;
  mean += gain * returned / (1.0 - returned) + kDark;
  outMean = vec4(log2(mean), fifth / (4.0 * kPi * mean.g));
  for (int i = 0; i < 3; ++i) outShapes[i] = shape[i] / (4.0 * kPi * mean[i]);
  outIrradiance = vec4(log2(level + kDark), min(0.5 * sunward.g / (level.g + kDark), 0.9));
}
