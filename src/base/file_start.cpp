#include "base/file_start.h"

#include <fstream>

namespace tellurion {

std::string startOfFile(const std::filesystem::path& file, std::size_t bytes) {
  // Reading a pipe would take its bytes from the reader that follows.
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) return {};
  std::string start(bytes, '\0');
  std::ifstream stream(file, std::ios::binary);
  start.resize(static_cast<std::size_t>(stream.read(start.data(), std::ssize(start)).gcount()));
  return start;
}

Result<> refuseUtf16(const std::filesystem::path& file) {
  if (!isUtf16(startOfFile(file, 2))) return {};
  return fail(ErrorKind::kInvalid, "{}: its text is UTF-16. Save it as UTF-8.", file.string());
}

}  // namespace tellurion
