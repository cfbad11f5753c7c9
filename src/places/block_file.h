// The container of an index: numbered blocks, each compressed on its own, so that a search reads
// only the few that it needs.
//
//   blocks       Zstandard frames with checksums
//   directory    one more such frame, of the blocks' sizes
//   last 8 bytes the directory's size, and "TPL1"
#pragma once

#include <atomic>
#include <initializer_list>
#include <mutex>

#include "tiles/byte_source.h"

namespace tellurion {

// A run of like values in a block. Each is compressed with statistics of its own.
struct Column {
  void addNumber(std::uint64_t number);
  void addSigned(std::int64_t number);
  void addText(std::string_view text);  // Its line ends become spaces.

  std::string bytes;
};

// Takes back what Columns were given, in their order. Past the end all is 0 or empty.
class BlockReader {
 public:
  explicit BlockReader(Bytes bytes) : bytes_(std::move(bytes)) {}

  std::uint64_t number();
  std::int64_t signedNumber();
  std::string_view text();
  ByteSpan bytes(std::size_t count);  // Fewer at the end.
  std::size_t left() const { return bytes_.size() - next_; }

 private:
  Bytes bytes_;
  std::size_t next_ = 0;
};

class BlockWriter {
 public:
  explicit BlockWriter(int zstdLevel);
  ~BlockWriter();

  // Gives the block's number.
  std::size_t add(std::initializer_list<const Column*> columns);
  std::size_t count() const { return count_; }
  Bytes finish();

 private:
  struct Compressor;
  std::unique_ptr<Compressor> compressor_;
  Bytes file_;
  Column sizes_;
  std::size_t count_ = 0;
};

// Any thread may call it.
class BlockFile {
 public:
  [[nodiscard]] static Result<BlockFile> open(std::shared_ptr<const ByteSource> source,
                                              WarningSink warn);

  std::size_t count() const { return starts_.size() - 1; }

  // A damaged block is empty, and is passed to `warn`.
  BlockReader read(std::size_t block) const;

 private:
  std::shared_ptr<const ByteSource> source_;
  WarningSink warn_;
  std::vector<std::uint64_t> starts_{0};
};

// Made on first use by whichever thread comes first, and then kept.
template <class Value>
class Decoded {
 public:
  template <class Decode>
  const Value& get(Decode decode) const {
    // call_once alone costs more than all else that a search does with a candidate.
    if (!ready_.load(std::memory_order_acquire)) {
      std::call_once(once_, [&] { value_ = decode(); });
      ready_.store(true, std::memory_order_release);
    }
    return value_;
  }

 private:
  mutable std::atomic<bool> ready_ = false;
  mutable std::once_flag once_;
  mutable Value value_;
};

}  // namespace tellurion
