// libtiff undoes a predictor a byte at a time, which takes as long as inflating. It is done here
// instead, sixteen bytes at a time (Adobe Photoshop TIFF Technical Note 3).
#include "io/tiff/tiff_blocks.h"

#include <bit>
#include <cmath>
#include <cstring>

#include "base/vectorised.h"
#include "io/customary_voids.h"
#include "tiles/footprint.h"

namespace tellurion {
namespace {

constexpr std::int64_t kMostBlockCells = 1 << 22;

template <class Vector, std::size_t... kLane>
Vector runningSums(Vector lanes, std::index_sequence<kLane...>) {
  constexpr std::size_t kCount = sizeof...(kLane);
  const auto add = [&]<std::size_t kShift>() {
    lanes += __builtin_shufflevector(Vector{}, lanes, (kCount + kLane - kShift)...);
  };
  add.template operator()<1>();
  add.template operator()<2>();
  add.template operator()<4>();
  if constexpr (kCount > 8) add.template operator()<8>();
  return lanes;
}

// Makes each number the sum of all up to it.
template <class Number>
void accumulate(std::uint8_t* bytes, std::size_t size) {
  using Vector [[gnu::vector_size(16)]] = Number;
  constexpr std::size_t kLanes = 16 / sizeof(Number);
  Number sum = 0;
  std::size_t i = 0;
  for (Vector lanes; i + 16 <= size; i += 16) {
    std::memcpy(&lanes, bytes + i, 16);
    lanes = runningSums(lanes, std::make_index_sequence<kLanes>());
    const Number added = lanes[kLanes - 1];
    lanes += sum;
    sum += added;
    std::memcpy(bytes + i, &lanes, 16);
  }
  for (Number one = 0; i < size; i += sizeof one) {
    std::memcpy(&one, bytes + i, sizeof one);
    sum += one;
    std::memcpy(bytes + i, &sum, sizeof one);
  }
}

// From four planes of bytes, the most significant first.
TELLURION_VECTORISED void joinPlanes(const std::uint8_t* bytes, std::size_t plane, int count,
                                     float* __restrict heights) {
  for (int x = 0; x < count; ++x) {
    heights[x] =
        std::bit_cast<float>(std::uint32_t{bytes[x]} << 24 | std::uint32_t{bytes[plane + x]} << 16 |
                             std::uint32_t{bytes[2 * plane + x]} << 8 | bytes[3 * plane + x]);
  }
}

TELLURION_VECTORISED void widen(const std::uint8_t* bytes, int count, float* __restrict heights) {
  for (int x = 0; x < count; ++x) {
    std::int16_t value = 0;
    std::memcpy(&value, bytes + sizeof value * x, sizeof value);
    heights[x] = value;
  }
}

TELLURION_VECTORISED void markVoids(std::span<float> heights, std::optional<float> nodata) {
  constexpr float kVoid = std::numeric_limits<float>::quiet_NaN();
  const float stated = nodata.value_or(kVoidOrTrench);
  for (float& value : heights) value = value == stated ? kVoid : value;
  for (float& value : heights) value = std::abs(value) > 1e30F ? kVoid : value;
  if (nodata) return;
  for (float& value : heights) value = isCustomaryVoid(value) ? kVoid : value;
}

}  // namespace

std::unique_ptr<TiffBlocks> TiffBlocks::of(const std::string& path, const TiffFile& file,
                                           std::optional<float> nodata) {
  TIFF* tiff = file.get();
  const auto bits = file.number<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const auto format = file.number<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  const auto compression = file.number<std::uint16_t>(TIFFTAG_COMPRESSION);
  const bool floats = bits == 32 && format == SAMPLEFORMAT_IEEEFP;
  const bool predicted = compression == COMPRESSION_ADOBE_DEFLATE ||
                         compression == COMPRESSION_LZW || compression == COMPRESSION_ZSTD;
  if (!(floats || (bits == 16 && format == SAMPLEFORMAT_INT)) ||
      !(predicted || compression == COMPRESSION_NONE) || TIFFIsByteSwapped(tiff) != 0 ||
      file.number<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) != 1 ||
      file.number<std::uint16_t>(TIFFTAG_PHOTOMETRIC) != PHOTOMETRIC_MINISBLACK)
    return nullptr;

