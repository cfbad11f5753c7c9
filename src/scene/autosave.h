// Recovery files, which keep unsaved work through a crash.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

// In the user's state folder. Empty if the user has no home.
std::filesystem::path recoveryFolder();

// Keeps one recovery file, and holds a lock on it for as long as the process lives.
class Autosave {
 public:
  // `warn` is called on the writing thread, once for each run of failures.
  explicit Autosave(WarningSink warn, std::filesystem::path folder = recoveryFolder());
  // Finishes writing and leaves the file: call clear() first if the work is not to be recovered.
  ~Autosave();

  // Returns at once: another thread writes the latest scene, at once if it has been idle. `file` is
  // the scene's own, or empty if it has none yet.
  void keep(std::shared_ptr<const Scene> scene, std::filesystem::path file);
  // For when nothing is unsaved. On return the file has gone.
  void clear();
  // Waits until the latest scene is on the disk.
  void flush();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Work that a program which no longer runs left unsaved.
struct Recovery {
  std::filesystem::path copy;  // A scene file, for loadScene.
  std::filesystem::path file;  // The scene's own. Empty if it had none.
  Time written;
};

// The latest first.
std::vector<Recovery> findRecoveries(const std::filesystem::path& folder = recoveryFolder());

// Call it once the user declines it, or once it has been given to an Autosave and flushed.
void discard(const Recovery& recovery);

}  // namespace tellurion::scene
