// The 3D noise of noise/simplex_kernel.h, with its gradient. Working it out costs a software driver
// less than reading a texture would.
#ifndef TELLURION_RENDER_CLOUD_NOISE_GLSL
#define TELLURION_RENDER_CLOUD_NOISE_GLSL

vec4 simplexCorner(uint key, vec3 offset) {
  uint hash = (key ^ (key >> 15)) * 0x2C1B3C6Du;
  vec3 gradient = vec3(ivec3(uvec3(hash) << uvec3(0, 7, 14)));
  float reach = max(0.5 - dot(offset, offset), 0.0);
  float slope = dot(gradient, offset);
  return reach * reach * reach * vec4(reach * gradient - 8.0 * slope * offset, reach * slope);
}

// The gradient, then the value, whose deviation is 1.
vec4 unitNoise(vec3 point, uint seed) {
  const uvec3 kKeys = uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
  vec3 skewed = point + (point.x + point.y + point.z) / 3.0;
  vec3 cell = floor(skewed);
  vec3 inCell = skewed - cell;
  vec3 offset = inCell - (inCell.x + inCell.y + inCell.z) / 6.0;
  bvec3 ahead = bvec3(inCell.x >= inCell.y, inCell.y >= inCell.z, inCell.z > inCell.x);
  bvec3 first = bvec3(ahead.x && !ahead.z, ahead.y && !ahead.x, ahead.z && !ahead.y);
  bvec3 second = bvec3(ahead.x || !ahead.z, ahead.y || !ahead.x, ahead.z || !ahead.y);

  uvec3 keys = uvec3(ivec3(cell)) * kKeys;
  uint key = seed * 0x7FEB352Du + keys.x + keys.y + keys.z;
  uvec3 toFirst = mix(uvec3(0), kKeys, first), toSecond = mix(uvec3(0), kKeys, second);
  return 277.2 / 2147483648.0 * (simplexCorner(key, offset) +
         simplexCorner(key + toFirst.x + toFirst.y + toFirst.z, offset - vec3(first) + 1.0 / 6.0) +
         simplexCorner(key + toSecond.x + toSecond.y + toSecond.z, offset - vec3(second) + 1.0 / 3.0) +
         simplexCorner(key + kKeys.x + kKeys.y + kKeys.z, offset - 0.5));
}

#endif
