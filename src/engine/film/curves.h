// Smooth functions of one variable, from which a camera's moves are made.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace tellurion {

// The index of the interval of `knots` that holds `x`, or of the nearest. There are two at least.
std::size_t intervalOf(const std::vector<double>& knots, double x);

// The slope at a knot between two intervals with these slopes of their own: 0 at a turning point,
// and never so steep that a cubic would overshoot. Fritsch and Butland, "A method for constructing
// local monotone piecewise cubic interpolants", 1984.
double slopeBetween(double before, double after);

// Cubics through values at two or more rising knots. Its slope is continuous, and between two knots
// it stays between their values.
class MonotoneCurve {
 public:
  MonotoneCurve() = default;
  // If `eased`, it is level at both ends.
  MonotoneCurve(std::vector<double> knots, std::vector<double> values, bool eased);

  double at(double x) const;  // Constant beyond the ends.

 private:
  std::vector<double> knots_, values_, slopes_;
};

// The samples at whole numbers, averaged under a tent of `reach` each way and joined by a cubic
// B-spline. It has two continuous derivatives, keeps a straight line as it is, and reads samples
// less than `reach` + 2 from `x`.
template <class Sample>
auto smoothedAt(double x, std::int64_t reach, const Sample& sample) {
  const auto first = static_cast<std::int64_t>(std::floor(x)) - 1;
  const double u = x - std::floor(x), v = 1 - u;
  const std::array<double, 4> spline{v * v * v, 4 - 3 * u * u * (1 + v), 4 - 3 * v * v * (1 + u),
                                     u * u * u};
  // Differences from one sample, so that what is constant stays exactly so.
  const auto origin = sample(first + 1);
  auto sum = origin * 0.0;
  for (std::int64_t k = first - reach; k <= first + 3 + reach; ++k) {
    double weight = 0;
    for (std::int64_t i = 0; i < 4; ++i) {
      const std::int64_t tent = reach + 1 - std::abs(k - first - i);
      if (tent > 0) weight += spline[static_cast<std::size_t>(i)] * static_cast<double>(tent);
    }
    sum += (sample(k) - origin) * weight;
  }
  return origin + sum / static_cast<double>(6 * (reach + 1) * (reach + 1));
}

}  // namespace tellurion
