#include "apps/viewer/workspace.h"

#include <algorithm>

#include "engine/quantities.h"

namespace tellurion::viewer {
namespace {

struct Outcome {
  std::optional<World> world;  // Nothing if it is as it was.
  std::vector<Input> inputs;
  Workspace::Change change;
};

// A unit can be given for one input, but a coordinate system or a datum only for a whole world.
bool conflict(const InputOptions& a, const InputOptions& b) {
  return (!a.crs.empty() && !b.crs.empty() && a.crs != b.crs) ||
         a.datum.value_or(Datum::kSeaLevel) != b.datum.value_or(Datum::kSeaLevel);
}

Result<World> openTogether(std::span<const Input> inputs, bool builtInEarth,
                           const WarningSink& warn) {
  InputOptions shared{.builtInEarth = builtInEarth};
  std::vector<std::string> names;
  for (const auto& [name, options] : inputs) {
    if (!options.crs.empty()) shared.crs = options.crs;
    shared.datum = options.datum;
    std::string prefix;
    for (const HeightUnit& unit : kHeightUnits) {
      if (options.metresPerVerticalUnit != *parseUnit(unit.symbol)) continue;
      prefix = fmt::format("vertical-unit={}:", unit.symbol);
    }
    names.push_back(prefix + name);
  }
  return openWorld(names, shared, warn);
}

Outcome openBeside(std::vector<Input> open, const std::vector<Input>& candidates, bool builtInEarth,
                   const WarningSink& warn) {
  // Each is tried alone first, so that one bad file does not keep the others out, and none is
  // placed by a coordinate system that was given for another.
  std::vector<Refusal> refusals;
  std::vector<InputSummary> added;
  World accepted;
  for (const Input& input : candidates) {
    const auto alone = openTogether({&input, 1}, /*builtInEarth=*/false, warn);
    if (!alone) {
      refusals.push_back({input, alone.error()});
      continue;
    }
    added.insert(added.end(), alone->inputs.begin(), alone->inputs.end());
    accepted.paths.insert(accepted.paths.end(), alone->paths.begin(), alone->paths.end());
    std::erase_if(open, [&](const Input& other) {
      if (other.name == input.name) return true;
      if (!conflict(other.options, input.options)) return false;
      warn(fmt::format("{} was closed, as {} was given another coordinate system or datum.",
                       other.name, input.name));
      return true;
    });
    open.push_back(input);
  }
  // A world file or a .prj, dropped with its raster, is no fault.
  std::erase_if(refusals, [&](const Refusal& one) { return isInput(accepted, one.input.name); });
  if (!candidates.empty() && added.empty()) return {.change = {.refusals = refusals}};

  auto world = openTogether(open, builtInEarth, warn);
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
      builtInEarth_(builtInEarth),
      warn_(std::move(warn)) {}

void Workspace::add(std::vector<Input> inputs) {
  enqueue({true, std::move(inputs)});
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
  worker_.run([this, kept = request.keepOpen ? inputs_ : std::vector<Input>(),
               added = request.inputs] { return openBeside(kept, added, builtInEarth_, warn_); },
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
