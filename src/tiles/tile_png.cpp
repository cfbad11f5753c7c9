// libspng compresses with zlib and tries every filter, which takes most of the time that a pyramid
// of PNG tiles needs. This uses libdeflate and one filter. The format: w3.org/TR/png.
#include <libdeflate.h>

#include <memory>
#include <string_view>

#include "base/vectorised.h"
#include "tiles/blend.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

constexpr std::uint8_t kPaethFilter = 4;

void appendBigEndian(Bytes& bytes, std::size_t number) {
  for (const int shift : {24, 16, 8, 0})
    bytes.push_back(static_cast<std::uint8_t>(number >> shift));
}

void appendChunk(Bytes& file, std::string_view type, ByteSpan data) {
  appendBigEndian(file, data.size());
  const std::size_t start = file.size();
  file.insert(file.end(), type.begin(), type.end());
  file.insert(file.end(), data.begin(), data.end());
  appendBigEndian(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

// Both rows start with a pixel of zeros.
TELLURION_VECTORISED void filterRow(const Bytes& row, const Bytes& above, std::size_t channels,
                                    std::uint8_t* __restrict filtered) {
  for (std::size_t i = 0; i < row.size() - channels; ++i) {
    const int left = row[i], up = above[i + channels], corner = above[i];
    const int toLeft = std::abs(up - corner), toUp = std::abs(left - corner);
    const int toCorner = std::abs(left + up - 2 * corner);
    const int other = toUp <= toCorner ? up : corner;
    const int nearest = toLeft <= std::min(toUp, toCorner) ? left : other;
    filtered[i] = static_cast<std::uint8_t>(row[i + channels] - nearest);
  }
}

Bytes filteredRows(const Image& image, std::size_t channels) {
  const std::size_t stride = 1 + channels * image.width;
  Bytes rows(stride * image.height, kPaethFilter);
  Bytes row(channels * (image.width + 1)), above(row.size());
  for (int y = 0; y < image.height; ++y) {
    for (std::uint8_t* to = &row[channels]; const Rgba colour : image.row(y)) {
      to[channels - 1] = colour.a;  // Without alpha, blue then takes its place.
      to[0] = colour.r;
      to[1] = colour.g;
      to[2] = colour.b;
      to += channels;
    }
    filterRow(row, above, channels, &rows[y * stride + 1]);
    row.swap(above);
  }
  return rows;
}

}  // namespace

Result<Bytes> encodeTilePng(const Image& image) {
  thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)>
      kCompressor(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!kCompressor) return fail(ErrorKind::kUnavailable, "There is not enough memory.");
  const bool opaque = isSolid(image);
  const Bytes rows = filteredRows(image, opaque ? 3 : 4);
  Bytes packed(libdeflate_zlib_compress_bound(kCompressor.get(), rows.size()));
  packed.resize(libdeflate_zlib_compress(kCompressor.get(), rows.data(), rows.size(), packed.data(),
                                         packed.size()));

  Bytes header;
  appendBigEndian(header, image.width);
  appendBigEndian(header, image.height);
  // The bit depth, the colour type and three methods.
  for (const int field : {8, opaque ? 2 : 6, 0, 0, 0})
    header.push_back(static_cast<std::uint8_t>(field));
  Bytes file{0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
  appendChunk(file, "IHDR", header);
  appendChunk(file, "IDAT", packed);
  appendChunk(file, "IEND", {});
  return file;
}

}  // namespace tellurion
