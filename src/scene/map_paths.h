// The paths in Layer::map, and those of models and sounds.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

// As in NETCDF:etopo.nc:z, which is how GDAL names a part of a file.
bool startsWithDriver(std::string_view name);

// Where the path starts, after any prefixes. Nothing for a URL or a part of a file.
std::optional<std::size_t> startOfPath(std::string_view map);

// Of each model and sound: those of nodes, the thunder, and those that keyframes switch to.
using FileRewrite = std::function<std::filesystem::path(const std::filesystem::path&)>;
void rewriteFiles(Scene& scene, const FileRewrite& rewrite);
// Of those, and of the maps that are files.
void rewritePaths(Scene& scene, const FileRewrite& rewrite);

// These take in models and sounds too.
// A map that shares no folder with `folder`, or any map if that is empty, keeps its absolute path.
void makeMapsRelative(Scene& scene, const std::filesystem::path& folder);
void makeMapsAbsolute(Scene& scene, const std::filesystem::path& folder);

}  // namespace tellurion::scene
