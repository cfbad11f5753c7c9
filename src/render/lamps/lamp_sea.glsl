// The water round the lamps.
#ifndef TELLURION_RENDER_LAMPS_LAMP_SEA_GLSL
#define TELLURION_RENDER_LAMPS_LAMP_SEA_GLSL

// The eye or a lamp is under water.
layout(constant_id = 61) const bool kLampsInWater = false;

// As kDiffusion in water/body.glsl.
const float kLampDiffusion = 0.5;

struct Glint {
  vec3 fromEye;
  float spread;
  vec3 light;
};
// ShaderSea.
layout(set = 0, binding = 37, std430) readonly buffer LampSea {
  vec3 up;
  float eyeHeight;
  vec3 extinction;
  float curvature;
  float scattering, waveMetres;
  int glintCount;
  Glint glints[];
} lampSea;

float heightOverWater(vec3 fromEye) {
  return lampSea.eyeHeight + dot(fromEye, lampSea.up + fromEye * lampSea.curvature);
}

// Of the line between two points.
float metresInWater(vec3 from, vec3 to) {
  float first = heightOverWater(from), second = heightOverWater(to);
  return distance(from, to) * clamp(-min(first, second) / max(abs(first - second), 1e-4), 0.0, 1.0);
}

#endif
