#pragma once

#include <mutex>
#include <unordered_map>

#include "scene/scene.h"
#include "tellurion/entities.h"

namespace tellurion::impl {

// Entities as a scene's items. Any thread may call it.
struct EntitySet {
  // The same list until something changes, which is how the renderer tells.
  scene::Layer layer();
  std::optional<api::EntityId> entityOf(scene::Id item);

  std::mutex mutex;
  std::vector<scene::ItemPtr> items;
  std::vector<api::EntityId> ids;  // Of those.
  std::unordered_map<api::EntityId, std::size_t> indices;
  scene::ItemList published;  // Null when it must be made again.
  const scene::Id layerId = scene::newId();
};

}  // namespace tellurion::impl
