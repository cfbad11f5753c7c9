#pragma once

#include <filesystem>
#include <memory>
#include <optional>

namespace tellurion {

// A claim on a folder among programs that agree to ask for it. It ends with this object, or with
// the process, however that ends.
class FolderLock {
 public:
  // Nothing if it is held, also by this process, or if the folder cannot be opened.
  static std::optional<FolderLock> tryToTake(const std::filesystem::path& folder);

 private:
  FolderLock() = default;

  std::shared_ptr<void> folder_;
};

}  // namespace tellurion