  auto blocks = std::make_unique<TiffBlocks>();
  blocks->path_ = path;
  blocks->floats_ = floats;
  blocks->nodata_ = nodata;
  const auto side = [&](std::uint32_t tag) {
    return static_cast<int>(std::min(file.number<std::uint32_t>(tag), 1U << 30));
  };
  const glm::ivec2 size = blocks->size_ = {side(TIFFTAG_IMAGEWIDTH), side(TIFFTAG_IMAGELENGTH)};
  const glm::ivec2 block = blocks->blockSize_ =
      TIFFIsTiled(tiff) != 0 ? glm::ivec2(side(TIFFTAG_TILEWIDTH), side(TIFFTAG_TILELENGTH))
                             : glm::ivec2(size.x, std::min(side(TIFFTAG_ROWSPERSTRIP), size.y));
  if (std::min({size.x, size.y, block.x, block.y}) < 1 ||
      std::int64_t{block.x} * block.y > kMostBlockCells)
    return nullptr;
  const int usual = floats ? PREDICTOR_FLOATINGPOINT : PREDICTOR_HORIZONTAL;
  if (predicted && file.number<std::uint16_t>(TIFFTAG_PREDICTOR) == usual)
    blocks->predictor_ = usual;

  std::error_code error;
  const std::uint64_t length = std::filesystem::file_size(path, error);
  const std::uint32_t count =
      TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint64_t bytes = TIFFGetStrileByteCount(tiff, i);
    if (error || bytes == 0 || TIFFGetStrileOffset(tiff, i) + bytes > length) return nullptr;
  }
  return blocks;
}

Window TiffBlocks::windowOf(glm::ivec2 block) const {
  const glm::ivec2 corner = block * blockSize_;
  return intersection({corner.x, corner.y, blockSize_.x, blockSize_.y}, {0, 0, size_.x, size_.y});
}

auto TiffBlocks::takeDecoder() const -> Decoder {
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    Decoder decoder = std::move(idle_.back());
    idle_.pop_back();
    return decoder;
  }
  Decoder decoder{TiffFile::read(path_)};
  if (decoder.file && predictor_ != PREDICTOR_NONE)
    TIFFSetField(decoder.file->get(), TIFFTAG_PREDICTOR, PREDICTOR_NONE);
  return decoder;
}

Result<> TiffBlocks::decode(glm::ivec2 block, float* heights, std::size_t stride) const {
  Decoder decoder = takeDecoder();
  const Window window = windowOf(block);
  const std::size_t rowBytes = static_cast<std::size_t>(blockSize_.x) * (floats_ ? 4 : 2);
  decoder.bytes.resize(rowBytes * blockSize_.y);
  const auto index =
      static_cast<std::uint32_t>(block.y * ((size_.x - 1) / blockSize_.x + 1) + block.x);
  TIFF* tiff = decoder.file ? decoder.file->get() : nullptr;
  if (tiff == nullptr || (TIFFIsTiled(tiff) != 0 ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                             tiff, index, decoder.bytes.data(), std::ssize(decoder.bytes)) <
                             static_cast<tmsize_t>(rowBytes * window.height)) {
    return fail(ErrorKind::kCorrupt,
                "{}: the file is damaged or cut short. Copy or download it again.", path_);
  }
  for (int y = 0; y < window.height; ++y) {
    std::uint8_t* bytes = &decoder.bytes[y * rowBytes];
    float* row = heights + y * stride;
    if (predictor_ == PREDICTOR_FLOATINGPOINT) {
      accumulate<std::uint8_t>(bytes, rowBytes);
      joinPlanes(bytes, blockSize_.x, window.width, row);
    } else if (floats_) {
      std::memcpy(row, bytes, window.width * sizeof(float));
    } else {
      if (predictor_ == PREDICTOR_HORIZONTAL) accumulate<std::uint16_t>(bytes, rowBytes);
      widen(bytes, window.width, row);
    }
    markVoids({row, row + window.width}, nodata_);
  }
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(decoder));
  return {};
}

}  // namespace tellurion
