#include "engine/models/model_cache.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace tellurion {

// The file is stamped before it is read, so that a change meanwhile is noticed.
LoadedModel::LoadedModel(const std::filesystem::path& path)
    : stamps_{stampOf(path)}, file_(readModel(path)) {
  if (!file_) {
    // It is not known which file beside it is lacking.
    stamps_.push_back(stampOf(path.parent_path()));
    return;
  }
  for (const auto& other : std::span(file_->files).subspan(1)) stamps_.push_back(stampOf(other));
  for (const auto& other : file_->missing) stamps_.push_back(stampOf(other));
}

LoadedModel::Stamp LoadedModel::stampOf(const std::filesystem::path& path) {
  std::error_code error;
  return {path, std::filesystem::last_write_time(path, error),
          std::filesystem::file_size(path, error)};
}

bool LoadedModel::isCurrent() const {
  return std::ranges::all_of(stamps_,
                             [](const Stamp& stamp) { return stamp == stampOf(stamp.path); });
}

std::shared_ptr<const LoadedModel> loadModel(const std::string& file, Keep keep) {
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<const LoadedModel>> held;
  static std::map<std::string, std::shared_ptr<const LoadedModel>> kept;
  std::unique_lock lock(mutex);
  std::shared_ptr<const LoadedModel> loaded = held[file].lock();
  lock.unlock();
  if (!loaded || !loaded->isCurrent()) loaded = std::make_shared<LoadedModel>(file);
  lock.lock();
  std::erase_if(held, [](const auto& entry) { return entry.second.expired(); });
  held[file] = loaded;
  kept.erase(file);
  if (keep == Keep::kForTheView) kept[file] = loaded;
  return loaded;
}

std::shared_ptr<const assets::Model> modelOf(const std::shared_ptr<const LoadedModel>& loaded) {
  if (!loaded || !loaded->file()) return nullptr;
  return {loaded, &loaded->file()->model};
}

}  // namespace tellurion
