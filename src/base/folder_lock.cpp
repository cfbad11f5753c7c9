#include "base/folder_lock.h"

#include <dirent.h>
#include <sys/file.h>

#include <cerrno>

namespace tellurion {

std::optional<FolderLock> FolderLock::tryToTake(const std::filesystem::path& folder) {
  DIR* opened = opendir(folder.c_str());
  if (opened == nullptr) return std::nullopt;
  FolderLock lock;
  lock.folder_ = std::shared_ptr<DIR>(opened, closedir);
  // On a file system without locks, every claim is granted.
  if (flock(dirfd(opened), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
  return lock;
}

}  // namespace tellurion
