// Each value is stored as its difference from a prediction, zigzag-coded. The low bytes of all
// values come before the high ones, and zstd compresses the whole.
#include <zstd.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "tiles/earth_file.h"

namespace tellurion {
namespace {

// Calls `valueAt(index, prediction)` for each value in turn. The prediction is the median edge
// detector of JPEG-LS, with zeros above and to the left of the chunk.
template <class ValueAt>
void predictEach(int width, int height, ValueAt valueAt) {
  std::vector<int> previousRow(width);
  std::size_t index = 0;
  for (int y = 0; y < height; ++y) {
    int left = 0, corner = 0;
    for (int& above : previousRow) {
      const int least = std::min(left, above), most = std::max(left, above);
      left = valueAt(index++, std::max(least, std::min(most, left + above - corner)));
      corner = std::exchange(above, left);
    }
  }
}

}  // namespace

Bytes encodeWholeNumbers(const Raster<float>& chunk) {
  const std::size_t count = chunk.pixels.size();
  Bytes planes(2 * count);
  predictEach(chunk.width, chunk.height, [&](std::size_t i, int prediction) {
    const auto value = static_cast<int>(std::lround(chunk.pixels[i]));
    const int difference = value - prediction;
    const int code = difference < 0 ? -2 * difference - 1 : 2 * difference;
    planes[i] = static_cast<std::uint8_t>(code);
    planes[count + i] = static_cast<std::uint8_t>(code >> 8);
    return value;
  });
  Bytes packed(ZSTD_compressBound(planes.size()));
  packed.resize(ZSTD_compress(packed.data(), packed.size(), planes.data(), planes.size(), 17));
  return packed;
}

Result<Raster<float>> decodeWholeNumbers(ByteSpan bytes, int width, int height) {
  const std::size_t count = static_cast<std::size_t>(width) * height;
  Bytes planes(2 * count);
  if (ZSTD_decompress(planes.data(), planes.size(), bytes.data(), bytes.size()) != planes.size()) {
    return fail(ErrorKind::kCorrupt, "a chunk is damaged");
  }
  const auto difference = [low = planes.data(), high = planes.data() + count](std::size_t i) {
    const int code = low[i] | high[i] << 8;
    return (code >> 1) ^ -(code & 1);
  };
  // Most chunks of the sea mask hold one value.
  int changes = 0;
  for (std::size_t i = 1; i < count; ++i) changes |= planes[i] | planes[count + i];
  if (changes == 0) return Raster<float>(width, height, static_cast<float>(difference(0)));

  Raster<float> values(width, height);
  predictEach(width, height, [&](std::size_t i, int prediction) {
    const int value = prediction + difference(i);
    values.pixels[i] = static_cast<float>(value);
    return value;
  });
  return values;
}

}  // namespace tellurion
