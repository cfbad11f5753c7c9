#pragma once

#include <map>

#include "assets/model.h"
#include "engine/world.h"
#include "scene/scene.h"

namespace tellurion {

// Makes models of a scene's building footprints, one for those of each layer in each square of
// about a kilometre.
class Buildings {
 public:
  // The scene with a locked layer of those models, if its environment asks for buildings. Only what
  // has changed is made again, and otherwise the answer keeps its address.
  std::shared_ptr<const scene::Scene> addedTo(const std::shared_ptr<const scene::Scene>& scene,
                                              scene::Time time, const World& world,
                                              double exaggeration);

  // Null unless `file` is one of the names that it gave them.
  std::shared_ptr<const assets::Model> find(const std::string& file) const;

 private:
  struct Blocks {
    scene::ItemList items;
    std::map<std::string, std::shared_ptr<const assets::Model>> models;
  };
  Blocks blocksOf(const std::vector<scene::ItemPtr>& items, const World& world);

  std::shared_ptr<const scene::Scene> source_, added_;
  std::map<scene::ItemList, Blocks> blocks_;
  std::weak_ptr<const LayerStack> ground_;
  double exaggeration_ = 1;
  std::uint64_t made_ = 0;
};

}  // namespace tellurion
