// Writes a scene and all that it needs as one file.
#pragma once

#include <stop_token>

#include "base/progress.h"
#include "geo/bounds.h"
#include "geo/tile_key.h"
#include "scene/scene.h"

namespace tellurion {

struct BundleRequest {
  std::filesystem::path output;

  // Packs the maps, cut to the area. Otherwise they are left out, with a warning. Those that came
  // in a bundle are kept either way, and whole unless the area is given.
  bool maps = false;
  // By default round the scene's items and cameras, or all of the maps if it has none.
  std::optional<Bounds> area;
  double marginMetres = 5000;
  std::uint32_t maxLevel = kMaxLevel;
};

struct BundleReport {
  std::size_t models = 0, sounds = 0, scripts = 0, maps = 0;
  std::size_t files = 0;
  std::uint64_t bytes = 0;
};

// A model or a sound that cannot be read fails it. The output appears whole or not at all.
[[nodiscard]] Result<BundleReport> writeBundle(scene::Scene scene, const BundleRequest& request,
                                               const WarningSink& warn,
                                               const ProgressSink& progress = {},
                                               const std::stop_token& stop = {});

}  // namespace tellurion
