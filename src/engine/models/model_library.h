#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "engine/models/model_cache.h"

namespace tellurion {

// The models that a view uses. A worker reads them, and reads them again when their files change.
// One thread calls it.
class ModelLibrary {
 public:
  // The worker calls `onReady` when a model has arrived. It may be null.
  explicit ModelLibrary(std::function<void()> onReady) : onReady_(std::move(onReady)) {}

  // Null until it has been read, which the first call asks for.
  std::shared_ptr<const LoadedModel> find(const std::string& file);
  void keepOnly(const std::set<std::string>& files);

  // It changes whenever an answer of `find` does.
  std::uint64_t version() const;
  bool loading() const;
  void wait();

 private:
  void work(const std::stop_token& stop);
  std::optional<std::string> firstUnread() const;

  std::function<void()> onReady_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<std::string, std::shared_ptr<const LoadedModel>> models_;
  std::uint64_t version_ = 0;
  std::jthread worker_;
};

}  // namespace tellurion
