// Each running program has a folder of its own, and holds the lock on it.
#include "scene/autosave.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "base/folder_lock.h"
#include "base/new_file.h"
#include "base/user_folders.h"
#include "scene/scene_file.h"
#include "scene/scene_version.h"

namespace tellurion::scene {
namespace {

namespace fs = std::filesystem;
using SteadyClock = std::chrono::steady_clock;

constexpr const char* kCopyName = "recovery.tellurion";
constexpr const char* kOriginName = "origin";  // It holds the path of the scene's own file.

// After a write it rests, so that a long drag or a large scene keeps neither the disk nor a
// processor busy.
constexpr std::chrono::milliseconds kLeastRest{250};
constexpr int kRestPerWrite = 3;

struct Work {
  std::shared_ptr<const Scene> scene;
  fs::path file;
};

void removeFolder(const fs::path& folder) {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

}  // namespace

struct Autosave::State {
  WarningSink warn;
  fs::path root, folder;

  std::mutex mutex;
  std::condition_variable changed;
  std::optional<Work> waiting;
  bool writing = false, hurried = false, stopping = false;
  std::thread writer;

  // These belong to the writer while it writes.
  std::optional<FolderLock> lock;
  bool failing = false;

  Result<> claimFolder() {
    if (root.empty()) return fail(ErrorKind::kUnavailable, "There is no home folder. Set HOME.");
    std::error_code error;
    if (lock && fs::exists(folder, error)) return {};
    folder = root / fmt::format("{:x}", newId().value);
    fs::create_directories(folder, error);
    if (!error) fs::permissions(folder, fs::perms::owner_all, error);
    if (error) return cannotWrite(folder, error);
    lock = FolderLock::tryToTake(folder);
    if (!lock) return cannotWrite(folder, std::make_error_code(std::errc::no_lock_available));
    return {};
  }

  // At no moment is the scene beside the name of another's file, which a save would overwrite.
  Result<> writeFiles(const Work& work) const {
    std::error_code ignored;
    const std::string name = work.file.empty() ? "" : fs::absolute(work.file, ignored).string();
    const Bytes origin(name.begin(), name.end());
    const bool known = readFile(folder / kOriginName) == origin;
    if (!known) fs::remove(folder / kOriginName, ignored);
    return saveScene(*work.scene, folder / kCopyName).and_then([&] {
      return known ? Result<>() : writeFileAtomically(folder / kOriginName, origin);
    });
  }

  void write(const Work& work) {
    const Result<> written = claimFolder().and_then([&] { return writeFiles(work); });
    if (!written && !failing && warn)
      warn("Unsaved work is not being kept for recovery. " + written.error().message);
    failing = !written;
  }

  void run() {
    std::unique_lock held(mutex);
    while (true) {
      changed.wait(held, [&] { return waiting || stopping; });
      if (!waiting) return;
      std::optional<Work> work = std::exchange(waiting, std::nullopt);
      writing = true;
      held.unlock();
      const auto start = SteadyClock::now();
      write(*work);
      work.reset();
      const auto rest = kLeastRest + kRestPerWrite * (SteadyClock::now() - start);
      held.lock();
      writing = false;
      changed.notify_all();
      changed.wait_for(held, rest, [&] { return (hurried && waiting) || stopping; });
    }
  }
};

fs::path recoveryFolder() {
  const fs::path state = userDirectory(UserFiles::kState);
  return state.empty() ? state : state / "recovery";
}

Autosave::Autosave(WarningSink warn, fs::path folder) : state_(std::make_unique<State>()) {
  state_->warn = std::move(warn);
  state_->root = std::move(folder);
}

Autosave::~Autosave() {
  {
    const std::lock_guard held(state_->mutex);
    state_->stopping = true;
  }
  state_->changed.notify_all();
  if (state_->writer.joinable()) state_->writer.join();
}

void Autosave::keep(std::shared_ptr<const Scene> scene, fs::path file) {
  const std::lock_guard held(state_->mutex);
  state_->waiting = Work{std::move(scene), std::move(file)};
  if (!state_->writer.joinable()) state_->writer = std::thread(&State::run, state_.get());
  state_->changed.notify_all();
}

void Autosave::clear() {
  std::unique_lock held(state_->mutex);
  state_->waiting.reset();
  state_->changed.wait(held, [&] { return !state_->writing; });
  if (state_->lock) removeFolder(state_->folder);
  state_->lock.reset();
}

void Autosave::flush() {
  std::unique_lock held(state_->mutex);
  state_->hurried = true;
  state_->changed.notify_all();
  state_->changed.wait(held, [&] { return !state_->writing && !state_->waiting; });
  state_->hurried = false;
}

std::vector<Recovery> findRecoveries(const fs::path& folder) {
  std::vector<Recovery> found;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const fs::path copy = entry->path() / kCopyName;
    const auto written = fs::last_write_time(copy, error);
    // A newer Tellurion's work is left for that to recover: here it could only be discarded.
    if (error || !refuseNewerScene(copy) || !FolderLock::tryToTake(entry->path())) continue;
    const Bytes origin = readFile(entry->path() / kOriginName).value_or(Bytes());
    found.push_back({copy, std::string(origin.begin(), origin.end()),
                     std::chrono::file_clock::to_sys(written)});
  }
  std::ranges::sort(found, std::greater(), &Recovery::written);
  return found;
}

void discard(const Recovery& recovery) {
  if (recovery.copy.filename() == kCopyName) removeFolder(recovery.copy.parent_path());
}

}  // namespace tellurion::scene
