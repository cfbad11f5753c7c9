#include "analysis/radio/radio_ray.h"

#include <bit>
#include <cstdint>

#include "base/vectorised.h"

namespace tellurion {
namespace {

// Of unknown ground: far below any other, but finite when it is squared.
constexpr float kUnknownSlope = -1e6F;

// The least of along × (slope - slopes)² / (metres - along), which is ν² but for a factor, with its
// index in place of its last bits. Such floats are ordered as their bits are, and the least of
// integers is found in vectors.
TELLURION_VECTORISED std::int32_t leastEdge(const float* alongs, const float* slopes, int count,
                                            float metres, float slope, std::int32_t indexMask) {
  std::int32_t least = INT32_MAX;
  for (int i = 0; i < count; ++i) {
    const float below = slope - slopes[i];
    const float measure = alongs[i] * below * below / (metres - alongs[i]);
    least = std::min(least, (std::bit_cast<std::int32_t>(measure) & ~indexMask) | i);
  }
  return least;
}

}  // namespace

double RadioRay::slopeTo(double along, double ground) const {
  if (std::isnan(ground)) return kUnknownSlope;
  const double clutter =
      along >= kClutterFreeMetres && !isSeaSurface(ground) ? setting_.clutterMetres : 0;
  return (ground + clutter - setting_.transmitter.antenna) / along - bulge_ * along;
}

void RadioRay::add(double along, double ground) {
  const bool known = !std::isnan(ground);
  sums_.add(lastAlong_, lastGround_, along, known ? ground : lastGround_);
  lastAlong_ = along;
  if (known) lastGround_ = ground;
  unknownStrips_ += known ? 0 : 1;

  if (slopes_.size() % kBlock == 0) blockSlopes_.push_back(kUnknownSlope);
  alongs_.push_back(static_cast<float>(along));
  grounds_.push_back(static_cast<float>(ground));
  slopes_.push_back(static_cast<float>(slopeTo(along, ground)));
  blockSlopes_.back() = std::max(blockSlopes_.back(), slopes_.back());
}

void RadioRay::offer(double along, double ground) {
  const auto slope = static_cast<float>(slopeTo(along, ground));
  if (!(slope > slopes_.back())) return;
  alongs_.back() = static_cast<float>(along);
  grounds_.back() = static_cast<float>(ground);
  slopes_.back() = slope;
  blockSlopes_.back() = std::max(blockSlopes_.back(), slope);
}

std::array<int, 2> RadioRay::edges(int strips, double mast) {
  for (; inHull_ < strips; ++inHull_) {
    if (slopes_[inHull_] > kUnknownSlope)
      hull_.add({alongs_[inHull_], slopes_[inHull_] * alongs_[inHull_], inHull_});
  }
  const int horizon = hull_.horizonOfOrigin();
  if (horizon < 0) return {-1, -1};
  const auto metres = static_cast<float>(lastAlong_);
  const auto rise = static_cast<float>(lastGround_ + mast - setting_.transmitter.antenna -
                                       bulge_ * lastAlong_ * lastAlong_);
  const bool blocked = slopes_[horizon] * metres > rise;
  return {horizon, blocked ? hull_.horizonOf(metres, rise) : worstEdge(strips, rise / metres)};
}

// It need not lie on the hull, since the Fresnel zone is widest in the middle.
int RadioRay::worstEdge(int strips, float slope) const {
  // An edge loses nothing below ν = -0.78. The cell's own line may have it somewhat higher.
  constexpr double kLeastNu = 1.2;
  const auto metres = static_cast<float>(lastAlong_);
  auto least = static_cast<float>(kLeastNu * kLeastNu * setting_.wavelength / (2 * lastAlong_));
  int worst = -1;
  for (int first = (strips - 1) / kBlock * kBlock; first >= 0; first -= kBlock) {
    const float below = std::max(slope - blockSlopes_[first / kBlock], 0.0F);
    if (alongs_[first] * below * below >= least * (metres - alongs_[first])) continue;
    const std::int32_t found =
        leastEdge(&alongs_[first], &slopes_[first], std::min(kBlock, strips - first), metres, slope,
                  kBlock - 1);
    if (!(std::bit_cast<float>(found) < least)) continue;
    least = std::bit_cast<float>(found);
    worst = first + (found & (kBlock - 1));
  }
  return worst;
}

std::array<int, 3> RadioRay::flatEdges(int strips, double mast) {
  const auto antenna = static_cast<float>(setting_.transmitter.antenna);
  for (; inFlatHull_ < strips; ++inFlatHull_) {
    if (!std::isnan(grounds_[inFlatHull_]))
      flatHull_.add({alongs_[inFlatHull_], grounds_[inFlatHull_] - antenna, inFlatHull_});
  }
  const auto metres = static_cast<float>(lastAlong_);
  const float rise = static_cast<float>(lastGround_ + mast) - antenna;
  return {flatHull_.horizonOfOrigin(), flatHull_.horizonOf(metres, rise),
          flatHull_.highestOver(rise / metres)};
}

}  // namespace tellurion
