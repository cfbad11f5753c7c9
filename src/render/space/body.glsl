// A body as an exact ellipsoid, with its air and its rings.
#include "render/night/sphere_map.glsl"
#include "render/space/backdrop.glsl"
#include "render/space/body_air.glsl"
#include "render/space/body_rings.glsl"
#include "render/space/regolith.glsl"

layout(constant_id = 0) const bool kAir = false;
layout(constant_id = 1) const bool kRings = false;
layout(constant_id = 2) const bool kShadowed = false;
layout(constant_id = 3) const bool kCities = false;

layout(set = 0, binding = 2) uniform sampler2D face;
layout(set = 0, binding = 3) uniform sampler2D profile;
layout(set = 0, binding = 4) uniform sampler2D cities;

vec3 stretched(vec3 vector) {
  return vector * vec3(1.0, 1.0, body.stretch);
}

vec3 unstretched(vec3 vector) {
  return vector / vec3(1.0, 1.0, body.stretch);
}

// Where a ray meets the sphere, or else the point of the limb that it passes.
vec3 struckBy(vec3 lowest, vec3 ray) {
  float missed = dot(lowest, lowest);
  return lowest * inversesqrt(max(missed, 1.0)) - ray * sqrt(max(1.0 - missed, 0.0));
}

vec3 unshadowedAt(vec3 point, float pixel) {
  vec3 light = vec3(1.0);
  if (kShadowed) {
    vec3 toStar = normalize(body.toStar - point * body.starNearness);
    for (int i = 0; i < 4; ++i) {
      vec3 toOther = body.occluders[i].xyz - point;
      float showing = starShowing(toStar, body.starRadius, toOther, body.occluders[i].w);
      // The umbra is darkest in its middle.
      float outward = min(length(cross(toStar, toOther)) / max(body.occluders[i].w, 1e-9), 1.0);
      light *= showing + (i == 0 ? 1.0 - showing : 0.0) * body.umbra * (0.6 + 1.1 * outward * outward);
    }
  }
  if (kRings) {
    light *= pastRings(profile, point / body.ringsLength, body.toStar, body.starRadius, pixel / body.ringsLength);
  }
  return light;
}

// Its light as a share of white's, and its opacity.
vec4 globeSeen(vec3 lowest, vec3 ray, vec3 toEye, float eyeBack, out vec3 emitted) {
  mat2x3 across = mat2x3(dFdx(lowest), dFdy(lowest));
  float pixel = 0.5 * (length(across[0]) + length(across[1])) + 1e-9;

  // Four samples, since a crescent may be thinner than a pixel.
  const vec2 kSamples[] = vec2[](vec2(1, 3), vec2(3, -1), vec2(-1, -3), vec2(-3, 1));
  float cover = 0.0, lit = 0.0;
  for (int i = 0; i < 4; ++i) {
    vec3 passing = lowest + across * kSamples[i] / 8.0;
    float share = 0.25 * clamp((1.0 - length(passing)) / (0.5 * pixel) + 0.5, 0.0, 1.0);
    cover += share;
    lit += share * reflectedBy(normalize(stretched(struckBy(passing, ray))), body.toStar, toEye, body.regolith);
  }

  vec3 point = struckBy(lowest, ray);
  vec3 normal = normalize(stretched(point));
  float blur = pixel * inversesqrt(max(dot(normal, toEye), 0.05));
  vec3 albedo = lightFromColour(sphereColourAt(face, normal, blur)) * body.tint;
  vec3 unshadowed = unshadowedAt(unstretched(point), pixel);
  vec3 light = lit * unshadowed;
  vec3 faint = body.shine * reflectedBy(normal, body.toShine, toEye, body.regolith) + body.fill;
  // The rings light the night side, from their own side of the equator.
  if (kRings) faint += 0.02 * abs(normal.z) * (1.0 - abs(normal.z)) * (normal.z * body.toStar.z > 0.0 ? 1.0 : 0.3);
  float rise = dot(normal, body.toStar);
  emitted = vec3(0.0);
  if (kCities) {
    float built = sphereColourAt(cities, normal, blur).r;
    emitted = vec3(1.3, 0.8, 0.36) * built * (0.35 + 0.65 * built) * cover * body.cityLights *
              (1.0 - smoothstep(-0.11, 0.0, rise));
  }
  if (!kAir) return vec4(albedo * (light + faint * cover), cover);

  light = light * starlightInAir(0.0, max(rise, 0.0)) + (skylightUnder(rise) * unshadowed + faint) * cover;
  float missed = dot(lowest, lowest);
  float reach = sqrt(max(body.top * body.top - missed, 0.0)), ground = sqrt(max(1.0 - missed, 0.0));
  vec3 toStar = normalize(stretched(body.toStar));
  vec3 air = vec3(0.0), through = vec3(1.0);
  crossAir(lowest, ray, toStar, -ground, -max(min(reach, eyeBack), ground), 1.0, air, through);
  // What the air scatters forwards still shows the ground's colour.
  vec3 dimmed = pow(through, vec3(0.7));
  if (cover < 1.0) crossAir(lowest, ray, toStar, 0.0, reach, 1.0 - cover, air, through);
  emitted *= dimmed;
  return vec4(albedo * light * dimmed + air * unshadowed, 1.0 - (1.0 - cover) * through.g);
}

