#include "places/block_file.h"

#include <zstd.h>
#include <protozero/buffer_string.hpp>
#include <protozero/varint.hpp>

#include <algorithm>
#include <cassert>

#include "tiles/compression.h"

namespace tellurion {
namespace {

constexpr std::string_view kMagic = "TPL1";
constexpr std::size_t kTrailerBytes = 8;

tl::unexpected<Error> damaged(const ByteSource& source) {
  return fail(ErrorKind::kCorrupt, "{}: the list of places is damaged. Copy or download it again.",
              source.name());
}

Result<Bytes> blockAt(const ByteSource& source, ByteRange range) {
  auto block = source.read(range).and_then(
      [](Bytes bytes) { return decompress(std::move(bytes), Compression::kZstd); });
  return block ? std::move(block) : damaged(source);
}

}  // namespace

void Column::addNumber(std::uint64_t number) {
  protozero::add_varint_to_buffer(&bytes, number);
}

void Column::addSigned(std::int64_t number) {
  addNumber(protozero::encode_zigzag64(number));
}

void Column::addText(std::string_view text) {
  std::ranges::replace_copy(text, std::back_inserter(bytes), '\n', ' ');
  bytes += '\n';
}

std::uint64_t BlockReader::number() {
  std::uint64_t number = 0;
  for (int shift = 0; next_ < bytes_.size() && shift < 64; shift += 7) {
    const std::uint64_t byte = bytes_[next_++];
    number |= (byte & 0x7f) << shift;
    if (byte < 0x80) break;
  }
  return number;
}

std::int64_t BlockReader::signedNumber() {
  return protozero::decode_zigzag64(number());
}

std::string_view BlockReader::text() {
  const std::string_view rest(reinterpret_cast<const char*>(bytes_.data()) + next_, left());
  const std::string_view line = rest.substr(0, rest.find('\n'));
  next_ += std::min(line.size() + 1, rest.size());
  return line;
}

ByteSpan BlockReader::bytes(std::size_t count) {
  const ByteSpan taken = ByteSpan(bytes_).subspan(next_, std::min(count, left()));
  next_ += taken.size();
  return taken;
}

struct BlockWriter::Compressor {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

BlockWriter::BlockWriter(int zstdLevel) : compressor_(std::make_unique<Compressor>()) {
  ZSTD_CCtx_setParameter(compressor_->context.get(), ZSTD_c_compressionLevel, zstdLevel);
  ZSTD_CCtx_setParameter(compressor_->context.get(), ZSTD_c_checksumFlag, 1);
}

BlockWriter::~BlockWriter() = default;

std::size_t BlockWriter::add(std::initializer_list<const Column*> columns) {
  ZSTD_CCtx* context = compressor_->context.get();
  std::size_t plainSize = 0, room = 0;
  for (const Column* column : columns) {
    plainSize += column->bytes.size();
    room += ZSTD_compressBound(column->bytes.size());
  }
  ZSTD_CCtx_setPledgedSrcSize(context, plainSize);
  const std::size_t start = file_.size();
  file_.resize(start + room);
  ZSTD_outBuffer out{file_.data() + start, room, 0};
  for (const Column* const& column : columns) {
    ZSTD_inBuffer in{column->bytes.data(), column->bytes.size(), 0};
    const bool last = &column + 1 == columns.end();
    const std::size_t left =
        ZSTD_compressStream2(context, &out, &in, last ? ZSTD_e_end : ZSTD_e_flush);
    assert(left == 0);
  }
  file_.resize(start + out.pos);
  sizes_.addNumber(out.pos);
  return count_++;
}

Bytes BlockWriter::finish() {
  const std::size_t start = file_.size();
  const Column directory = sizes_;
  add({&directory});
  const std::size_t size = file_.size() - start;
  for (const int shift : {0, 8, 16, 24}) file_.push_back(static_cast<std::uint8_t>(size >> shift));
  std::ranges::copy(kMagic, std::back_inserter(file_));
  return std::move(file_);
}

Result<BlockFile> BlockFile::open(std::shared_ptr<const ByteSource> source, WarningSink warn) {
  const std::uint64_t end = source->size() - kTrailerBytes;
  const auto trailer = source->read({end, kTrailerBytes});
  if (!trailer || !std::ranges::equal(ByteSpan(*trailer).last(4), kMagic)) return damaged(*source);
  std::uint64_t size = 0;
  for (const std::size_t i : {3U, 2U, 1U, 0U}) size = size << 8 | (*trailer)[i];
  auto directory = blockAt(*source, {end - size, size});
  if (!directory) return failure(directory);

  BlockFile file;
  for (BlockReader sizes(std::move(*directory)); sizes.left() > 0;) {
    file.starts_.push_back(file.starts_.back() + sizes.number());
  }
  if (file.starts_.back() != end - size || file.count() == 0) return damaged(*source);
  file.source_ = std::move(source);
  file.warn_ = std::move(warn);
  return file;
}

BlockReader BlockFile::read(std::size_t block) const {
  auto bytes = block < count()
                   ? blockAt(*source_, {starts_[block], starts_[block + 1] - starts_[block]})
                   : damaged(*source_);
  if (bytes) return BlockReader(std::move(*bytes));
  if (warn_) warn_(bytes.error().message);
  return BlockReader({});
}

}  // namespace tellurion
