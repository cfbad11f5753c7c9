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
  vec3 depth = medium.extinction * (to - from);
  vec3 left = exp(-depth);
  // The mean transmittance over the step. In thin air the quotient would be all rounding.
  vec3 mean = mix(1.0 - 0.5 * depth, (1.0 - left) / max(depth, 0.01), step(0.01, depth));
  vec3 weight = through * mean * (to - from);
  through *= left;
  return Step(point / radius, height, medium, weight);
}

// Diffuse light is not the same from all round. Its shape is held as spherical harmonics up to the
// second order, of which five are not 0, since it is alike on each side of the Sun. Each is the mean
// of one of these over the light, with x towards the Sun and z up.
struct Harmonics {
  vec4 first;  // x, z, (3z² - 1) / 2 and x² - y².
  float last;  // xz.
};

Harmonics harmonicsOf(vec3 ray) {
  return Harmonics(vec4(ray.x, ray.z, 1.5 * ray.z * ray.z - 0.5, ray.x * ray.x - ray.y * ray.y),
                   ray.x * ray.z);
}

// What a metre of air scatters back along a ray, of a source in the direction `towards`.
vec3 scattered(Step at, vec3 ray, vec3 towards, sampler2D depthTable, sampler2D meanTable,
               sampler2D shapeTable, float asymmetry) {
  float rise = dot(at.up, towards);
  float cosine = dot(ray, towards);
  vec3 once = at.medium.rayleigh * rayleighPhase(cosine) + at.medium.mie * miePhase(cosine, asymmetry);

  float z = dot(ray, at.up);
  float x = (cosine - z * rise) * inversesqrt(max(1.0 - rise * rise, 1e-6));
  Harmonics here = harmonicsOf(vec3(x, sqrt(max(1.0 - x * x - z * z, 0.0)), z));
  vec4 mean = diffuseLight(meanTable, at.height, rise);
  vec4 shape = here.first * textureLod(shapeTable, inDiffuseTable(at.height, rise), 0.0);
  // The addition theorem. Each order is then weighed by the phase function's own.
  float firstOrder = 3.0 * (shape.x + shape.y);
  float secondOrder = 5.0 * (shape.z + 0.75 * shape.w + 3.0 * here.last * mean.a);
  float g = air.mieAsymmetry;
  return once * directLight(depthTable, at.height, rise) +
         mean.rgb * (at.medium.rayleigh * (1.0 + 0.1 * secondOrder) +
                     at.medium.mie * max(1.0 + g * firstOrder + g * g * secondOrder, 0.1));
}
