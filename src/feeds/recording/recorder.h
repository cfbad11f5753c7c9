#pragma once

#include <span>

#include "feeds/alerts.h"
#include "scene/command.h"

namespace tellurion::feeds {

// Writes a recording on a thread of its own, and flushes it to the disk twice a second. Any thread
// may call it, and no call waits for the disk. Times are the scene's clock's.
class Recorder {
 public:
  // If the file exists, the recording gets the first free name of NAME-2, NAME-3 and so on. `warn`
  // hears, on that thread, when the disk fails and when it works again.
  [[nodiscard]] static Result<std::unique_ptr<Recorder>> create(const std::filesystem::path& file,
                                                                WarningSink warn);
  ~Recorder();

  // First, and once. `picture` is what is known of each thing so far.
  void begin(std::shared_ptr<const scene::Scene> scene, std::span<const Report> picture,
             scene::Time time);
  // As RecordingEncoder::edit.
  void edit(scene::Command command, std::shared_ptr<const scene::Scene> after, scene::Time time);
  void report(std::span<const Report> reports, scene::Time time);
  void alert(Alert alert, scene::Time time);
  // Call it often, so that the recording covers quiet times too.
  void pass(scene::Time time);

  // Returns once it is all on the disk, or fails if something is missing there. A recording that
  // has not begun leaves no file.
  [[nodiscard]] Result<> finish();

  const std::filesystem::path& file() const;
  std::uint64_t bytesWritten() const;

 private:
  struct State;
  explicit Recorder(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tellurion::feeds
