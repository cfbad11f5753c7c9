#include "io/pack/blob.h"

#include <libdeflate.h>
#include <zstd.h>

#include <cassert>
#include <memory>

namespace tellurion {
namespace {

// Residuals are noise: short matches cost more than the entropy coder would spend on them.
auto makeCompressor() {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, 7);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_hashLog, 6);
  return context;
}

}  // namespace

void appendFrame(Bytes& blob, ByteSpan contents) {
  thread_local const auto kContext = makeCompressor();
  const std::size_t start = blob.size();
  blob.resize(start + ZSTD_compressBound(contents.size()));
  const std::size_t size = ZSTD_compress2(kContext.get(), &blob[start], blob.size() - start,
                                          contents.data(), contents.size());
  assert(ZSTD_isError(size) == 0);
  blob.resize(start + size);
}

bool takeFrame(ByteSpan& blob, std::span<std::byte> contents) {
  const std::size_t size = ZSTD_findFrameCompressedSize(blob.data(), blob.size());
  if (ZSTD_isError(size) != 0 ||
      ZSTD_decompress(contents.data(), contents.size(), blob.data(), size) != contents.size()) {
    return false;
  }
  blob = blob.subspan(size);
  return true;
}

std::uint32_t checksumOf(ByteSpan bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

}  // namespace tellurion
