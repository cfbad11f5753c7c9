// The paths in Layer::map.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

// Where the path starts, after any prefixes. Nothing for a URL.
std::optional<std::size_t> startOfPath(std::string_view map);

// A map that shares no folder with `folder`, or any map if that is empty, keeps its absolute path.
void makeMapsRelative(std::vector<Layer>& layers, const std::filesystem::path& folder);
void makeMapsAbsolute(std::vector<Layer>& layers, const std::filesystem::path& folder);

}  // namespace tellurion::scene
