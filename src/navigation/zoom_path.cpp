#include "navigation/zoom_path.h"

#include <cmath>

namespace tellurion {
namespace {

// The paper's rho squared: the trip peaks at a range near its length.
constexpr double kRise = 2;

}  // namespace

ZoomPath::ZoomPath(double fromRange, double toRange, double metres)
    : fromRange_(fromRange), toRange_(toRange), metres_(metres) {
  if (metres == 0) {
    length_ = std::abs(std::log(toRange / fromRange));
    return;
  }
  const double squares = toRange * toRange - fromRange * fromRange;
  const double reach = kRise * metres;
  start_ = -std::asinh((squares + reach * reach) / (2 * fromRange * reach));
  length_ = -std::asinh((squares - reach * reach) / (2 * toRange * reach)) - start_;
}

ZoomPath::Point ZoomPath::at(double share) const {
  if (metres_ == 0) return {share, fromRange_ * std::pow(toRange_ / fromRange_, share)};
  const double along = length_ * share;
  const double scale = fromRange_ / std::cosh(start_ + along);
  return {scale * std::sinh(along) / (kRise * metres_), scale * std::cosh(start_)};
}

}  // namespace tellurion
