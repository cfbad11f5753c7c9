// What a scene may hold. Commands and scene files are refused if they break these rules.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

// So that a scene's file is nested under 128 deep.
inline constexpr int kMaxLayerDepth = 50;
inline constexpr int kMaxGridSide = 200;  // Rows or columns of a sector grid.
inline constexpr double kMaxExaggeration = 100;

// What is wrong, for users, as in "its latitude is not between -90 and 90". Null if nothing is.
std::optional<std::string> faultOf(const Item& item);
const char* faultOf(const Layer& layer);  // Of its own properties.
const char* faultOf(const Camera& camera);
std::optional<std::string> faultOf(const Settings& settings);

// `kind` with its name in quotes, or "an unnamed" one.
std::string mention(std::string_view kind, const std::string& name);

// Of each item, as a clause that names it.
std::optional<std::string> faultOfItems(const std::vector<ItemPtr>& items);
// Of what concerns all of it: the layers, ids that repeat and the limits. Not of single items.
std::optional<std::string> faultOfStructure(const Scene& scene);

}  // namespace tellurion::scene
