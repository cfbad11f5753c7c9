#include "io/pack/integer_codec.h"

#include <array>
#include <cmath>
#include <numeric>

#include "base/vectorised.h"
#include "io/pack/blob.h"

namespace tellurion {
namespace {

// Arithmetic wraps around, so that any values and any weights round-trip.
using Word = std::uint32_t;

struct Offset {
  int x, y;
};
// Each neighbour counts by its difference from the value to the left.
constexpr std::array<Offset, 8> kNeighbours{
    {{-2, 0}, {0, -1}, {-1, -1}, {1, -1}, {-2, -1}, {0, -2}, {-1, -2}, {1, -2}}};
constexpr int kTaps = kNeighbours.size();
constexpr int kWeightBits = 7;
using Weights = std::array<std::int16_t, kTaps>;

struct Header {
  std::int32_t first;
  Weights weights;
  std::uint32_t planes;
};

// Solves the normal equations, which are in the upper triangle, with the right side last.
Weights solve(std::array<std::array<double, kTaps + 1>, kTaps> sums) {
  for (int i = 0; i < kTaps; ++i) sums[i][i] = sums[i][i] * (1 + 1e-6) + 1;  // Never singular.
  for (int i = 0; i < kTaps; ++i) {
    for (int j = i + 1; j < kTaps; ++j) {
      const double factor = sums[i][j] / sums[i][i];
      for (int k = j; k <= kTaps; ++k) sums[j][k] -= factor * sums[i][k];
    }
  }
  // Later weights are rounded first, so that the earlier ones make up for it.
  Weights weights{};
  for (int i = kTaps - 1; i >= 0; --i) {
    double rest = sums[i][kTaps] * (1 << kWeightBits);
    for (int k = i + 1; k < kTaps; ++k) rest -= sums[i][k] * weights[k];
    weights[i] = static_cast<std::int16_t>(std::lrint(std::clamp(rest / sums[i][i], -2e3, 2e3)));
  }
  return weights;
}

// Least squares, over a sparse sample.
TELLURION_VECTORISED Weights fitWeights(const Raster<std::int32_t>& values,
                                        std::optional<std::int32_t> filler) {
  std::array<std::array<double, kTaps + 1>, kTaps> sums{};
  for (int y = 2; y < values.height; y += 7) {
    for (int x = 2 + y % 11; x < values.width - 1; x += 11) {
      const double left = values.at(x - 1, y);
      std::array<double, kTaps + 1> terms{};
      bool known = values.at(x, y) != filler;
      for (int i = 0; i < kTaps; ++i) {
        const std::int32_t value = values.at(x + kNeighbours[i].x, y + kNeighbours[i].y);
        known = known && value != filler;
        terms[i] = value - left;
      }
      terms[kTaps] = values.at(x, y) - left;
      for (int i = 0; known && i < kTaps; ++i) {
        for (int k = 0; k <= kTaps; ++k) sums[i][k] += terms[i] * terms[k];
      }
    }
  }
  return solve(sums);
}

// Holds the last three rows, with copies of their neighbours past each end.
class Predictor {
 public:
  Predictor(int width, const Header& header)
      : width_(width), fitted_(header.weights), rows_(width + 3, 3, header.first), above_(width) {}

  // Gives the row, which the caller is to fill. The first has no weights: it follows the left.
  Word* startRow(int y) {
    Word *row = rowAt(y), *previous = rowAt(y - 1);
    previous[width_] = previous[width_ - 1];
    if (y == 1) {
      std::copy_n(previous - 2, width_ + 3, rowAt(-1) - 2);
      std::ranges::copy(fitted_, weights_.begin());
      leftWeight_ = -std::accumulate(weights_.begin(), weights_.end(), Word{0});
    }
    row[-2] = row[-1] = previous[0];
    sumAbove(previous, rowAt(y - 2));
    return row;
  }

  Word predict(int x, Word left, Word secondLeft) const {
    const Word sum = above_[x] + weights_[0] * secondLeft + leftWeight_ * left;
    return left + static_cast<Word>(static_cast<std::int32_t>(sum) >> kWeightBits);
  }

