// The images of occlusion hold, for every second pixel each way, the share of the sky that it sees
// and its depth. They have a border of depth 0, as has all that lies outside the whole picture.
#ifndef TELLURION_RENDER_OCCLUSION_OPENNESS_GLSL
#define TELLURION_RENDER_OCCLUSION_OPENNESS_GLSL

const int kOpennessBorder = 2;

// 1 for the depths of one surface, and 0 across a silhouette.
vec4 alikeInDepth(vec4 depths, vec4 expected) {
  return clamp(1.5 - abs(depths - expected) / (0.02 * abs(expected) + 1e-30), 0.0, 1.0);
}

#endif
