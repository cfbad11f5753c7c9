#pragma once

#include <functional>

#include "base/result.h"
#include "scene/command.h"
#include "scene/scene.h"

namespace tellurion::scene {

// A scene and its history. One thread calls it; any may read the scenes that it hands out.
class Document {
 public:
  explicit Document(Scene scene = {});
  Document(Document&&) noexcept;
  Document& operator=(Document&&) noexcept;
  ~Document();

  const std::shared_ptr<const Scene>& scene() const;

  // All or nothing. It refuses what is locked, unknown, out of range or past kMaxItems. `title`
  // names the step for users, as in "Move Team 2". A command that changes nothing is no step.
  [[nodiscard]] Result<> apply(Command command, std::string title);

  // Between these, what is applied makes one step, as in a drag.
  void beginStep();
  void endStep();
  void cancelStep();  // Takes back what was applied since beginStep.

  // Nothing where there is no such step.
  std::optional<std::string> undoTitle() const;
  std::optional<std::string> redoTitle() const;
  void undo();
  void redo();

  // Names the present point in the history: undoing and redoing return to earlier values.
  std::uint64_t revision() const;

  // `observer` hears of each change just after it is made, also those of undo, redo and cancelStep.
  void observe(std::function<void(const Command&)> observer);

  // Takes a scene that others have changed, unobserved. The history stays this user's own: undo
  // and redo then leave out whatever no longer applies.
  void adopt(std::shared_ptr<const Scene> scene);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tellurion::scene
