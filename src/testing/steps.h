#pragma once

#include <cmath>
#include <vector>

namespace tellurion {

// From `first` up to `last`, with no error that grows from step to step.
inline std::vector<double> steps(double first, double last, double step) {
  std::vector<double> all(static_cast<std::size_t>(std::floor((last - first) / step + 1e-9)) + 1);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = first + static_cast<double>(i) * step;
  return all;
}

}  // namespace tellurion
