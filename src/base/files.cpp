#include "base/files.h"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "base/new_file.h"
#include "base/text.h"

namespace tellurion {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code lastError() {
  return {errno, std::generic_category()};
}

}  // namespace

std::string extensionOf(const std::filesystem::path& path) {
  return lowerCase(path.extension().string());
}

Result<Bytes> readFile(const std::filesystem::path& path) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (!error) {
    Bytes bytes(size);
    const File file(std::fopen(path.c_str(), "rb"));
    if (file && (size == 0 || std::fread(bytes.data(), size, 1, file.get()) == 1)) return bytes;
    error = lastError();
  }
  return cannotRead(path, error);
}

Result<> writeFileAtomically(const std::filesystem::path& path, ByteSpan bytes) {
  return replaceFile(path, [&](NewFile& file) { return file.write(bytes); });
}

}  // namespace tellurion
