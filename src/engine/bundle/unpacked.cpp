#include "engine/bundle/unpacked.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <random>

#include "base/folder_lock.h"
#include "base/new_file.h"
#include "base/user_folders.h"
#include "io/exchange/read/model_links.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostKept = 10;
constexpr std::chrono::days kLongestKept{30};

// For a user whose cache cannot be written.
class PassingFolder {
 public:
  PassingFolder() {
    std::error_code error;
    const fs::path path =
        fs::temp_directory_path(error) / fmt::format("tellurion-{:08x}", std::random_device()());
    if (fs::create_directory(path, error)) path_ = path;
  }
  ~PassingFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  PassingFolder(const PassingFolder&) = delete;
  PassingFolder& operator=(const PassingFolder&) = delete;

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

struct Shelves {
  std::mutex mutex;
  std::optional<PassingFolder> passing;
  std::vector<FolderLock> inUse;
};

Shelves& shelves() {
  static Shelves only;
  return only;
}

fs::path cachedShelf() {
  const fs::path cache = userDirectory(UserFiles::kCache);
  return cache.empty() ? cache : (cache / "bundles").lexically_normal();
}

// What is in a bundle is nobody else's business.
bool makePrivate(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error) fs::permissions(folder, fs::perms::owner_all, error);
  return !error;
}

Result<fs::path> shelfFor(const fs::path& bundle) {
  if (fs::path cached = cachedShelf(); makePrivate(cached)) return cached;
  std::optional<PassingFolder>& passing = shelves().passing;
  if (!passing) passing.emplace();
  if (makePrivate(passing->path())) return passing->path();
  return fail(
      ErrorKind::kUnavailable,
      "{}: there is nowhere to unpack it. Set XDG_CACHE_HOME to a folder that can be written.",
      bundle.string());
}

// A checksum can be forged, so the file's place and time keep one bundle from posing as another.
std::string keyOf(const fs::path& bundle, const ZipReader& zip) {
  std::error_code ignored;
  std::string state = fmt::format("{} {}", fs::canonical(bundle, ignored).string(),
                                  fs::last_write_time(bundle, ignored).time_since_epoch().count());
  for (const std::string& name : zip.names())
    state += fmt::format(" {} {} {}", name, zip.factsOf(name).bytes, zip.factsOf(name).checksum);
  return fmt::format("{:016x}", std::hash<std::string>()(state));
}

void tidy(const fs::path& shelf) {
  std::error_code error;
  std::multimap<fs::file_time_type, fs::path, std::greater<>> folders;
  for (fs::directory_iterator entry(shelf, error), end; !error && entry != end;
       entry.increment(error))
    folders.emplace(entry->last_write_time(error), entry->path());
  std::size_t newer = 0;
  for (const auto& [used, folder] : folders) {
    const bool stale =
        ++newer > kMostKept || fs::file_time_type::clock::now() - used > kLongestKept;
    if (const auto lock = stale ? FolderLock::tryToTake(folder) : std::nullopt)
      fs::remove_all(folder, error);
  }
}

// Each file appears whole, so that several processes may unpack one bundle at once.
Result<> unpackMissing(ZipReader& zip, const std::vector<std::string>& names,
                       const fs::path& folder) {
  std::error_code error;
  for (const std::string& name : names) {
    const fs::path file = folder / name;
    if (fs::file_size(file, error) == zip.factsOf(name).bytes && !error) continue;
    fs::create_directories(file.parent_path(), error);
    auto written = replaceFile(file, [&](NewFile& output) {
      return zip.stream(name, [&](ByteSpan piece) { return output.write(piece); });
    });
    if (!written) return written;
  }
  return {};
}

}  // namespace

Result<fs::path> unpack(const fs::path& bundle, ZipReader& zip,
                        const std::vector<std::string>& names) {
  const std::lock_guard guard(shelves().mutex);
  auto shelf = shelfFor(bundle);
  if (!shelf) return shelf;
  fs::path folder = *shelf / keyOf(bundle, zip);
  std::error_code ignored;
  const bool fresh = fs::create_directory(folder, ignored);
  auto lock = FolderLock::tryToTake(folder);
  if (const auto unpacked = unpackMissing(zip, names, folder); !unpacked) {
    if (fresh && lock) fs::remove_all(folder, ignored);
    return failure(unpacked);
  }
  if (lock) shelves().inUse.push_back(std::move(*lock));
  fs::last_write_time(folder, fs::file_time_type::clock::now(), ignored);
  tidy(*shelf);
  return folder;
}

std::optional<fs::path> unpackedFolderOf(const fs::path& file) {
  const std::lock_guard guard(shelves().mutex);
  const std::optional<PassingFolder>& passing = shelves().passing;
  for (const fs::path& shelf :
       {cachedShelf(), unpackedModelsFolder(), passing ? passing->path() : fs::path()}) {
    const fs::path inside = file.lexically_relative(shelf);
    if (!shelf.empty() && inside.has_parent_path() && *inside.begin() != "..")
      return shelf / *inside.begin();
  }
  return std::nullopt;
}

}  // namespace tellurion
