#include "scene/document.h"

#include <cassert>
#include <utility>

#include "scene/own_undo.h"
#include "scene/step_inverse.h"

namespace tellurion::scene {
namespace {

// A way to a neighbouring point in the history.
struct Step {
  Command command;
  std::string title;
  std::uint64_t revision;      // Of that point.
  std::vector<Layer> removed;  // By the command, as they were when it was made.
};

struct OpenStep {
  StepInverse inverse;
  std::string title;
  std::shared_ptr<const Scene> start;  // Null if others have changed the scene since.
  std::uint64_t startRevision;
};

std::optional<std::string> lastTitle(const std::vector<Step>& steps) {
  if (steps.empty()) return std::nullopt;
  return steps.back().title;
}

}  // namespace

struct Document::State {
  std::shared_ptr<const Scene> scene;
  std::vector<Step> past, future;
  std::optional<OpenStep> open;
  std::uint64_t revision = 0, lastRevision = 0;
  ItemLists lists;
  std::function<void(const Command&)> observer;
  bool adopted = false;  // Others have changed the scene, so the history's points are no more.

  // Returns the way back.
  Command takeBack(Step& step) {
    Applied result;
    if (adopted) {
      Undone undone = undoneAmongOthers(*scene, step.command, step.removed, lists);
      result = std::move(undone.applied);
      step.command = std::move(undone.command);
    } else {
      auto whole = applied(*scene, step.command, Checks::kNone, lists);
      assert(whole);
      result = std::move(*whole);
    }
    scene = std::make_shared<const Scene>(std::move(result.scene));
    revision = adopted ? ++lastRevision : step.revision;
    return std::move(result.inverse);
  }

  Step stepOf(Command inverse, std::string title, std::uint64_t to) const {
    std::vector<Layer> removed = layersRemovedBy(inverse, *scene);
    return {std::move(inverse), std::move(title), to, std::move(removed)};
  }

  void tell(const Command& command) const {
    if (observer && !command.changes.empty()) observer(command);
  }

  void travel(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty()) return;
    Step step = std::move(from.back());
    from.pop_back();
    const std::uint64_t left = revision;
    Command back = takeBack(step);
    if (!adopted || !back.changes.empty())
      to.push_back(stepOf(std::move(back), std::move(step.title), left));
    tell(step.command);
  }
};

Document::Document(Scene scene) : state_(std::make_unique<State>()) {
  state_->scene = std::make_shared<const Scene>(std::move(scene));
}

Document::Document(Document&&) noexcept = default;
Document& Document::operator=(Document&&) noexcept = default;
Document::~Document() = default;

const std::shared_ptr<const Scene>& Document::scene() const {
  return state_->scene;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a large command is freed here.
Result<> Document::apply(Command command, std::string title) {
  auto result = applied(*state_->scene, command, Checks::kAll, state_->lists);
  if (!result) return failure(result);
  if (result->inverse.changes.empty()) return {};

  const bool alone = !state_->open;
  beginStep();
  if (state_->open->title.empty()) state_->open->title = std::move(title);
  state_->open->inverse.add(std::move(result->inverse));
  state_->scene = std::make_shared<const Scene>(std::move(result->scene));
  state_->revision = ++state_->lastRevision;
  if (alone) endStep();
  state_->tell(command);
  return {};
}

void Document::beginStep() {
  if (!state_->open) state_->open = OpenStep{{}, {}, state_->scene, state_->revision};
}

void Document::endStep() {
  if (!state_->open) return;
  OpenStep& open = *state_->open;
  Command inverse = std::move(open.inverse).finish(*state_->scene);
  if (inverse.changes.empty()) {
    open.inverse = {};
    return cancelStep();
  }
  state_->past.push_back(
      state_->stepOf(std::move(inverse), std::move(open.title), open.startRevision));
  state_->future.clear();
  state_->open.reset();
}

void Document::cancelStep() {
  if (!state_->open) return;
  OpenStep open = *std::exchange(state_->open, std::nullopt);
  Step step{std::move(open.inverse).finish(*state_->scene)};
  if (open.start) {
    state_->scene = std::move(open.start);
    state_->revision = open.startRevision;
  } else {
    state_->takeBack(step);
  }
  state_->tell(step.command);
}

std::optional<std::string> Document::undoTitle() const {
  return lastTitle(state_->past);
}

std::optional<std::string> Document::redoTitle() const {
  return lastTitle(state_->future);
}

void Document::undo() {
  endStep();
  state_->travel(state_->past, state_->future);
}

void Document::redo() {
  endStep();
  state_->travel(state_->future, state_->past);
}

std::uint64_t Document::revision() const {
  return state_->revision;
}

void Document::observe(std::function<void(const Command&)> observer) {
  state_->observer = std::move(observer);
}

void Document::adopt(std::shared_ptr<const Scene> scene) {
  state_->scene = std::move(scene);
  state_->revision = ++state_->lastRevision;
  state_->adopted = true;
  if (state_->open) state_->open->start = nullptr;
}

}  // namespace tellurion::scene
