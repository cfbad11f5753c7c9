#include "tiles/water/lakes.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tellurion {
namespace {

constexpr float kLevelMetres = 2e-3F;  // Between neighbours, which resampling has rounded.
constexpr float kSameLakeMetres = 0.05F;
constexpr float kLeastSquareMetres = 30'000;
constexpr std::size_t kLeastTexels = 12;
// Resampling ripples a lake's edge for up to so many texels. Its banks are looked at past that.
constexpr int kRippleTexels = 3;
constexpr float kRippleAbove = 0.3F, kRippleBelow = 3;
// Of the banks, the share that may lie lower, for the outflow, and that must stand so much higher.
constexpr float kMostLower = 0.06F, kLeastHigher = 0.6F, kBankMetres = 2;

using Texels = std::vector<int>;

template <class Visit>
void forNeighbours(int i, Visit visit) {
  if (i % kTileSpan > 0) visit(i - 1);
  if (i % kTileSpan < kTileSpan - 1) visit(i + 1);
  if (i >= kTileSpan) visit(i - kTileSpan);
  if (i < kTileSpan * (kTileSpan - 1)) visit(i + kTileSpan);
}

class LakeSearch {
 public:
  LakeSearch(const ElevationTile& tile, float texelMetres, const LakeClues& clues)
      : heights_(tile.heights.pixels),
        flags_(tile.flags.pixels),
        texel_(texelMetres),
        clues_(clues) {}

  Raster<float> run() && {
    // Any level patch of some size holds one of these blocks.
    for (int y = 1; y < kTileSpan - 1; y += 2) {
      for (int x = 1; x < kTileSpan - 1; x += 2) {
        const int seed = y * kTileSpan + x;
        if (!startsPatch(seed)) continue;
        level_ = heights_[seed];
        Texels patch = patchAround(seed);
        if (isLake(patch)) fill(std::move(patch));
      }
    }
    return std::move(levels_);
  }

 private:
  // Heights of 0 are often padding.
  bool startsPatch(int i) const {
    const float height = heights_[i];
    const auto same = [&](int step) {
      return std::abs(heights_[i + step] - height) < kLevelMetres;
    };
    return same(1) && same(kTileSpan) && same(-1) && same(-kTileSpan) && std::abs(height) > 0.5F &&
           flags_[i] == 0 && (seen_.empty() || seen_[i] == 0);
  }

  Texels patchAround(int seed) {
    seen_.resize(heights_.size());
    Texels patch{seed};
    seen_[seed] = 1;
    for (std::size_t next = 0; next < patch.size(); ++next) {
      forNeighbours(patch[next], [&](int i) {
        if (seen_[i] != 0 || flags_[i] != 0 || std::abs(heights_[i] - level_) > kSameLakeMetres / 2)
          return;
        seen_[i] = 1;
        patch.push_back(i);
      });
    }
    return patch;
  }

  // Steps outwards from some texels, to those that `enters`, and returns the last ring.
  template <class Enters>
  Texels spread(Texels ring, int steps, Enters enters) {
    reached_.resize(heights_.size());
    ++spreads_;
    for (const int i : ring) reached_[i] = spreads_;
    for (int step = 0; step < steps; ++step) {
      Texels next;
      for (const int from : ring) {
        forNeighbours(from, [&](int i) {
          if (std::exchange(reached_[i], spreads_) != spreads_ && enters(i)) next.push_back(i);
        });
      }
      ring = std::move(next);
    }
    return ring;
  }

  bool isLake(const Texels& patch) {
    if (patch.size() < kLeastTexels) return false;
    const auto size = static_cast<float>(patch.size());
    const bool large = size * texel_ * texel_ >= kLeastSquareMetres;
    const auto share = [](const Texels& texels, auto holds) {
      return static_cast<float>(std::ranges::count_if(texels, holds)) /
             static_cast<float>(texels.size());
    };
    if (large) {
      const Texels banks = spread(patch, kRippleTexels + 1, [](int) { return true; });
      const bool hollow =
          banks.size() >= 4 * kLeastTexels &&
          share(banks, [&](int i) { return heights_[i] < level_ - kRippleAbove; }) <= kMostLower &&
          share(banks, [&](int i) { return heights_[i] > level_ + kBankMetres; }) >= kLeastHigher;
      // The map has no lake under about a square kilometre.
      if (hollow || size * texel_ * texel_ > 1e6F) {
        const LandCover& cover = clues_.cover();
        if (cover.water.empty()) return false;
        if (share(patch, [&](int i) { return cover.water.pixels[i] > 0.5F; }) > 0.5F) return true;
        if (hollow && level_ > 0 &&
            share(patch, [&](int i) { return cover.green.pixels[i] != 0; }) > 0.5F) {
          return true;
        }
      }
    }
    // A part of a lake may have too few banks in this tile to tell.
    return std::ranges::any_of(patch, [&](int i) {
      return std::abs(clues_.levelAround(i % kTileSpan, i / kTileSpan) - level_) < kSameLakeMetres;
    });
  }

  void fill(Texels patch) {
    if (levels_.empty()) levels_ = {kTileSpan, kTileSpan, kNoLake};
    for (const int i : patch) levels_.pixels[i] = level_;
    spread(std::move(patch), kRippleTexels, [&](int i) {
      const float above = heights_[i] - level_;
      const bool wet = flags_[i] == 0 && above < kRippleAbove && above > -kRippleBelow;
      if (wet) levels_.pixels[i] = level_;
      return wet;
    });
  }

  const std::vector<float>& heights_;
  const std::vector<std::uint8_t>& flags_;
  float texel_;
  const LakeClues& clues_;
  float level_ = 0;  // Of the patch in hand.
  std::vector<std::uint8_t> seen_;
  std::vector<int> reached_;
  int spreads_ = 0;
  Raster<float> levels_;
};

}  // namespace

Raster<float> findLakes(const ElevationTile& tile, float texelMetres, const LakeClues& clues) {
  if (texelMetres > kCoarsestLakeTexelMetres) return {};
  return LakeSearch(tile, texelMetres, clues).run();
}

}  // namespace tellurion
