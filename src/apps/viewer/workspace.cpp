#include "apps/viewer/workspace.h"

#include <algorithm>

namespace tellurion::viewer {
namespace {

struct Outcome {
  std::optional<World> world;  // Nothing if it is as it was.
  std::vector<Input> inputs;
  Workspace::Change change;
};

Result<World> openTogether(std::span<const Input> inputs, const InputOptions& shared,
                           const WarningSink& warn) {
  std::vector<std::string> names;
  std::ranges::transform(inputs, std::back_inserter(names), prefixedName);
  return openWorld(names, shared, warn);
}

Outcome openBeside(std::vector<Input> open, const std::vector<Input>& candidates,
                   const InputOptions& shared, const WarningSink& warn) {
  // Each is tried alone first, so that one bad file does not keep the others out.
  std::vector<Refusal> refusals;
  std::vector<InputSummary> added;
  World accepted;
  for (const Input& input : candidates) {
    const auto alone = openTogether({&input, 1}, {.builtInEarth = false}, warn);
    if (!alone) {
      refusals.push_back({input, alone.error()});
      continue;
    }
    added.insert(added.end(), alone->inputs.begin(), alone->inputs.end());
    accepted.paths.insert(accepted.paths.end(), alone->paths.begin(), alone->paths.end());
    std::erase_if(open, [&](const Input& other) { return other.name == input.name; });
    open.push_back(input);
  }
  // A world file or a .prj, dropped with its raster, is no fault.
  std::erase_if(refusals, [&](const Refusal& one) { return isInput(accepted, one.input.name); });
  if (!candidates.empty() && added.empty()) return {.change = {.refusals = refusals}};

  auto world = openTogether(open, shared, warn);
  if (!world) {
    refusals.push_back({{}, world.error()});
    return {.change = {.refusals = refusals}};
  }
  return {std::move(*world),
          std::move(open),
          {added.empty() ? std::nullopt : std::optional(boundsOf(added)), refusals}};
}

}  // namespace

Workspace::Workspace(World world, std::vector<Input> inputs, bool builtInEarth, WarningSink warn)
    : world_(std::move(world)),
      inputs_(std::move(inputs)),
      shared_{.builtInEarth = builtInEarth},
      warn_(std::move(warn)) {}

void Workspace::add(std::vector<Input> inputs) {
  enqueue({true, std::move(inputs)});
}

void Workspace::setMapStyle(const std::string& style) {
  shared_.settings.assign(style.empty() ? 0 : 1, "style=" + style);
  add({});
}

void Workspace::closeAll() {
  enqueue({false, {}});
}

const std::vector<Input>* Workspace::opening() const {
  return requests_.empty() ? nullptr : &requests_.front().inputs;
}

void Workspace::enqueue(Request request) {
  requests_.push_back(std::move(request));
  if (requests_.size() == 1) startNext();
}

void Workspace::startNext() {
  const Request& request = requests_.front();
  worker_.run(
      [this, kept = request.keepOpen ? inputs_ : std::vector<Input>(), added = request.inputs,
       shared = shared_] { return openBeside(kept, added, shared, warn_); },
      [this](const Outcome& outcome) {
        if (outcome.world) {
          world_ = *outcome.world;
          inputs_ = outcome.inputs;
        }
        requests_.pop_front();
        if (!requests_.empty()) startNext();
        onChange(outcome.change);
      });
}

}  // namespace tellurion::viewer
