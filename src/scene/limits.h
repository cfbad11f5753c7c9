#pragma once

namespace tellurion::scene {

// Past this a number is a mistake, and its square overflows a float.
inline constexpr double kLargest = 1e18;

// Of a property that is a number.
struct Limits {
  double least = -kLargest, most = kLargest;
  double usualMost = most, usualLeast = least;  // What a slider spans.
};

}  // namespace tellurion::scene
