// Zip archives. libzip brings a library of ciphers along, so it is loaded on first use.
#pragma once

#include <map>
#include <memory>
#include <stop_token>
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

  // As the archive states them. `name` is one of its own.
  struct Facts {
    std::uint64_t bytes = 0;
    std::uint32_t checksum = 0;
    bool isLink = false;
  };
  virtual Facts factsOf(const std::string& name) const = 0;

  // Hands over no more than its stated size, and fails if it has more or less.
  [[nodiscard]] virtual Result<> stream(const std::string& name,
                                        const std::function<Result<>(ByteSpan)>& take) = 0;

  // Of at most 2 GiB.
  [[nodiscard]] virtual Result<std::string> read(const std::string& name) = 0;
};

struct ZipEntry {
  std::string name;
  ByteSpan bytes;
};

// The same entries give the same bytes. Errors state the cause.
[[nodiscard]] Result<Bytes> zipped(const std::vector<ZipEntry>& entries);

// Writes the files, by their names in it, to the new archive `path`, within the limits of
// ZipReader. The same files give the same bytes. Errors name `output`.
[[nodiscard]] Result<> zipFiles(const std::map<std::string, std::filesystem::path>& files,
                                const std::filesystem::path& path,
                                const std::filesystem::path& output, const std::stop_token& stop);

}  // namespace tellurion
