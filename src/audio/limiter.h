#pragma once

#include <algorithm>
#include <array>

#include "audio/backend.h"

namespace tellurion::audio {

// Five milliseconds. Sources move, start and stop between blocks.
inline constexpr int kBlockFrames = 240;
inline constexpr double kBlockSeconds = double{kBlockFrames} / kSampleRate;
using Block = std::array<Stereo, kBlockFrames>;

// Lowers the gain just ahead of any peak that would clip, and leaves the rest as it is.
class Limiter {
 public:
  // 1 dB below full scale, which leaves room for the overshoot of AAC.
  static constexpr float kCeiling = 0.89F;

  // Returns the block before `next`.
  Block pass(const Block& next) {
    float peak = kCeiling;
    for (const Stereo& frame : next) peak = std::max({peak, std::abs(frame.x), std::abs(frame.y)});
    const float allowed = kCeiling / peak;
    const float end = std::min({allowed, heldAllowed_, gain_ * kRecovery});
    Block out = std::exchange(held_, next);
    for (int i = 0; i < kBlockFrames; ++i)
      out[i] *= gain_ + (end - gain_) * static_cast<float>(i + 1) / kBlockFrames;
    gain_ = end;
    heldAllowed_ = allowed;
    return out;
  }

 private:
  static constexpr float kRecovery = 1.01F;  // In a block: 17 dB a second.

  Block held_{};
  float gain_ = 1, heldAllowed_ = 1;
};

}  // namespace tellurion::audio
