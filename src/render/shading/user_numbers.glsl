// The frame's numbers, and then the user's parameters. They are not uniforms, since lavapipe
// compiles a shader again for each draw if it branches on one. USER_SET must be defined.
layout(set = USER_SET, binding = 0, std430) readonly buffer UserNumbers {
  float time, pixelRatio;
  vec2 size;  // Of the whole picture.
  float own[];
} userNumbers;
