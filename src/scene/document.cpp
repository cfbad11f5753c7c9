#include "scene/document.h"

#include <cassert>

#include "scene/apply.h"
#include "scene/step_inverse.h"

namespace tellurion::scene {
namespace {

// A way to a neighbouring point in the history.
struct Step {
  Command command;
  std::string title;
  std::uint64_t revision;  // Of that point.
};

struct OpenStep {
  StepInverse inverse;
  std::string title;
  std::shared_ptr<const Scene> start;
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

  void travel(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty()) return;
    Step step = std::move(from.back());
    from.pop_back();
    auto result = applied(*scene, step.command, Checks::kNone, lists);
    assert(result);
    scene = std::make_shared<const Scene>(std::move(result->scene));
    to.push_back({std::move(result->inverse), std::move(step.title), revision});
    revision = step.revision;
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
  return {};
}

void Document::beginStep() {
  if (!state_->open) state_->open = OpenStep{{}, {}, state_->scene, state_->revision};
}

void Document::endStep() {
  if (!state_->open) return;
  OpenStep& open = *state_->open;
  Command inverse = std::move(open.inverse).finish(*state_->scene);
  if (inverse.changes.empty()) return cancelStep();
  state_->past.push_back({std::move(inverse), std::move(open.title), open.startRevision});
  state_->future.clear();
  state_->open.reset();
}

void Document::cancelStep() {
  if (!state_->open) return;
  state_->scene = state_->open->start;
  state_->revision = state_->open->startRevision;
  state_->open.reset();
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

}  // namespace tellurion::scene
