// The ground under a pixel, from the tile's heights rather than its mesh.
#include "render/aids/ink.glsl"
#include "render/terrain/heights.glsl"

// For tiles whose samples are several pixels apart, where bilinear pieces would show their corners.
layout(constant_id = 1) const bool kCubic = false;

layout(set = 1, binding = 1) uniform sampler2DArray relief;

struct Surface {
  // The height is their sum. A float that held it all would be too coarse from a metre away.
  float base, above;
  float metresPerPixel;  // Of height.
  vec2 fall;             // With kCubic: metres per sample, smoothed as in Horn's slope.
  vec3 tilt;             // The normal minus the vertical.
  float known;
};

vec4 around(vec2 corner) {
  return textureGather(heights, vec3(corner / vec2(textureSize(heights, 0).xy), tile.heights.w));
}

// The columns are the coefficients of 1, t, t² and t³ in the weights of four samples.
const mat4 kCatmullRom =
    mat4(0.0, 1.0, 0.0, 0.0, -0.5, 0.0, 0.5, 0.0, 1.0, -2.5, 2.0, -0.5, -0.5, 1.5, -1.5, 0.5);
const mat4 kBSpline =
    mat4(1.0, 4.0, 1.0, 0.0, -3.0, 0.0, 3.0, 0.0, 3.0, -6.0, 3.0, 0.0, -1.0, 3.0, -3.0, 1.0) / 6.0;

// The gradient, then the value.
vec3 spline(mat4 basis, mat4 rows, vec2 t) {
  vec2 t2 = t * t;
  vec4 across = basis * vec4(1.0, t.x, t2.x, t2.x * t.x);
  vec4 acrossRate = basis * vec4(0.0, 1.0, 2.0 * t.x, 3.0 * t2.x);
  vec4 level = rows * (basis * vec4(1.0, t.y, t2.y, t2.y * t.y));
  vec4 rate = rows * (basis * vec4(0.0, 1.0, 2.0 * t.y, 3.0 * t2.y));
  return vec3(dot(level, acrossRate), dot(rate, across), dot(level, across));
}

Surface surfaceAt(vec2 uv) {
  mat2 samplesPerPixel = mat2(dFdx(uv), dFdy(uv)) * tile.heights.z;
  // With several samples a pixel's centre may lie far off a thin triangle.
  uv = clamp(uv, 0.0, 1.0);
  vec2 at = tile.heights.xy + uv * tile.heights.z;
  vec2 cell = floor(at);
  vec2 t = at - cell;

  Surface surface;
  vec3 here;
  if (kCubic) {
    vec4 a = around(cell), b = around(cell + vec2(2.0, 0.0));
    vec4 c = around(cell + vec2(0.0, 2.0)), d = around(cell + 2.0);
    surface.base = a.y;
    mat4 rows = mat4(a.wz, b.wz, a.xy, b.xy, c.wz, d.wz, c.xy, d.xy) - a.y;
    here = spline(kCatmullRom, rows, t);
    // The spline ripples beside a bank, which would draw rings on level water.
    if (abs(rows[1].z) + abs(rows[2].y) + abs(rows[2].z) < 1e-3) here = vec3(0.0);
    surface.fall = spline(kBSpline, rows, t).xy;
  } else {
    vec4 corners = around(cell + 1.0);
    surface.base = corners.w;
    corners -= corners.w;
    vec2 rows = mix(corners.wx, corners.zy, t.x);
    here = vec3(mix(corners.z, corners.y - corners.x, t.y), rows.y - rows.x,
                mix(rows.x, rows.y, t.y));
    surface.fall = vec2(0.0);
  }
  surface.above = here.z;
  // Down a skirt the place does not change, which would pass for room between lines.
  bool skirt = abs(determinant(samplesPerPixel)) <=
               1e-3 * length(samplesPerPixel[0]) * length(samplesPerPixel[1]);
  surface.metresPerPixel = skirt ? 1e6 : length(here.xy * samplesPerPixel);

  // The finest mip, since the mean of normals is flatter than the ground.
  vec4 texel = textureLod(relief, vec3(tile.relief.xy + uv * tile.relief.z, tile.relief.w), 0.0);
  surface.tilt = (texel.xyz * 255.0 - 128.0) / 127.0;
  surface.known = 1.0 - smoothstep(0.1, 0.5, texel.a);
  return surface;
}

struct Contour {
  float pixelsAway;
  float pixelsApart;
};

Contour nearestContour(Surface surface, float interval) {
  // Lines lie a little above their levels, so that water at exactly that height is not flooded.
  const float kLift = 0.005;
  float height = surface.base - round(surface.base / interval) * interval + surface.above - kLift;
  float apart = interval / max(surface.metresPerPixel, 1e-7);
  return Contour(fromWhole(height / interval) * apart, apart);
}

// Fades lines before they crowd into moiré.
float room(Contour contour, float width) {
  return smoothstep(1.2 + width, 2.6 + 2.0 * width, contour.pixelsApart);
}
