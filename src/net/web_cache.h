#pragma once

#include <filesystem>
#include <mutex>

#include "net/http.h"
#include "tiles/sqlite.h"

namespace tellurion {

// The folder in which GDAL keeps the pictures of map services, after dropping the oldest that pass
// a quarter of the cache's usual size. Empty if none are to be kept.
std::filesystem::path trimmedServiceCache();

// Responses, kept on disk within a size by dropping the least recently used. It holds hashes of
// addresses, never the addresses. Any thread or process may use it; one that cannot be written is
// merely empty.
class WebCache {
 public:
  // $TELLURION_CACHE_MB, or else 1 GiB.
  static std::uint64_t usualBytes();

  explicit WebCache(const std::filesystem::path& folder, std::uint64_t maxBytes = usualBytes());

  enum class Use {
    kWhileFresh,  // As Cache-Control says.
    kIfOffline,
  };

  // Asks `client` unless the answer is here. If the server cannot answer, any earlier one is given.
  // Answers for one `version` of a file are kept apart from those for another, and never go stale.
  [[nodiscard]] Result<HttpResponse> get(const HttpClient& client, HttpRequest request,
                                         const std::stop_token& stop, Use use = Use::kWhileFresh,
                                         const std::string& version = {}) const;

 private:
  struct Entry {
    HttpResponse response;
    std::int64_t expires;  // Unix seconds.
  };

  std::optional<Entry> find(const std::string& key) const;
  void keep(const std::string& key, const Entry& entry) const;

  std::uint64_t maxBytes_;
  mutable std::mutex mutex_;
  Database database_;
};

}  // namespace tellurion
