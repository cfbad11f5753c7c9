#include "scene/step_inverse.h"

#include <algorithm>
#include <unordered_map>

#include "scene/properties.h"

namespace tellurion::scene {
namespace {

// Edits of different things can be made in any order.
bool isEdit(const Change& change) {
  return std::holds_alternative<EditItems>(change) || std::holds_alternative<EditLayer>(change) ||
         std::holds_alternative<EditSettings>(change);
}

// An inverse holds all of a thing's earlier values, so the earlier of two needs only to name more
// of them.
void mergeEdit(ItemEdit& earlier, ItemEdit& later) {
  earlier.properties |= later.properties;
  earlier.basis = std::move(later.basis);
}

void mergeEdits(std::vector<ItemEdit>& earlier, std::vector<ItemEdit>& later) {
  // As in a drag, where each move edits what the last one made.
  if (std::ranges::equal(earlier, later, {}, &ItemEdit::basis, &ItemEdit::values)) {
    for (std::size_t i = 0; i < later.size(); ++i) mergeEdit(earlier[i], later[i]);
    return;
  }
  std::vector<ItemEdit> merged;
  std::unordered_map<Id, std::size_t> indices;
  for (auto* edits : {&earlier, &later}) {
    std::ranges::reverse(*edits);
    for (ItemEdit& edit : *edits) {
      const auto [entry, isFirst] = indices.try_emplace(edit.values->id, merged.size());
      if (isFirst) {
        merged.push_back(std::move(edit));
      } else {
        mergeEdit(merged[entry->second], edit);
      }
    }
  }
  std::ranges::reverse(merged);
  earlier = std::move(merged);
}

bool mergeInto(Change& earlier, Change& later) {
  if (earlier.index() != later.index()) return false;
  if (auto* items = std::get_if<EditItems>(&earlier)) {
    mergeEdits(items->edits, std::get<EditItems>(later).edits);
  } else if (auto* layer = std::get_if<EditLayer>(&earlier)) {
    if (layer->values.id != std::get<EditLayer>(later).values.id) return false;
    layer->properties |= std::get<EditLayer>(later).properties;
  } else {
    std::get<EditSettings>(earlier).properties |= std::get<EditSettings>(later).properties;
  }
  return true;
}

bool changesNothing(const Change& edit, const Scene& scene) {
  if (const auto* items = std::get_if<EditItems>(&edit)) {
    return std::ranges::all_of(items->edits,
                               [](const ItemEdit& each) { return *each.values == *each.basis; });
  }
  if (const auto* layer = std::get_if<EditLayer>(&edit)) {
    const Layer* present = findLayer(scene, layer->values.id);
    return !present || differences(layer->values, *present) == 0;
  }
  return std::get<EditSettings>(edit).values == scene.settings;
}

}  // namespace

bool StepInverse::merge(Change& later) {
  auto& changes = inverse_.changes;
  for (auto earlier = changes.rbegin(); earlier != changes.rend() && isEdit(*earlier); ++earlier) {
    if (mergeInto(*earlier, later)) return true;
  }
  return false;
}

void StepInverse::add(Command inverse) {
  inverse_.author = std::move(inverse.author);
  std::ranges::reverse(inverse.changes);
  for (Change& change : inverse.changes) {
    if (!merge(change)) inverse_.changes.push_back(std::move(change));
  }
}

Command StepInverse::finish(const Scene& scene) && {
  auto& changes = inverse_.changes;
  while (!changes.empty() && isEdit(changes.back()) && changesNothing(changes.back(), scene))
    changes.pop_back();
  std::ranges::reverse(changes);
  return std::move(inverse_);
}

}  // namespace tellurion::scene
