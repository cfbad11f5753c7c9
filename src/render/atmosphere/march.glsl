// Steps along a ray through the air, round a centre at the origin.
#include "render/atmosphere/medium.glsl"

struct Path {
  vec3 start, ray;
  float metres;
};

// From a height over the z axis, to the ground if `grounded` and else to space.
Path pathFrom(float height, vec3 ray, bool grounded) {
  float outer = air.radius + air.top;
  vec3 start = vec3(0.0, 0.0, air.radius + height);
  if (height > air.top) {
    // By way of its lowest point, so that a distant eye loses no precision.
    vec3 lowest = start.z * vec3(-ray.xy * ray.z, dot(ray.xy, ray.xy));
    start = lowest - ray * sqrt(max(outer * outer - dot(lowest, lowest), 0.0));
    height = air.top;
  }
  float along = dot(start, ray);
  float below = horizonSquared(height);
  float toGround = below / max(sqrt(max(along * along - below, 0.0)) - along, 1e-3);
  float toSpace = sqrt(along * along + max(horizonSquared(air.top) - below, 0.0)) - along;
  return Path(start, ray, grounded ? toGround : toSpace);
}

// The distance at a share of the steps. They are shortest where the air is densest.
float stepTo(Path path, float share) {
  float lowest = clamp(-dot(path.start, path.ray), 0.0, path.metres);
  float root = share * (sqrt(lowest) + sqrt(path.metres - lowest)) - sqrt(lowest);
  return lowest + root * abs(root);
}

// The mean cosine of the aerosol's phase function.
float meanMieCosine() {
  float g = air.mieAsymmetry;
  return 0.6 * g * (4.0 + g * g) / (2.0 + g * g);
}

// The share of what the aerosol scatters that goes so nearly straight on that it counts as not
// scattered. A few harmonics can then describe the rest (Wiscombe's delta-M method, 1977). His
// full share makes the horizon too bright, where light comes from a narrow band.
float straightOn() {
  float g = meanMieCosine();
  return 0.3 * g * g * g;
}

struct Step {
  vec3 up;
  float height;
  Medium medium;
  vec3 weight;  // Of what a metre of it scatters, seen from the path's start.
};

// `through` is the transmittance so far, and is carried past the step.
Step takeStep(Path path, int index, int steps, inout vec3 through) {
  float from = stepTo(path, float(index) / float(steps));
  float to = stepTo(path, float(index + 1) / float(steps));
  vec3 point = path.start + path.ray * (0.5 * (from + to));
  float radius = length(point);
  float height = clamp(radius - air.radius, 0.0, air.top);
  Medium medium = mediumAt(height);
  vec3 depth = (medium.extinction - medium.mie * straightOn()) * (to - from);
  vec3 left = exp(-depth);
  // The mean transmittance over the step. In thin air the quotient would be all rounding.
  vec3 mean = mix(1.0 - 0.5 * depth, (1.0 - left) / max(depth, 0.01), step(0.01, depth));
  vec3 weight = through * mean * (to - from);
  through *= left;
  return Step(point / radius, height, medium, weight);
}
