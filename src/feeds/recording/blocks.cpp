#include "feeds/recording/blocks.h"

#include <zstd.h>

#include "base/format_version.h"
#include "base/new_file.h"
#include "base/wire.h"

namespace tellurion::feeds {
namespace {

constexpr std::string_view kSignature = "Tellurion recording\n", kBlockMark = "\xB7TRB";
constexpr std::uint64_t kVersion = 1;
constexpr std::size_t kHeadBytes = 25, kSearchBytes = 1 << 16;
constexpr std::uint64_t kMostContentBytes = std::uint64_t{2} << 30;  // As much as a scene may be.
constexpr double kFurthestSeconds = 1e13;

// FNV-1a.
std::uint32_t checkOf(ByteSpan bytes) {
  std::uint32_t hash = 0x811c9dc5;
  for (const std::uint8_t byte : bytes) hash = (hash ^ byte) * 0x01000193;
  return hash;
}

std::optional<Block> blockIn(ByteSpan head, std::uint64_t offset) {
  WireReader in(head);
  in.expect(textIn(in.raw(kBlockMark.size())) == kBlockMark);
  Block block{in.kind<BlockKind>(), static_cast<std::uint32_t>(in.fixed(4)),
              scene::Time(scene::Seconds(in.real())), offset + kHeadBytes};
  block.end = block.start + in.fixed(4);
  const std::uint64_t check = in.fixed(4);
  if (!in.ok() || check != checkOf(head.first(kHeadBytes - 4)) ||
      std::abs(block.time.time_since_epoch().count()) > kFurthestSeconds)
    return std::nullopt;
  return block;
}

}  // namespace

Bytes recordingHeader() {
  return WireWriter().raw(bytesIn(kSignature)).fixed(kVersion, 4).bytes;
}

void appendBlock(Bytes& file, BlockKind kind, std::uint32_t count, scene::Time time,
                 ByteSpan contents) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> kPacker(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(kPacker.get(), ZSTD_c_checksumFlag, 1);
  const std::size_t at = file.size(), room = ZSTD_compressBound(contents.size());
  file.resize(at + kHeadBytes + room);
  std::size_t size = contents.empty() ? 0
                                      : ZSTD_compress2(kPacker.get(), &file[at + kHeadBytes], room,
                                                       contents.data(), contents.size());
  if (ZSTD_isError(size) != 0) size = 0;  // For want of memory. It reads as a damaged block.
  file.resize(at + kHeadBytes + size);
  WireWriter head;
  head.raw(bytesIn(kBlockMark)).fixed(static_cast<std::uint8_t>(kind), 1).fixed(count, 4);
  head.real(time.time_since_epoch().count()).fixed(size, 4);
  head.fixed(checkOf(head.bytes), 4);
  std::ranges::copy(head.bytes, &file[at]);
}

Result<std::unique_ptr<BlockFile>> BlockFile::open(const std::filesystem::path& path) {
  auto file = std::make_unique<BlockFile>();
  std::error_code error;
  file->size_ = file_size(path, error);
  if (error) return cannotRead(path, error);
  file->stream_.rdbuf()->pubsetbuf(nullptr, 0);
  file->stream_.open(path, std::ios::binary);
  if (!file->stream_) return cannotRead(path, {errno, std::generic_category()});
  const Bytes header = file->read(0, firstOffset());
  WireReader in(header);
  in.expect(textIn(in.raw(kSignature.size())) == kSignature);
  const std::uint64_t version = in.fixed(4);
  if (!in.ok() || version == 0) {
    return fail(ErrorKind::kInvalid,
                "{}: it is not a Tellurion recording. Make one with `tellurion serve --record`.",
                path.string());
  }
  if (version > kVersion) return fromNewerVersion(path, static_cast<double>(version), kVersion);
  return file;
}

std::uint64_t BlockFile::firstOffset() {
  return kSignature.size() + 4;
}

bool BlockFile::follows(const Block& block, std::uint64_t offset) {
  return block.start == offset + kHeadBytes;
}

Bytes BlockFile::read(std::uint64_t offset, std::uint64_t most) const {
  Bytes bytes(offset < size_ ? std::min(most, size_ - offset) : 0);
  const std::lock_guard lock(mutex_);
  stream_.clear();
  stream_.seekg(static_cast<std::streamoff>(offset));
  bytes.resize(stream_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)).gcount());
  return bytes;
}

std::optional<Block> BlockFile::blockFrom(std::uint64_t offset) const {
  for (std::size_t reach = kHeadBytes;; reach = kSearchBytes) {
    const Bytes bytes = read(offset, reach);
    if (bytes.size() < kHeadBytes) return std::nullopt;
    const std::size_t places = bytes.size() - kHeadBytes + 1;
    const std::string_view text = textIn(bytes);
    for (std::size_t at = text.find(kBlockMark); at < places; at = text.find(kBlockMark, at + 1)) {
      const auto block = blockIn(ByteSpan(bytes).subspan(at, kHeadBytes), offset + at);
      if (block && block->end <= size_) return block;
    }
    offset += places;
  }
}

std::optional<Bytes> BlockFile::contentsOf(const Block& block) const {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> kUnpacker(
      ZSTD_createDCtx(), ZSTD_freeDCtx);
  const Bytes packed = read(block.start, block.end - block.start);
  const std::uint64_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  // No frame holds more than 128 KiB in four bytes, so a false size costs no memory.
  if (size > std::min<std::uint64_t>(kMostContentBytes, packed.size() << 15)) return std::nullopt;
  Bytes contents(size);
  if (ZSTD_decompressDCtx(kUnpacker.get(), contents.data(), size, packed.data(), packed.size()) !=
      size)
    return std::nullopt;
  return contents;
}

}  // namespace tellurion::feeds
