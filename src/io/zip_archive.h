// Zip archives. libzip brings a library of ciphers along, so it is loaded on first use.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/files.h"

namespace tellurion {

class ZipReader {
 public:
  // Refuses an archive that unpacks to over 8 GiB or has over 100,000 entries.
  [[nodiscard]] static Result<std::unique_ptr<ZipReader>> open(const std::filesystem::path& path);
  virtual ~ZipReader() = default;

  virtual const std::vector<std::string>& names() const = 0;

  // Of at most 2 GiB.
  [[nodiscard]] virtual Result<std::string> read(const std::string& name) = 0;
};

struct ZipEntry {
  std::string name;
  ByteSpan bytes;
};

// The same entries give the same bytes. Errors state the cause.
[[nodiscard]] Result<Bytes> zipped(const std::vector<ZipEntry>& entries);

}  // namespace tellurion
