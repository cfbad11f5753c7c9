// For both C++ and GLSL: each class's least angle in degrees, and its colour. They are the classes
// of Alpine avalanche maps.
#ifndef TELLURION_RENDER_SLOPE_CLASSES_H
#define TELLURION_RENDER_SLOPE_CLASSES_H

#define SLOPE_CLASSES(CLASS) \
  CLASS(30, 245, 228, 30)    \
  CLASS(35, 248, 140, 30)    \
  CLASS(40, 226, 30, 60)     \
  CLASS(45, 170, 70, 200)    \
  CLASS(50, 60, 50, 130)

#endif
