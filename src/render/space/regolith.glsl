#ifndef TELLURION_RENDER_SPACE_REGOLITH_GLSL
#define TELLURION_RENDER_SPACE_REGOLITH_GLSL

// McEwen's lunar-Lambert law (1991). By Lommel and Seeliger's term the full Moon is a flat disc, and
// Lambert's share grows with the phase angle. With a `regolith` of 0 it is Lambert's law.
float reflectedBy(vec3 normal, vec3 toLight, vec3 toEye, float regolith) {
  float lit = max(dot(normal, toLight), 0.0);
  float seen = max(dot(normal, toEye), 0.02);
  float flatness = mix(0.45, 1.0, smoothstep(0.0, 1.0, dot(toEye, toLight)));
  return mix(lit, 2.0 * lit / (lit + seen), flatness * regolith);
}

#endif
