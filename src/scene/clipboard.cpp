#include "scene/clipboard.h"

#include "scene/item_index.h"
#include "scene/laydown.h"
#include "scene/motion.h"
#include "scene/scene_file.h"

namespace tellurion::scene {
namespace {

void addImageOf(const Item& item, const Images& all, Images& used) {
  const auto add = [&](std::string_view key) {
    if (const auto found = all.find(key); found != all.end()) used.insert(*found);
  };
  if (item.symbol.starts_with(kImageSymbol))
    add(std::string_view(item.symbol).substr(kImageSymbol.size()));
  if (const auto* image = item.as<GroundImage>()) add(image->image);
}

// So that it is in the same place in a scene with another epoch, and without what it follows.
ItemPtr standingAlone(const Scene& scene, ItemPtr item, const ItemIndex& copied, Time time) {
  const Ring* ring = item->as<Ring>();
  const bool parted = ring && ring->follows && !copied.find(ring->follows);
  const bool undated = item->motion && !item->motion->since;
  if (!parted && !undated) return item;
  Item alone = *item;
  if (parted) {
    Ring fixed = *ring;
    fixed.follows = {};
    alone.shape = Shape(fixed);
    alone.position = positionAt(scene, *item, time);
  }
  if (undated)
    alone.motion =
        Motion{item->motion->metresPerSecond, item->motion->course, scene.settings.epoch};
  return std::make_shared<const Item>(std::move(alone));
}

}  // namespace

std::string clipboardText(const Scene& scene, std::span<const Id> items, Time time) {
  std::vector<ItemPtr> found = findItems(scene, items);
  const ItemIndex copied(found);
  Scene clipping;
  for (ItemPtr& item : found) {
    addImageOf(*item, scene.images, clipping.images);
    item = standingAlone(scene, item, copied, time);
  }
  clipping.layers.push_back(
      {.id = newId(), .items = std::make_shared<const std::vector<ItemPtr>>(std::move(found))});
  return sceneText(clipping, {});
}

Result<Clipping> parseClipboard(std::string_view text) {
  auto scene = parseScene(text, "The clipboard");
  if (!scene) return fail(scene.error().kind, "The clipboard holds no items that can be pasted.");
  std::vector<ItemPtr> items;
  for (const FlatLayer& flat : flatLayers(*scene))
    items.insert(items.end(), flat.layer->items->begin(), flat.layer->items->end());
  return Clipping{copiesOf(items), std::move(scene->images)};
}

}  // namespace tellurion::scene
