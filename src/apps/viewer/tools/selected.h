// Finding and naming the items that an action is about.
#pragma once

#include <QString>

#include <span>

#include "scene/scene.h"

namespace tellurion::viewer {

// From the bottom up. The layers point into the scene.
struct Selected {
  std::vector<scene::ItemPtr> items;
  std::vector<scene::Id> unlocked;
  std::vector<const scene::Layer*> layers;
};
Selected selectedIn(const scene::Scene& scene, const scene::IdSet& selection);

bool isText(const scene::Item& item);

// "Entity", "Sector", "Corridor".
QString kindOf(const scene::Item& item);

// To end the title of a step: an item's name, or else its kind, or a count.
QString subjectOf(const scene::Item& item);
QString subjectOf(const scene::Scene& scene, std::span<const scene::Id> items);

}  // namespace tellurion::viewer
