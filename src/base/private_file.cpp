#include "base/private_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "base/new_file.h"

namespace tellurion {

namespace fs = std::filesystem;

Result<> writePrivately(const fs::path& path, std::string_view text) {
  const fs::path partial = partialBeside(path);
  const int file = open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  const bool whole =
      file >= 0 && write(file, text.data(), text.size()) == std::ssize(text) && fsync(file) == 0;
  Result<> written =
      whole ? moveIntoPlace(partial, path) : cannotWrite(path, {errno, std::generic_category()});
  if (file >= 0) close(file);
  std::error_code ignored;
  fs::remove(partial, ignored);
  return written;
}

}  // namespace tellurion
