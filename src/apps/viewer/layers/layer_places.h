// Questions about the tree of layers.
#pragma once

#include "scene/scene.h"

namespace tellurion::viewer {

struct LayerPlace {
  scene::Id parent;
  std::size_t index = 0;     // Among its siblings, from the bottom.
  std::size_t siblings = 0;  // Itself included.
};
// A layer that is not there has no siblings.
LayerPlace placeOf(const scene::Scene& scene, scene::Id layer);

// Its own, and those of the layers inside it.
std::size_t itemsWithin(const scene::Layer& layer);

// With only this layer, or only these items in their layers.
scene::Scene partOf(const scene::Scene& scene, const scene::Layer& layer);
scene::Scene partOf(const scene::Scene& scene, const scene::IdSet& items);

}  // namespace tellurion::viewer
