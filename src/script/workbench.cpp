#include "script/workbench.h"

#include <algorithm>

#include "scene/edits.h"
#include "scene/properties.h"
#include "scene/validity.h"
#include "script/interpreter.h"

namespace tellurion::script {
namespace {

using namespace scene;
using scene::Layer;

ItemPtr checked(Item item) {
  if (const auto fault = faultOf(item))
    throw ScriptFault("{} is not valid: {}.", mention("item", item.name), *fault);
  return std::make_shared<const Item>(std::move(item));
}

}  // namespace

void Workbench::reset(std::shared_ptr<const Scene> scene, bool journalled) {
  scene_ = std::move(scene);
  waiting_.clear();
  order_.clear();
  names_.reset();
  journal_.reset();
  if (journalled) journal_.emplace();
}

const std::shared_ptr<const Scene>& Workbench::scene() {
  flush();
  return scene_;
}

ItemPtr Workbench::item(Id id) const {
  const auto found = waiting_.find(id);
  return found == waiting_.end() ? findItem(*scene_, id) : found->second.after;
}

Id Workbench::layerOf(Id item) const {
  if (const auto found = waiting_.find(item); found != waiting_.end()) return found->second.layer;
  const Layer* layer = scene::layerOf(*scene_, item);
  return layer ? layer->id : Id();
}

std::optional<Id> Workbench::firstNamed(const std::string& name) {
  if (!names_) {
    names_.emplace();
    for (const FlatLayer& flat : flatLayers(*scene())) {
      for (const ItemPtr& item : *flat.layer->items) learnName(*item, /*onTop=*/true);
    }
  }
  const auto found = names_->find(name);
  return found == names_->end() ? std::nullopt : std::optional(found->second.first);
}

void Workbench::learnName(const Item& item, bool onTop) {
  if (!names_) return;
  auto& [first, count] = names_->try_emplace(item.name, Namesakes{item.id}).first->second;
  if (++count > 1 && !onTop) names_.reset();
}

void Workbench::forgetName(const Item& item) {
  if (!names_) return;
  auto& [first, count] = names_->at(item.name);
  if (--count == 0) {
    names_->erase(item.name);
  } else if (first == item.id) {
    names_.reset();
  }
}

void Workbench::checkUnlocked(Id layer) const {
  for (const FlatLayer& flat : flatLayers(*scene_)) {
    if (flat.layer->id != layer) continue;
    if (!flat.locked) return;
    throw ScriptFault("{} is locked. Unlock it first.", mention("layer", flat.layer->name));
  }
  throw ScriptFault("That is no longer in the scene.");
}

Workbench::Waiting& Workbench::waitingFor(Id item) {
  if (const auto found = waiting_.find(item); found != waiting_.end()) return found->second;
  const Id layer = layerOf(item);
  checkUnlocked(layer);
  const ItemPtr before = findItem(*scene_, item);
  order_.push_back(item);
  return waiting_[item] = {before, before, layer};
}

void Workbench::add(Id layer, Item item) {
  checkUnlocked(layer);
  if (!findLayer(*scene_, layer)->map.empty()) throw ScriptFault("A map cannot hold items.");
  const Id id = item.id;
  const ItemPtr added = checked(std::move(item));
  waiting_[id] = {nullptr, added, layer};
  if (names_) learnName(*added, layerOf(firstNamed(added->name).value_or(id)) == layer);
  order_.push_back(id);
}

void Workbench::edit(Item item) {
  const ItemPtr after = checked(std::move(item));
  const ItemPtr earlier = std::exchange(waitingFor(after->id).after, after);
  if (earlier && earlier->name == after->name) return;
  if (earlier) forgetName(*earlier);
  learnName(*after, /*onTop=*/false);
}

void Workbench::remove(Id item) {
  if (const ItemPtr gone = std::exchange(waitingFor(item).after, nullptr)) forgetName(*gone);
  // Or else a script that adds and removes for ever would grow the list of them.
  constexpr std::size_t kMostWaiting = 100'000;
  if (order_.size() > kMostWaiting) flush();
}

void Workbench::flush() {
  if (order_.empty()) return;
  RemoveItems removed;
  EditItems edited;
  std::map<Id, AddItems> added;
  for (const Id id : order_) {
    auto& [before, after, layer] = waiting_.at(id);
    if (before && after) {
      edited.edits.push_back({after, differences(*before, *after), before});
    } else if (before) {
      removed.items.push_back(id);
    } else if (after) {
      added.try_emplace(layer, AddItems{layer}).first->second.items.push_back(after);
    }
  }
  waiting_ = {};
  order_.clear();
  Command command;
  if (!removed.items.empty()) command.changes.emplace_back(std::move(removed));
  if (!edited.edits.empty()) command.changes.emplace_back(std::move(edited));
  for (auto& entry : added) command.changes.emplace_back(std::move(entry.second));
  carryOut(std::move(command));
}

void Workbench::apply(Command command) {
  const auto leavesItems = [](const Change& change) {
    return std::holds_alternative<EditSettings>(change) ||
           std::holds_alternative<AddBookmark>(change);
  };
  if (!std::ranges::all_of(command.changes, leavesItems)) {
    flush();
    names_.reset();
  }
  carryOut(std::move(command));
}

void Workbench::carryOut(Command command) {
  Applied result = orRaise(applied(*scene_, command, Checks::kAll, lists_));
  if (result.inverse.changes.empty()) return;
  scene_ = std::make_shared<const Scene>(std::move(result.scene));
  if (journal_) journal_->push_back(std::move(command));
}

Command Workbench::takeJournal() {
  flush();
  return journal_ ? joined(std::exchange(*journal_, {})) : Command();
}

}  // namespace tellurion::script