void main() {
  vec3 inView = pixelRay();
  // By way of the ray's point that is nearest to the centre, so that no precision is lost at any distance.
  vec3 nearest = mat3(body.bodyFromView) * cross(inView, cross(inView, body.centre)) * body.radii;
  vec3 direction = mat3(body.bodyFromView) * inView;
  float toNearest = body.radii * dot(inView, body.centre);

  float speed = length(stretched(direction));
  vec3 ray = stretched(direction) / speed;
  float shift = -dot(stretched(nearest), ray);
  vec3 lowest = stretched(nearest) + ray * shift;
  float ahead = step(0.0, toNearest);

  vec3 emitted;
  vec4 seen = globeSeen(lowest, ray, -direction, toNearest * speed + shift, emitted);
  float struck = (shift - sqrt(max(1.0 - dot(lowest, lowest), 0.0))) / speed;
  seen = vec4(seen.rgb * body.gain + emitted, seen.a) * (ahead * body.globeOpacity);
#ifdef PLAIN
  // Colours are then blended, and not their squares.
  if (kFinishedColours) seen.rgb *= body.globeOpacity;
#endif
  float depth = body.forward / max(toNearest + struck, 1e-6);

  if (kRings) {
    float crossed = -nearest.z / (abs(direction.z) < 1e-9 ? 1e-9 : direction.z);
    vec3 point = vec3(nearest.xy + direction.xy * crossed, 0.0);
    float radius = min(length(point), 2.0 * body.ringsLength);
    vec4 rings = ringsSeen(profile, point, -direction, length(vec2(dFdx(radius), dFdy(radius))));
    rings = crossed > -toNearest && radius < body.ringsLength ? vec4(rings.rgb * body.gain, rings.a) : vec4(0.0);
    if (seen.a <= 0.0) depth = 1.0 / max(toNearest + crossed, 1e-6);
    seen = crossed < struck || ahead == 0.0 ? rings + seen * (1.0 - rings.a) : seen + rings * (1.0 - seen.a);
  }

  float radii = max(length(lowest), 1.0);
  seen.rgb += ahead * body.glare * max(1.0 / (radii * radii) - 1.0 / (body.glareRadii * body.glareRadii), 0.0);
  gl_FragDepth = min(depth * body.depth / inView.z, 1.0);
  showInSpace(inView, seen.rgb * body.opacity, seen.a * body.opacity, body.veiled, body.spared);
}
