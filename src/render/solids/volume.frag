#version 450
#include "render/drape/paint.glsl"
#include "render/solids/volume_params.h"

layout(constant_id = 0) const bool kHdrTarget = false;
layout(constant_id = 1) const bool kDome = false;
layout(constant_id = 2) const bool kHollow = true;
layout(constant_id = 3) const bool kSector = true;
layout(constant_id = 4) const bool kFloored = true;
layout(constant_id = 5) const bool kRoofed = true;

layout(set = 0, binding = 1) uniform sampler2D depth;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outColour;

const float kFar = 1e20;
const int kOuter = 0, kInner = 1, kFloor = 2, kCeiling = 3, kSides = 4, kNone = 5;

// The ray, from a point near the volume, which keeps the roots precise for a distant eye.
vec3 origin, ray;
float groundAlong, pixelAngle;
// What it has met: the share of light that its surfaces let through, and the pixels to the nearest edge.
float clear = 1.0, toEdge = kFar;
float logClear;  // Of the fill.

// These give a surface's inward normal, and then how far inside it a point is.

vec4 wall(vec2 range, vec3 p) {
  if (kDome) {
    vec3 squash = vec3(1.0, 1.0, 1.0 / frame.exaggeration);
    vec3 outward = p * squash * squash;
    float away = length(p * squash);
    return vec4(-outward, (range.x - away) * away) / max(length(outward), 1e-9);
  }
  // Upright on a round body, a cylinder is a cone.
  float aside = max(length(p.xy), 1e-9);
  return vec4(-range.y * p.xy / aside, range.x,
              range.x * (volume.bodyRadius + p.z) - range.y * aside);
}

vec4 above(float height, vec3 p) {
  vec3 fromCore = vec3(p.xy, p.z + volume.bodyRadius);
  float away = length(fromCore);
  float own = (dot(p, p) + 2.0 * volume.bodyRadius * p.z) / (away + volume.bodyRadius);
  return vec4(fromCore / away, own - height);
}

vec4 side(float hand, vec3 p) {
  vec3 inward = vec3(-hand * volume.halfSweep.y, volume.halfSweep.x, 0.0);
  return vec4(inward, dot(inward, p));
}

vec4 wedge(vec3 p) {
  // Behind a narrow sector, or ahead in a wide one, the nearest thing is the axis.
  float aside = max(length(p.xy), 1e-9);
  vec4 toAxis = vec4(p.xy / aside, 0.0, aside) * (volume.halfSweep.y > 0.0 ? -1.0 : 1.0);
  return dot(vec2(abs(p.x), p.y), volume.halfSweep) < 0.0 ? toAxis : side(p.x < 0.0 ? -1.0 : 1.0, p);
}

vec4 tighter(vec4 a, vec4 b) {
  return b.w < a.w ? b : a;
}

vec4 tightestBut(int surface, vec3 p) {
  vec4 least = vec4(0.0, 0.0, 1.0, kFar);
  if (surface != kOuter) least = wall(volume.outer, p);
  if (kHollow && surface != kInner) least = tighter(least, -wall(volume.inner, p));
  if (kFloored && surface != kFloor) least = tighter(least, above(volume.floorHeight, p));
  if (kRoofed && surface != kCeiling) least = tighter(least, -above(volume.ceilingHeight, p));
  if (kSector && surface != kSides) least = tighter(least, wedge(p));
  return least;
}

bool isSeen(float along) {
  return along > -volume.skip && along < groundAlong;
}

float pixelMetres(float along) {
  return (along + volume.skip) * pixelAngle;
}

// The ray crosses a surface, which the others may have cut away there.
void meet(int surface, float along, vec3 normal, bool real) {
  vec4 other = tightestBut(surface, origin + along * ray);
  float facing = dot(normal, ray);
  // How fast the crossing nears that cut, for a step across the picture.
  float pace = length(other.xyz * facing - normal * dot(other.xyz, ray)) / max(abs(facing), 0.02);
  // Beyond the cut, a grazing ray would otherwise find it near from far away.
  float pixels = other.w / (clamp(pace, 0.01, other.w < 0.0 ? 2.0 : kFar) * pixelMetres(along));
  if (!real || !isSeen(along)) return;
  toEdge = min(toEdge, abs(pixels));
  float rim = 1.0 - abs(facing);
  float opacity = 1.0 - exp2(logClear * (0.5 + 2.0 * rim * rim * rim));
  clear *= 1.0 - clamp(pixels + 0.5, 0.0, 1.0) * opacity;
}

