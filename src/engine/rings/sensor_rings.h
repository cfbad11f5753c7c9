#pragma once

#include <unordered_map>

#include "scene/scene.h"

namespace tellurion {

// Finds the rings with a sensor in a scene. Of a scene that has changed, it looks only into the
// parts of its lists that have.
class SensorRings {
 public:
  // Those in the layers that show, from the bottom up.
  const std::vector<scene::ItemPtr>& in(const std::shared_ptr<const scene::Scene>& scene);

 private:
  struct Shelf {
    scene::ItemList items;
    std::vector<std::size_t> rings;
  };
  static void restock(Shelf& shelf, const scene::ItemList& items);

  std::shared_ptr<const scene::Scene> scene_;
  std::unordered_map<scene::Id, Shelf> shelves_;  // By layer.
  std::vector<scene::ItemPtr> rings_;
};

}  // namespace tellurion
