#ifndef TELLURION_RENDER_POST_FILTERS_GLSL
#define TELLURION_RENDER_POST_FILTERS_GLSL

// So that one bad pixel does not spread.
vec4 finite(vec4 light) {
  return mix(vec4(0.0), min(light, 65504.0), greaterThan(light, vec4(0.0)));
}

// The mean of four bilinear samples round a point.
vec4 meanAround(sampler2D image, vec2 uv, vec2 reach) {
  vec2 other = vec2(reach.x, -reach.y);
  return 0.25 * (textureLod(image, uv - reach, 0.0) + textureLod(image, uv + reach, 0.0) +
                 textureLod(image, uv - other, 0.0) + textureLod(image, uv + other, 0.0));
}

// A cubic B-spline from four bilinear samples (Sigg and Hadwiger, 2005). `point` is in texels.
vec4 splineAt(sampler2D image, vec2 point) {
  vec2 corner = floor(point - 0.5), f = point - 0.5 - corner;
  vec2 second = 2.0 / 3.0 + f * f * (0.5 * f - 1.0), fourth = f * f * f / 6.0;
  vec2 near = second + (1.0 - f) * (1.0 - f) * (1.0 - f) / 6.0;
  vec2 size = vec2(textureSize(image, 0));
  vec2 a = (corner - 0.5 + second / near) / size;
  vec2 b = (corner + 1.5 + fourth / (1.0 - near)) / size;
  return mix(mix(textureLod(image, b, 0.0), textureLod(image, vec2(a.x, b.y), 0.0), near.x),
             mix(textureLod(image, vec2(b.x, a.y), 0.0), textureLod(image, a, 0.0), near.x),
             near.y);
}

#endif
