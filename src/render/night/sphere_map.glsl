#ifndef TELLURION_RENDER_NIGHT_SPHERE_MAP_GLSL
#define TELLURION_RENDER_NIGHT_SPHERE_MAP_GLSL

// Reads a map with longitude 0 in its middle and north at its top, blurred over `radians`.
vec3 sphereColourAt(sampler2D map, vec3 direction, float radians) {
  const float kHalfTurn = 3.14159265;
  float rows = float(textureSize(map, 0).y);
  float texels = max(radians * rows / kHalfTurn, 1.0);
  float east = atan(direction.y, direction.x + 1e-20) / (2.0 * kHalfTurn) + 0.5;
  float south = atan(length(direction.xy), direction.z) / kHalfTurn;
  // The sampler repeats, and would join the poles.
  float margin = min(texels / rows, 0.5);
  return textureLod(map, vec2(east, clamp(south, margin, 1.0 - margin)), log2(texels)).rgb;
}

float sphereMapAt(sampler2D map, vec3 direction, float radians) {
  return sphereColourAt(map, direction, radians).r;
}

#endif
