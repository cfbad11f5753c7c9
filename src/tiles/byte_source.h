#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "base/files.h"

namespace tellurion {

struct ByteRange {
  std::uint64_t offset = 0, length = 0;
  bool operator==(const ByteRange&) const = default;
};

// A file that is read in parts, here or on a server. Any thread may call it.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  virtual const std::string& name() const = 0;  // For messages.
  virtual std::uint64_t size() const = 0;

  // All of the range. One that passes the end fails with kCorrupt.
  [[nodiscard]] Result<Bytes> read(ByteRange range) const;

 private:
  virtual Result<Bytes> readInside(ByteRange range) const = 0;
};

[[nodiscard]] Result<std::shared_ptr<const ByteSource>> openByteSource(
    const std::filesystem::path& file);

}  // namespace tellurion
