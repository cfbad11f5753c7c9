#include "base/new_file.h"

#include <cerrno>
#include <random>

#include "base/system.h"

namespace tellurion {

tl::unexpected<Error> cannotRead(const std::filesystem::path& path, std::error_code cause) {
  return fail(
      cause == std::errc::no_such_file_or_directory ? ErrorKind::kMissing : ErrorKind::kUnavailable,
      "{}: cannot be read: {}. Check the path and its permissions.", path.string(),
      cause.message());
}

tl::unexpected<Error> cannotWrite(const std::filesystem::path& path, std::error_code cause) {
  return fail(ErrorKind::kUnavailable,
              "{}: cannot be written: {}. Check that the folder exists, is writable and has room.",
              path.string(), cause.message());
}

NewFile::NewFile(const std::filesystem::path& path, std::filesystem::path output)
    : output_(std::move(output)), file_(std::fopen(path.c_str(), "wbx")) {
  std::ignore = check(file_ != nullptr);
}

Result<> NewFile::check(bool succeeded) {
  if (state_ && !succeeded) state_ = cannotWrite(output_, {errno, std::generic_category()});
  return state_;
}

Result<> NewFile::write(ByteSpan bytes) {
  return check(file_ &&
               (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) == 1));
}

Result<> NewFile::overwriteStart(ByteSpan bytes) {
  return check(file_ && std::fseek(file_.get(), 0, SEEK_SET) == 0).and_then([&] {
    return write(bytes);
  });
}

Result<> NewFile::close() {
  Result<> flushed = check(file_ && flushToDisk(file_.get()));
  file_.reset();
  return flushed;
}

std::filesystem::path partialBeside(const std::filesystem::path& output) {
  return output.parent_path() / fmt::format(".tellurion-{:08x}.part", std::random_device()());
}

Result<> replaceFile(const std::filesystem::path& path,
                     const std::function<Result<>(NewFile&)>& write) {
  // Beside the target, because a rename is atomic only within one file system.
  const auto partial =
      path.parent_path() / fmt::format(".tellurion-{:08x}.part", std::random_device()());
  NewFile file(partial, path);
  std::error_code ignored;
  if (const auto earlier = std::filesystem::status(path, ignored); is_regular_file(earlier)) {
    std::filesystem::permissions(partial, earlier.permissions(), ignored);
  }
  Result<> written = write(file).and_then([&] { return file.close(); }).and_then([&] {
    return moveIntoPlace(partial, path);
  });
  if (!written) std::filesystem::remove(partial, ignored);
  return written;
}

Result<> moveIntoPlace(const std::filesystem::path& finished, const std::filesystem::path& output) {
  std::error_code error;
  std::filesystem::rename(finished, output, error);
  if (error) return cannotWrite(output, error);
  return {};
}

}  // namespace tellurion
