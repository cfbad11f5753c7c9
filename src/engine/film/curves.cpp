#include "engine/film/curves.h"

#include <algorithm>

namespace tellurion {

std::size_t intervalOf(const std::vector<double>& knots, double x) {
  const auto after = std::upper_bound(knots.begin() + 1, knots.end() - 1, x);
  return static_cast<std::size_t>(after - knots.begin()) - 1;
}

double slopeBetween(double before, double after) {
  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

MonotoneCurve::MonotoneCurve(std::vector<double> knots, std::vector<double> values, bool eased)
    : knots_(std::move(knots)), values_(std::move(values)) {
  const auto slopeOf = [this](std::size_t i) {
    return (values_[i + 1] - values_[i]) / (knots_[i + 1] - knots_[i]);
  };
  const std::size_t last = knots_.size() - 1;
  slopes_.push_back(eased ? 0 : slopeOf(0));
  for (std::size_t i = 1; i < last; ++i)
    slopes_.push_back(slopeBetween(slopeOf(i - 1), slopeOf(i)));
  slopes_.push_back(eased ? 0 : slopeOf(last - 1));
}

double MonotoneCurve::at(double x) const {
  const std::size_t i = intervalOf(knots_, x);
  const double width = knots_[i + 1] - knots_[i];
  const double u = std::clamp((x - knots_[i]) / width, 0.0, 1.0), v = 1 - u;
  return std::lerp(values_[i], values_[i + 1], u * u * (3 - 2 * u)) +
         width * u * v * (slopes_[i] * v - slopes_[i + 1] * u);
}

}  // namespace tellurion