 private:
  Word* rowAt(int y) { return &rows_.at(2, (y + 3) % 3); }

  [[gnu::always_inline]] void sumAbove(const Word* previous, const Word* earlier) {
    const std::array weights = weights_;
    Word* __restrict sums = above_.data();
    for (int x = 0, width = width_; x < width; ++x) {
      Word sum = 1 << (kWeightBits - 1);
      for (int i = 1; i < kTaps; ++i) {
        sum += weights[i] * (kNeighbours[i].y == -1 ? previous : earlier)[x + kNeighbours[i].x];
      }
      sums[x] = sum;
    }
  }

  int width_;
  Weights fitted_;
  std::array<Word, kTaps> weights_{};
  Word leftWeight_ = 0;
  Raster<Word> rows_;
  std::vector<Word> above_;
};

// Residuals are zigzag-coded, so that small ones of either sign have empty high bytes.
[[gnu::flatten]] TELLURION_VECTORISED void encodeResiduals(const Raster<std::int32_t>& values,
                                                           const Header& header,
                                                           Word* __restrict codes) {
  const int width = values.width;
  Predictor predictor(width, header);
  for (int y = 0; y < values.height; ++y, codes += width) {
    Word* row = predictor.startRow(y);
    std::ranges::copy(values.row(y), row);
    for (int x = 0; x < width; ++x) {
      const Word residual = row[x] - predictor.predict(x, row[x - 1], row[x - 2]);
      codes[x] = residual << 1 ^ -(residual >> 31);
    }
  }
}

// In place.
[[gnu::flatten]] TELLURION_VECTORISED void decodeResiduals(Raster<std::int32_t>& values,
                                                           const Header& header) {
  const int width = values.width;
  Predictor predictor(width, header);
  for (int y = 0; y < values.height; ++y) {
    Word* __restrict row = predictor.startRow(y);
    std::int32_t* codes = &values.at(0, y);
    Word left = row[-1], secondLeft = row[-2];
    for (int x = 0; x < width; ++x) {
      const Word code = codes[x];
      row[x] = predictor.predict(x, left, secondLeft) + (code >> 1 ^ -(code & 1));
      secondLeft = left;
      left = row[x];
    }
    std::copy_n(row, width, codes);
  }
}

TELLURION_VECTORISED Word extractPlane(std::span<const Word> codes, Word plane,
                                       std::uint8_t* __restrict bytes) {
  Word bitsUsed = 0;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    bytes[i] = static_cast<std::uint8_t>(codes[i] >> 8 * plane);
    bitsUsed |= codes[i];
  }
  return bitsUsed;
}

}  // namespace

void appendIntegers(Bytes& blob, const Raster<std::int32_t>& values,
                    std::optional<std::int32_t> filler) {
  Header header{values.pixels[0], fitWeights(values, filler), 0};
  std::vector<Word> codes(values.pixels.size());
  encodeResiduals(values, header, codes.data());

  Bytes bytes(codes.size());
  header.planes = (std::bit_width(extractPlane(codes, 0, bytes.data())) + 7) / 8;
  append(blob, header);
  for (Word plane = 0; plane < header.planes; ++plane) {
    if (plane > 0) extractPlane(codes, plane, bytes.data());
    appendFrame(blob, bytes);
  }
}

bool takeIntegers(ByteSpan& blob, Raster<std::int32_t>& values) {
  Header header{};
  if (!take(blob, header) || header.planes > sizeof(Word)) return false;
  std::ranges::fill(values.pixels, 0);
  Bytes bytes(values.pixels.size());
  for (Word plane = 0; plane < header.planes; ++plane) {
    if (!takeFrame(blob, bytes)) return false;
    std::ranges::transform(values.pixels, bytes, values.pixels.begin(),
                           [plane](Word code, Word byte) { return code | byte << 8 * plane; });
  }
  decodeResiduals(values, header);
  return true;
}

}  // namespace tellurion
