#ifndef TELLURION_RENDER_COLOUR_GLSL
#define TELLURION_RENDER_COLOUR_GLSL

// Textures and finished pictures hold sRGB. The simple light takes its curve as a square, which is
// undone exactly and is several times cheaper on a software driver.
vec3 lightFromColour(vec3 colour) {
  return colour * colour;
}

vec3 colourFromLight(vec3 light) {
  return sqrt(light);
}

// Rolls off only the brightest light, so that imagery and pale maps keep their colours.
vec3 toneMap(vec3 light) {
  const float kKnee = 0.94;
  vec3 excess = max(light - kKnee, 0.0);
  return light - excess * excess / (excess + (1.0 - kKnee));
}

// What a pass writes for a lit pixel. A plain target gets the tone mapping here, saving a pass.
vec4 litPixel(vec3 light, bool hdrTarget) {
  return vec4(hdrTarget ? light : colourFromLight(toneMap(light)), 1.0);
}

#endif
