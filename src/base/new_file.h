// For outputs too large to be held in memory, which are written beside their place and then moved.
#pragma once

#include <cstdio>
#include <memory>

#include "base/files.h"

namespace tellurion {

[[nodiscard]] tl::unexpected<Error> cannotRead(const std::filesystem::path& path,
                                               std::error_code cause);
[[nodiscard]] tl::unexpected<Error> cannotWrite(const std::filesystem::path& path,
                                                std::error_code cause);

class NewFile {
 public:
  // `path` must not exist. Errors name `output`.
  NewFile(const std::filesystem::path& path, std::filesystem::path output);

  [[nodiscard]] Result<> write(ByteSpan bytes);
  [[nodiscard]] Result<> overwriteStart(ByteSpan bytes);

  // Returns once it is all on the disk.
  [[nodiscard]] Result<> close();

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  Result<> check(bool succeeded);

  std::filesystem::path output_;
  std::unique_ptr<std::FILE, Close> file_;
  Result<> state_;
};

// An unused, hidden name in the same folder.
std::filesystem::path partialBeside(const std::filesystem::path& output);

// As writeFileAtomically, with what `write` writes. The file keeps the permissions that it had.
[[nodiscard]] Result<> replaceFile(const std::filesystem::path& path,
                                   const std::function<Result<>(NewFile&)>& write);

// In one step, in place of whatever is there.
[[nodiscard]] Result<> moveIntoPlace(const std::filesystem::path& finished,
                                     const std::filesystem::path& output);

}  // namespace tellurion
