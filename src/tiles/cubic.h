// Cubic interpolation between the middle two of four values, for floats and for Float4 by lane.
#pragma once

#include "tiles/blend.h"

namespace tellurion {

template <class Value>
Value lesser(Value a, Value b) {
  return a < b ? a : b;
}

template <class Value>
Value greater(Value a, Value b) {
  return a > b ? a : b;
}

inline Float4 catmullRomWeights(float t) {
  const Float4 cubic{-0.5F, 1.5F, -1.5F, 0.5F}, square{1, -2.5F, 2, -0.5F},
      linear{-0.5F, 0, 0.5F, 0};
  return ((cubic * t + square) * t + linear) * t + Float4{0, 1, 0, 0};
}

// Catmull-Rom with its tangents limited so that it never overshoots, and still has no kinks.
// Fritsch and Carlson, "Monotone piecewise cubic interpolation", 1980.
template <class Value>
[[gnu::always_inline]] inline Value monotoneCubic(Value before, Value from, Value to, Value after,
                                                  float t) {
  const Value step = to - from;
  const auto tangent = [&](Value other) {
    const Value most = 3 * greater(lesser(step, other), Value{});
    const Value least = 3 * lesser(greater(step, other), Value{});
    return lesser(greater((step + other) * 0.5F, least), most);
  };
  const Value start = tangent(from - before) - step, end = tangent(after - to) - step;
  return from + (step + (start * (1 - t) - end * t) * (1 - t)) * t;
}

}  // namespace tellurion