// The surface p·(scale p) + 2 lift p.z + constant = 0.
void meetQuadric(int surface, vec3 scale, float lift, float constant) {
  vec3 start = scale * origin + vec3(0.0, 0.0, lift);  // Half the gradient.
  float a = dot(ray, scale * ray);
  a = abs(a) < 1e-12 ? 1e-12 : a;
  float b = dot(ray, start);
  float c = dot(origin, start) + lift * origin.z + constant;
  float discriminant = b * b - a * c;
  float q = -(b + (b < 0.0 ? -1.0 : 1.0) * sqrt(max(discriminant, 1e-20)));
  meet(surface, q / a, normalize(start + q / a * scale * ray), discriminant > 0.0);
  meet(surface, c / q, normalize(start + c / q * scale * ray), discriminant > 0.0);

  // Where the ray grazes it, there is its outline.
  float along = -b / a;
  float metres = abs(discriminant / a) / (2.0 * length(start + along * scale * ray));
  if (isSeen(along) && tightestBut(surface, origin + along * ray).w > 0.0) {
    toEdge = min(toEdge, metres / pixelMetres(along));
  }
}

void meetWall(int surface, vec2 range) {
  vec2 square = range * range;
  if (kDome) {
    meetQuadric(surface, vec3(1.0, 1.0, 1.0 / (frame.exaggeration * frame.exaggeration)), 0.0,
                -square.x);
  } else {
    float lift = -square.x * volume.bodyRadius;
    meetQuadric(surface, vec3(square.yy, -square.x), lift, lift * volume.bodyRadius);
  }
}

void meetLevel(int surface, float height) {
  meetQuadric(surface, vec3(1.0), volume.bodyRadius, -height * (2.0 * volume.bodyRadius + height));
}

void meetSide(float hand) {
  vec4 plane = side(hand, origin);
  float facing = dot(plane.xyz, ray);
  float along = -plane.w / (abs(facing) < 1e-9 ? 1e-9 : facing);
  vec2 p = (origin + along * ray).xy;
  meet(kSides, along, plane.xyz, dot(vec2(hand * p.x, p.y), volume.halfSweep) > 0.0);
}

// The edge in which the sides meet.
void meetAxis() {
  float flatness = max(dot(ray.xy, ray.xy), 1e-12);
  float along = -dot(origin.xy, ray.xy) / flatness;
  vec3 p = origin + along * ray;
  if (isSeen(along) && tightestBut(kSides, p).w > 0.0) {
    toEdge = min(toEdge, length(p.xy) / pixelMetres(along));
  }
}

// From the eye to the ground in a pixel.
vec3 groundAt(ivec2 pixel, mat3 fromView) {
  vec2 at = 2.0 * (vec2(pixel) + 0.5) / frame.pixels - 1.0;
  float nearness = texelFetch(depth, clamp(pixel, ivec2(0), ivec2(frame.pixels) - 1), 0).r;
  return fromView * vec3(frame.window.xy + frame.window.zw * vec2(at.x, -at.y), 1.0) *
         (frame.clipFromView[3].z / max(nearness, 1e-12));
}

// Of the steps to the two neighbours, the shorter is the one that does not leap a ridge.
vec3 groundStep(ivec2 pixel, ivec2 way, vec3 here, mat3 fromView) {
  vec3 on = groundAt(pixel + way, fromView) - here;
  vec3 back = here - groundAt(pixel - way, fromView);
  return dot(on, on) < dot(back, back) ? on : back;
}

void main() {
  mat3 fromView = mat3(volume.viewRight, volume.viewUp, volume.viewForward);
  vec3 inView = vec3(frame.window.xy + frame.window.zw * vec2(clip.x, -clip.y), 1.0);
  ray = normalize(fromView * inView);
  origin = volume.eye + volume.skip * ray;
  pixelAngle = 2.0 * frame.window.z / frame.pixels.x / length(inView);
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 ground = groundAt(pixel, fromView);
  groundAlong = length(ground) - volume.skip;

  Paint paint = paintOf(volume.paint);
  logClear = log2(max(1.0 - paint.fill.a, 1e-30));
  meetWall(kOuter, volume.outer);
  if (kHollow) meetWall(kInner, volume.inner);
  if (kFloored) meetLevel(kFloor, volume.floorHeight);
  if (kRoofed) meetLevel(kCeiling, volume.ceilingHeight);
  if (kSector) {
    meetSide(-1.0);
    meetSide(1.0);
    meetAxis();
  }

  vec4 nearest = tightestBut(kNone, volume.eye + ground);
  vec2 pace = vec2(dot(nearest.xyz, groundStep(pixel, ivec2(1, 0), ground, fromView)),
                   dot(nearest.xyz, groundStep(pixel, ivec2(0, 1), ground, fromView)));
  float groundPixel = pixelMetres(groundAlong);
  float toCut = abs(nearest.w) / clamp(length(pace), 1e-3 * groundPixel, 40.0 * groundPixel);
  if (length(ground) > 1e9) toCut = kFar;

  // The cut is brighter than the other edges, and glows.
  if (toCut < toEdge) paint.stroke.rgb = mix(paint.stroke.rgb, paint.stroke.aaa, 0.3);
  float glow = max(1.0 - toCut / (GLOW_PIXELS * frame.pixelRatio), 0.0);
  vec4 fill = paint.fill * ((1.0 - clear) / max(paint.fill.a, 1e-6));
  fill = over(paint.stroke * (0.3 * glow * glow * min(paint.width, 1.0)), fill);
  outColour = forTarget(over(lineAt(paint, min(toEdge, toCut)), fill), kHdrTarget);
}
