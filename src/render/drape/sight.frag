#version 450
// A ring with a sensor. `tile.ownToo` is the box of texels beyond which all is unknown, and
// `tile.ownLast.xy` is SightLook::hatching.
layout(constant_id = 0) const bool kHdrTarget = false;
layout(constant_id = 1) const bool kPatterns = true;

#include "render/drape/bounds.glsl"

layout(set = 2, binding = 0) uniform sampler2D picture;  // As SightMap::Texel.

layout(location = 0) in vec4 uvHeightHaze;
layout(location = 1) in vec3 fromEye;
layout(location = 0) out vec4 outColour;

const int kMappingTexels = 4;

// Dark and light stripes side by side show on any ground. The period divides a map tile's side.
vec4 hatching() {
  float scale = max(round(frame.pixelRatio), 1.0);
  vec2 pixel = floor(gl_FragCoord.xy) + frame.origin;
  float across = mod(pixel.x + pixel.y, 8.0 * scale) / scale;
  return across < 2.0   ? premultiplied(vec4(0.1, 0.1, 0.1, 0.55))
         : across < 3.0 ? premultiplied(vec4(1.0, 1.0, 1.0, 0.55))
                        : vec4(0.0);
}

void main() {
  vec2 point = uvHeightHaze.xy * tile.own.y;
  mat2 fromPixels = mat2(dFdx(point), dFdy(point));
  Footprint pixel = footprintOf(point);
  Cell cell = cellAt(uvHeightHaze.xy);
  if (cell.start == cell.end) discard;
  int at = cell.start;
  uvec4 head = wordsAt(at);
  if (!serves(int(head.w), cell.point)) at += 1 + int(head.w >> kFlagBits);
  if (at >= cell.end) discard;
  head = wordsAt(at++);
  Paint paint = paintOf(head);
  // A software driver runs on in pixels that were discarded, where `head` is anything.
  int end = min(at + int(head.w >> kFlagBits), cell.end);

  vec3 s = quadraticAt(numbersAt(at), numbersAt(at + 1), cell.point);
  vec3 t = quadraticAt(numbersAt(at + 2), numbersAt(at + 3), cell.point);
  at += kMappingTexels;
  vec2 texel = vec2(s.x, t.x);
  mat2 change = transpose(mat2(s.yz, t.yz)) * fromPixels;
  vec2 size = vec2(textureSize(picture, 0));
  vec3 shares = textureGrad(picture, texel / size, change[0] / size, change[1] / size).rgb;
  if (texel != clamp(texel, vec2(0.0), size)) shares = vec3(0.0);
  if (any(lessThan(texel, tile.ownToo.xy)) || any(greaterThan(texel, tile.ownToo.zw))) {
    shares = vec3(0.0, 0.0, 1.0);
  }
  // A sector may pass between the centres of cells, and then nothing is known of that part.
  if (shares == vec3(0.0)) shares.z = tile.ownLast.y;
  shares /= max(shares.x + shares.y + shares.z, 1e-4);
  // Where cells are magnified, the edge between two is one pixel wide, and halfway between them.
  float sharpness = 1.0 / clamp(max(length(change[0]), length(change[1])), 1e-3, 1.0);
  shares = clamp((shares - 0.5) * sharpness + 0.5, 0.0, 1.0);
  vec4 colour = paint.fill * shares.x + hatching() * (shares.z * tile.ownLast.x);

  if (at < end) {
    bool patterned = kPatterns && (paint.flags & kPatternMask) != kSolid;
    colour = outlined(paint, colour, nearestBound(at, end, patterned, cell.point, pixel), patterned);
  }
  outColour = forTarget(colour, kHdrTarget);
}
