// Sections are those of the PNG specification, second edition.
#include "tiles/plain_png.h"

#include <libdeflate.h>

#include <bit>
#include <cstring>
#include <memory>
#include <string_view>

namespace tellurion {
namespace {

// A pixel's four channels, with room for sums, in half of a SIMD register.
using Channels = std::int16_t __attribute__((vector_size(16)));
using Bytes16 = std::uint8_t __attribute__((vector_size(16)));
using Words = std::uint32_t __attribute__((vector_size(16)));
static_assert(std::endian::native == std::endian::little);

Channels load(const void* pixel) {
  std::uint32_t word = 0;
  std::memcpy(&word, pixel, sizeof word);
  return std::bit_cast<Channels>(__builtin_shufflevector(std::bit_cast<Bytes16>(Words{word}),
                                                         Bytes16{}, 0, 16, 1, 17, 2, 18, 3, 19, 4,
                                                         20, 5, 21, 6, 22, 7, 23));
}

std::uint32_t packed(Channels channels) {
  using Bytes8 = std::uint8_t __attribute__((vector_size(8)));
  return static_cast<std::uint32_t>(
      std::bit_cast<std::uint64_t>(__builtin_convertvector(channels, Bytes8)));
}

// Section 9.4.
Channels paeth(Channels left, Channels above, Channels corner) {
  const auto magnitude = [](Channels value) { return value > -value ? value : -value; };
  const Channels toLeft = magnitude(above - corner), toAbove = magnitude(left - corner);
  const Channels toCorner = magnitude(above - corner + (left - corner));
  const Channels nearer = toAbove < toCorner ? toAbove : toCorner;
  return toLeft > nearer ? (toAbove > toCorner ? corner : above) : left;
}

// Reads one byte past the last pixel of an RGB row.
template <class Predict>
void unfilter(const std::uint8_t* from, int channels, const Rgba* previous, std::span<Rgba> row,
              Predict predict) {
  const std::uint32_t opaque = channels == 3 ? 0xff000000 : 0;
  Channels left{}, corner{};
  for (Rgba& pixel : row) {
    const Channels above = load(previous++);
    left = (load(from) + predict(left, above, corner)) & 255;
    pixel = std::bit_cast<Rgba>(packed(left) | opaque);
    corner = above;
    from += channels;
  }
}

// Section 9.2.
bool unfilterRow(const std::uint8_t* line, int channels, const Rgba* previous,
                 std::span<Rgba> row) {
  const auto with = [&](auto predict) {
    unfilter(line + 1, channels, previous, row, predict);
    return true;
  };
  switch (line[0]) {
    case 0:
      return with([](Channels, Channels, Channels) { return Channels{}; });
    case 1:
      return with([](Channels left, Channels, Channels) { return left; });
    case 2:
      return with([](Channels, Channels above, Channels) { return above; });
    case 3:
      return with([](Channels left, Channels above, Channels) { return (left + above) >> 1; });
    case 4:
      return with([](Channels left, Channels above, Channels corner) {
        return paeth(left, above, corner);
      });
    default:
      return false;
  }
}

// Joins the IDAT chunks (section 5.3). Empty if the file has a colour key or ends early.
Bytes compressedPixels(ByteSpan file) {
  constexpr std::size_t kSignature = 8, kChunkFrame = 12;
  Bytes joined;
  joined.reserve(file.size());
  for (ByteSpan rest = file.subspan(kSignature); rest.size() >= kChunkFrame;) {
    const std::size_t length = std::size_t{rest[0]} << 24 | rest[1] << 16 | rest[2] << 8 | rest[3];
    const std::string_view type(reinterpret_cast<const char*>(&rest[4]), 4);
    if (length > rest.size() - kChunkFrame || type == "tRNS") break;
    if (type == "IEND") return joined;
    if (type == "IDAT") joined.insert(joined.end(), &rest[8], &rest[8 + length]);
    rest = rest.subspan(kChunkFrame + length);
  }
  return {};
}

}  // namespace

bool decodePlainPng(ByteSpan file, Image& image) {
  // Section 11.2.2.
  const int depth = file[24], colourType = file[25], interlace = file[28];
  if (depth != 8 || (colourType != 2 && colourType != 6) || interlace != 0) return false;
  const int channels = colourType == 2 ? 3 : 4;
  const Bytes compressed = compressedPixels(file);

  // The zlib stream's own checksum finds damage.
  const std::size_t stride = 1 + static_cast<std::size_t>(channels) * image.width;
  Bytes lines(stride * image.height + 1);
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (libdeflate_zlib_decompress(inflater.get(), compressed.data(), compressed.size(), lines.data(),
                                 lines.size() - 1, nullptr) != LIBDEFLATE_SUCCESS) {
    return false;
  }
  const std::vector<Rgba> zeros(image.width);
  for (int y = 0; y < image.height; ++y) {
    const Rgba* previous = y > 0 ? &image.at(0, y - 1) : zeros.data();
    if (!unfilterRow(&lines[y * stride], channels, previous, image.row(y))) return false;
  }
  return true;
}

}  // namespace tellurion
