// Makes the commands that change a scene. None of these changes anything itself.
#pragma once

#include <functional>
#include <span>

#include "scene/command.h"
#include "scene/scene.h"

namespace tellurion::scene {

std::vector<Id> idsOf(std::span<const ItemPtr> items);

// On top of the layer's items. Each has a new id already.
Command addItems(Id layer, std::vector<ItemPtr> items);
Command removeItems(std::span<const Id> items);
// To the top of a layer, or to its bottom.
Command moveItems(std::span<const Id> items, Id layer, bool toTop = true);
// `change` is given a copy of each item. The command sets only the properties that then differ.
Command editItems(const Scene& scene, std::span<const Id> items,
                  const std::function<void(Item&)>& change);

// Among the children of `parent`, or at the top level if that names nothing. By default on top.
Command addLayer(Layer layer, Id parent = {}, std::optional<std::size_t> index = {});
Command removeLayer(Id layer);
// `index` counts among the new siblings, without the layer itself.
Command moveLayer(Id layer, Id parent, std::size_t index);
// For its name, visibility, lock, opacity and map.
Command editLayer(const Scene& scene, Id layer, const std::function<void(Layer&)>& change);

Command addImages(const Images& images);
Command addBookmark(Bookmark bookmark);
Command removeBookmark(Id bookmark);
Command editSettings(const Scene& scene, const std::function<void(Settings&)>& change);

// Another scene's layers, on top, with its images and bookmarks.
Command addScene(const Scene& other);

// One step that does them all in turn.
Command joined(std::vector<Command> commands);

}  // namespace tellurion::scene
