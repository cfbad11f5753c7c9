// Finds a pixel's cell. `tile.own` holds the sheet's first texel row, the cells along its side, and
// the least and the most cells that a pixel is taken to span.
#include "render/drape/paint.glsl"
#include "render/terrain/terrain_params.h"

layout(set = 0, binding = 1) uniform usampler2D store;

uvec4 wordsAt(int index) {
  ivec2 texel = ivec2(index & ((1 << kStoreWidthBits) - 1), index >> kStoreWidthBits);
  return texelFetch(store, texel + ivec2(0, int(tile.own.x)), 0);
}

vec4 numbersAt(int index) {
  return uintBitsToFloat(wordsAt(index));
}

struct Cell {
  int start, end;
  vec2 point;  // The pixel, from the cell's centre.
};

Cell cellAt(vec2 uv) {
  vec2 point = uv * tile.own.y;
  vec2 cell = clamp(floor(point), 0.0, tile.own.y - 1.0);
  uvec4 list = wordsAt(int(cell.y * tile.own.y + cell.x));
  return Cell(int(list.x), int(list.y), point - cell - 0.5);
}

bool serves(int flags, vec2 point) {
  bool left = point.x < ((flags & kRisingCrease) != 0 ? -point.y : point.y);
  return (flags & kHalved) == 0 || left == ((flags & kLeftHalf) != 0);
}

// A quadratic's value, and then its gradient.
vec3 quadraticAt(vec4 low, vec4 high, vec2 p) {
  vec2 bend = vec2(2.0 * high.x * p.x + high.y * p.y, high.y * p.x + 2.0 * high.z * p.y);
  return vec3(low.x + dot(low.yz + 0.5 * bend, p), low.yz + bend);
}
