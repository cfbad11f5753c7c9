#include "apps/viewer/tools/selected.h"

#include "apps/viewer/controls.h"
#include "scene/node.h"

namespace tellurion::viewer {
namespace {

constexpr int kLongestSubject = 32;
// Searching for each of this many items costs less than a pass over a large scene.
constexpr std::size_t kFew = 16;

QString kindOf(const scene::Ring& ring) {
  if (ring.form == scene::Ring::Form::kCylinder) return "Cylinder";
  if (ring.form == scene::Ring::Form::kDome) return "Dome";
  return ring.sweep.degrees < 360 ? "Sector" : "Ring";
}

QString kindOf(const scene::Drawing& drawing) {
  using enum scene::Drawing::Kind;
  for (const auto& [kind, name] : {std::pair(kRoute, "Route"),
                                   {kCorridor, "Corridor"},
                                   {kArrow, "Arrow"},
                                   {kBoundary, "Boundary"},
                                   {kText, "Text"},
                                   {kSectorGrid, "Sector grid"}}) {
    if (drawing.kind == kind) return name;
  }
  if (!drawing.figure.areas.empty()) return "Area";
  return drawing.figure.lines.empty() ? "Points" : "Line";
}

}  // namespace

Selected selectedIn(const scene::Scene& scene, const scene::IdSet& selection) {
  Selected selected;
  std::unordered_set<const scene::Layer*> holders;
  if (selection.size() <= kFew) {
    for (const scene::Id id : selection) holders.insert(layerOf(scene, id));
  }
  selected.items.reserve(selection.size());
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    if (selection.size() <= kFew && !holders.contains(flat.layer)) continue;
    const auto take = [&](const scene::ItemPtr& item) {
      selected.items.push_back(item);
      if (!flat.locked) selected.unlocked.push_back(item->id);
    };
    const std::size_t before = selected.items.size();
    if (selection.size() == 1) {
      take(findItem(scene, *selection.begin()));
    } else {
      for (const scene::ItemPtr& item : *flat.layer->items) {
        if (selection.contains(item->id)) take(item);
      }
    }
    if (selected.items.size() > before) selected.layers.push_back(flat.layer);
  }
  return selected;
}

bool isText(const scene::Item& item) {
  const auto* drawing = item.as<scene::Drawing>();
  return drawing && drawing->kind == scene::Drawing::Kind::kText;
}

QString kindOf(const scene::Item& item) {
  if (const auto* ring = item.as<scene::Ring>()) return kindOf(*ring);
  if (const auto* drawing = item.as<scene::Drawing>()) return kindOf(*drawing);
  if (item.orbit) return "Satellite";
  if (item.node && !item.shape) {
    if (item.node->model) return "Model";
    if (item.node->lamp) return "Lamp";
    if (item.node->emitter) return "Emitter";
    if (item.node->sound) return "Sound";
  }
  return item.shape ? "Ground image" : "Entity";
}

QString subjectOf(const scene::Item& item) {
  const QString name = QString::fromStdString(item.name).simplified();
  if (name.isEmpty()) return kindOf(item);
  return name.size() > kLongestSubject ? name.left(kLongestSubject - 1) + "…" : name;
}

QString subjectOf(const scene::Scene& scene, std::span<const scene::Id> items) {
  const scene::ItemPtr item = items.size() == 1 ? findItem(scene, items.front()) : nullptr;
  return item ? subjectOf(*item) : countText(items.size(), "item");
}

}  // namespace tellurion::viewer
