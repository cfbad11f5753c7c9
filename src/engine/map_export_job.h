// Exports the map as it is drawn, with its items, labels and aids, as raster MBTiles.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>

#include "base/progress.h"
#include "engine/world.h"
#include "render/picture.h"

namespace tellurion {

struct MapExportRequest {
  // Its selection, handles, pulses, captions and overlays are left out.
  Picture picture;
  std::filesystem::path output;
  // By default: around the scene's items, or else the inputs.
  std::optional<Bounds> bounds;
  // By default: from the level at which the area is a tile wide, to that of the finest data or of
  // a walker's map, whichever is deeper, as far as a few thousand tiles go.
  std::optional<std::uint32_t> minLevel, maxLevel;
  bool jpeg = false;  // A fifth of the size of PNG, and not quite as sharp.
  WarningSink warn;   // May be null.
};

// A request with its defaults filled in.
struct MapExportPlan {
  Bounds bounds;
  LevelRange levels;
  std::uint64_t tiles = 0;
};

// Reads no tiles. Fails as exportMap would at its start.
[[nodiscard]] Result<MapExportPlan> planMapExport(const World& world,
                                                  const MapExportRequest& request);

struct MapExportReport {
  MapExportPlan plan;
  std::uint64_t bytes = 0;
};

// Draws with a device of its own, so any thread may call it. The output appears whole or not at
// all. It refuses a world that reads from a server whose terms forbid bulk downloads.
[[nodiscard]] Result<MapExportReport> exportMap(const World& world, const MapExportRequest& request,
                                                const ProgressSink& progress = {},
                                                const std::stop_token& stop = {});

}  // namespace tellurion
