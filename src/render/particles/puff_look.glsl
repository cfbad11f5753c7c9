// The shape of a flame, a puff of smoke or a burst of spray.
layout(set = 0, binding = 2) uniform sampler2D billows;  // Coarse, fine and speckled noise.

layout(location = 0) in vec4 cornerAndNoise;
layout(location = 1) in vec3 lit;
layout(location = 2) flat in vec4 hazeOpacity;
layout(location = 3) flat in vec4 flameRadius;
layout(location = 4) flat in vec2 spentAndKind;
layout(location = 0) out vec4 outColour;

// Premultiplied. A flame adds more light than it hides.
vec4 puffHere() {
  vec3 noise = textureLod(billows, cornerAndNoise.zw, 0.0).rgb * 2.0 - 1.0;
  float spent = spentAndKind.x;
  float burning = step(spentAndKind.y, 0.5), wet = step(1.5, spentAndKind.y);
  float ball = max(1.0 - dot(cornerAndNoise.xy, cornerAndNoise.xy), 0.0);
  float body = ball * (1.0 + 0.9 * noise.r + (0.5 - 0.25 * burning) * noise.g + 0.7 * wet * noise.b) - 0.16;

  float heat = max(body - 0.1 - 0.45 * spent, 0.0) * (1.25 - 0.6 * spent);
  float density = mix(smoothstep(0.0, 0.7 + 0.6 * spent, body), smoothstep(0.0, 0.22, heat), burning);
  // Cool edges are red, and the heart is near white.
  vec3 flame = flameRadius.rgb * heat * (1.6 + heat * vec3(2.6, 5.5, 8.0));
  vec3 light = lit * (1.0 + 0.5 * noise.r + 0.35 * noise.g) + flame;
  float hides = mix(1.0, 0.6, burning);
  return vec4(light + hazeOpacity.rgb * hides, hides) * (density * hazeOpacity.a);
}
