#include "tiles/compression.h"

#include <brotli/decode.h>
#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <memory>

namespace tellurion {
namespace {

enum class Outcome { kDone, kNoRoom, kDamaged };

// Each of these fills `to`, and sets `size` to the part of it that was needed.
Outcome fromGzip(ByteSpan from, Bytes& to, std::size_t& size) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  const auto result = libdeflate_gzip_decompress(inflater.get(), from.data(), from.size(),
                                                 to.data(), to.size(), &size);
  if (result == LIBDEFLATE_SUCCESS) return Outcome::kDone;
  return result == LIBDEFLATE_INSUFFICIENT_SPACE ? Outcome::kNoRoom : Outcome::kDamaged;
}

Outcome fromZstd(ByteSpan from, Bytes& to, std::size_t& size) {
  size = ZSTD_decompress(to.data(), to.size(), from.data(), from.size());
  if (ZSTD_isError(size) == 0) return Outcome::kDone;
  return ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall ? Outcome::kNoRoom
                                                                : Outcome::kDamaged;
}

Outcome fromBrotli(ByteSpan from, Bytes& to, std::size_t& size) {
  size = to.size();
  const auto result = BrotliDecoderDecompress(from.size(), from.data(), &size, to.data());
  if (result == BROTLI_DECODER_RESULT_SUCCESS) return Outcome::kDone;
  return size >= to.size() ? Outcome::kNoRoom : Outcome::kDamaged;
}

bool startsWith(ByteSpan bytes, std::initializer_list<std::uint8_t> magic) {
  return bytes.size() >= magic.size() && std::ranges::equal(magic, bytes.first(magic.size()));
}

}  // namespace

Result<Bytes> decompress(Bytes bytes, Compression compression) {
  if (compression == Compression::kUnknown) {
    compression = startsWith(bytes, {0x1f, 0x8b})               ? Compression::kGzip
                  : startsWith(bytes, {0x28, 0xb5, 0x2f, 0xfd}) ? Compression::kZstd
                                                                : Compression::kNone;
  }
  if (compression == Compression::kNone) return bytes;
  const auto undo = compression == Compression::kGzip   ? fromGzip
                    : compression == Compression::kZstd ? fromZstd
                                                        : fromBrotli;
  for (std::size_t room = 4 * bytes.size() + 1024;; room *= 4) {
    Bytes plain(std::min(room, kMaxDecompressedBytes));
    std::size_t size = 0;
    const Outcome outcome = undo(bytes, plain, size);
    if (outcome == Outcome::kDone) {
      plain.resize(size);
      return plain;
    }
    if (outcome == Outcome::kDamaged || room >= kMaxDecompressedBytes) {
      return fail(ErrorKind::kCorrupt, "its compressed data is damaged");
    }
  }
}

Bytes gzipped(ByteSpan bytes) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
      libdeflate_alloc_compressor(6), libdeflate_free_compressor);
  Bytes packed(libdeflate_gzip_compress_bound(deflater.get(), bytes.size()));
  packed.resize(libdeflate_gzip_compress(deflater.get(), bytes.data(), bytes.size(), packed.data(),
                                         packed.size()));
  return packed;
}

}  // namespace tellurion
