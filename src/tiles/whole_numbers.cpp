// Each value is stored as its difference from a prediction, zigzag-coded. The low bytes of all
// values come before the high ones, and zstd compresses the whole.
#include <zstd.h>

#include <algorithm>
#include <cmath>

#include "tiles/earth_file.h"

namespace tellurion {
namespace {

// The median edge detector of JPEG-LS.
int predict(const Raster<float>& values, int x, int y) {
  const auto at = [&](int column, int row) { return static_cast<int>(values.at(column, row)); };
  if (x == 0 || y == 0) return x > 0 ? at(x - 1, 0) : y > 0 ? at(0, y - 1) : 0;
  const int left = at(x - 1, y), above = at(x, y - 1);
  return std::clamp(left + above - at(x - 1, y - 1), std::min(left, above), std::max(left, above));
}

}  // namespace

Bytes encodeWholeNumbers(const Raster<float>& chunk) {
  Raster<float> whole = chunk;
  for (float& value : whole.pixels) value = std::round(value);
  const std::size_t count = whole.pixels.size();
  Bytes planes(2 * count);
  for (int y = 0, i = 0; y < whole.height; ++y) {
    for (int x = 0; x < whole.width; ++x, ++i) {
      const int difference = static_cast<int>(whole.at(x, y)) - predict(whole, x, y);
      const int code = difference < 0 ? -2 * difference - 1 : 2 * difference;
      planes[i] = static_cast<std::uint8_t>(code);
      planes[count + i] = static_cast<std::uint8_t>(code >> 8);
    }
  }
  Bytes packed(ZSTD_compressBound(planes.size()));
  packed.resize(ZSTD_compress(packed.data(), packed.size(), planes.data(), planes.size(), 17));
  return packed;
}

Result<Raster<float>> decodeWholeNumbers(ByteSpan bytes, int width, int height) {
  Raster<float> values(width, height);
  const std::size_t count = values.pixels.size();
  Bytes planes(2 * count);
  if (ZSTD_decompress(planes.data(), planes.size(), bytes.data(), bytes.size()) != planes.size()) {
    return fail(ErrorKind::kCorrupt, "a chunk is damaged");
  }
  const auto difference = [&](std::size_t i) {
    const int code = planes[i] | planes[count + i] << 8;
    return (code >> 1) ^ -(code & 1);
  };
  // Most of the sea mask is level.
  const auto isZero = [](std::uint8_t byte) { return byte == 0; };
  if (std::ranges::count_if(planes, isZero) + !isZero(planes[0]) + !isZero(planes[count]) ==
      std::ssize(planes)) {
    std::ranges::fill(values.pixels, static_cast<float>(difference(0)));
    return values;
  }
  for (int y = 0, i = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x, ++i) {
      values.at(x, y) = static_cast<float>(predict(values, x, y) + difference(i));
    }
  }
  return values;
}

}  // namespace tellurion
