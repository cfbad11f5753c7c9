#include "engine/models/model_library.h"

namespace tellurion {

std::shared_ptr<const LoadedModel> ModelLibrary::find(const std::string& file) {
  const std::scoped_lock lock(mutex_);
  const auto [entry, fresh] = models_.try_emplace(file);
  if (!worker_.joinable()) worker_ = std::jthread([this](const auto& stop) { work(stop); });
  if (fresh) changed_.notify_all();
  return entry->second;
}

void ModelLibrary::keepOnly(const std::set<std::string>& files) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(models_, [&](const auto& entry) { return !files.contains(entry.first); });
}

std::uint64_t ModelLibrary::version() const {
  const std::scoped_lock lock(mutex_);
  return version_;
}

bool ModelLibrary::loading() const {
  const std::scoped_lock lock(mutex_);
  return firstUnread().has_value();
}

void ModelLibrary::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !firstUnread(); });
}

std::optional<std::string> ModelLibrary::firstUnread() const {
  for (const auto& [file, loaded] : models_) {
    if (!loaded) return file;
  }
  return std::nullopt;
}

void ModelLibrary::work(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kBetweenLooks{500};
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    std::vector<std::string> files;
    if (changed_.wait_for(lock, stop, kBetweenLooks,
                          [this] { return firstUnread().has_value(); })) {
      files.push_back(firstUnread().value_or(""));
    } else if (onReady_ && !stop.stop_requested()) {
      // Only a view that can be woken follows its files: an export keeps what it began with.
      for (const auto& entry : models_) files.push_back(entry.first);
    }
    for (const std::string& file : files) {
      lock.unlock();
      const auto loaded = loadModel(file);
      lock.lock();
      const auto entry = models_.find(file);
      if (entry == models_.end() || entry->second == loaded) continue;
      entry->second = loaded;
      ++version_;
      changed_.notify_all();
      lock.unlock();
      if (onReady_) onReady_();
      lock.lock();
    }
  }
}

}  // namespace tellurion
