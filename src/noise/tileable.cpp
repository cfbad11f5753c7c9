#include "noise/tileable.h"

#include <algorithm>
#include <cmath>

namespace tellurion::noise {
namespace {

// Along each axis the noise fades into its copy one texture back, so that it ends as it began. The
// squares of the weights add up to 1, which keeps the contrast even.
std::array<std::vector<float>, 2> fadesAlong(std::size_t side) {
  std::array<std::vector<float>, 2> fades;
  for (std::size_t i = 0; i < side; ++i) {
    const float unit = static_cast<float>(i) / static_cast<float>(side);
    const float in = unit * unit * (3 - 2 * unit);
    const float length = std::sqrt(in * in + (1 - in) * (1 - in));
    fades[0].push_back((1 - in) / length);
    fades[1].push_back(in / length);
  }
  return fades;
}

template <std::size_t N>
std::vector<float> tileable(const Octaves& octaves, std::size_t side) {
  const auto fades = fadesAlong(side);
  const auto coordinate = [&](std::size_t index, std::size_t copy) {
    return static_cast<float>(index) / static_cast<float>(side) - static_cast<float>(copy);
  };
  const std::size_t rows = N == 2 ? side : side * side;
  std::vector<float> texels(rows * side);
  std::vector<float> values(side);
  std::array<std::vector<float>, N> axes;
  Points<N> points;
  for (std::size_t axis = 0; axis < N; ++axis) {
    axes[axis].resize(side);
    points[axis] = axes[axis];
  }

  for (std::size_t copies = 0; copies < std::size_t{1} << N; ++copies) {
    for (std::size_t x = 0; x < side; ++x) axes[0][x] = coordinate(x, copies & 1);
    for (std::size_t row = 0; row < rows; ++row) {
      float weight = 1;
      for (std::size_t axis = 1, rest = row; axis < N; ++axis, rest /= side) {
        const std::size_t copy = (copies >> axis) & 1;
        std::fill(axes[axis].begin(), axes[axis].end(), coordinate(rest % side, copy));
        weight *= fades[copy][rest % side];
      }
      simplex<N>(octaves, points, values);
      for (std::size_t x = 0; x < side; ++x) {
        texels[row * side + x] += weight * fades[copies & 1][x] * values[x];
      }
    }
  }
  for (float& texel : texels) texel = std::clamp(texel, -1.0F, 1.0F);
  return texels;
}

}  // namespace

std::vector<float> tileableSquare(const Octaves& octaves, int side) {
  return tileable<2>(octaves, side);
}

std::vector<float> tileableCube(const Octaves& octaves, int side) {
  return tileable<3>(octaves, side);
}

}  // namespace tellurion::noise
