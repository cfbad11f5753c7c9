#include "astro/satellites/sky_mask.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tellurion::astro {

SkyMask::SkyMask(std::vector<Degrees> elevations) : elevations_(std::move(elevations)) {
  assert(!elevations_.empty());
  lowest_ = std::ranges::min(elevations_);
  highest_ = std::ranges::max(elevations_);
  if (lowest_ == highest_) return;
  const std::size_t count = elevations_.size();
  for (const double degrees : {0.4, 2.0, 10.0}) {
    const auto reach = static_cast<std::size_t>(degrees / 360 * static_cast<double>(count)) + 2;
    Neighbourhoods& level = levels_.emplace_back(Neighbourhoods{degrees, {count, {90, -90}}});
    for (std::size_t i = 0; i < count; ++i) {
      auto& [low, high] = level.spans[i];
      for (std::size_t step = 0; step <= 2 * reach; ++step) {
        const double there = elevations_[(i + step + (count - 1) * reach) % count].degrees;
        low = std::min(low, there);
        high = std::max(high, there);
      }
    }
  }
}

double SkyMask::placeOf(Degrees azimuth) const {
  const double turns = azimuth.degrees / 360;
  return (turns - std::floor(turns)) * static_cast<double>(elevations_.size());
}

Degrees SkyMask::at(Degrees azimuth) const {
  const double place = placeOf(azimuth);
  const auto before = static_cast<std::size_t>(place);
  return Degrees(std::lerp(elevations_[before % elevations_.size()].degrees,
                           elevations_[(before + 1) % elevations_.size()].degrees,
                           place - static_cast<double>(before)));
}

Degrees SkyMask::leeway(Degrees azimuth, Degrees elevation) const {
  const auto outside = [&](double low, double high) {
    return std::max({low - elevation.degrees, elevation.degrees - high, 0.0});
  };
  double most = outside(lowest_.degrees, highest_.degrees);
  if (levels_.empty() || most > levels_.back().degrees) return Degrees(most);
  const std::size_t index = static_cast<std::size_t>(placeOf(azimuth)) % elevations_.size();
  const double narrowing = 0.99 * std::cos(elevation.radians());
  for (const auto& [degrees, spans] : levels_)
    most = std::max(
        most, std::min(outside(spans[index].first, spans[index].second), degrees * narrowing));
  return Degrees(most);
}

}  // namespace tellurion::astro
