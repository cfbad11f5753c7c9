// Map sheets as PDF, at a true scale.
#pragma once

#include <stop_token>

#include "base/progress.h"
#include "engine/world.h"
#include "render/picture.h"

namespace tellurion {

enum class Paper : std::uint8_t { kA4, kA3 };

struct PrintRequest {
  // Its selection, handles, pulses, captions and overlays are left out.
  Picture picture;
  std::filesystem::path output;
  std::string title;  // By default the output's name.
  Paper paper = Paper::kA4;
  std::optional<bool> landscape;  // By default whichever shows a sheet's area larger.
  std::optional<double> scale;    // 25000 for 1:25,000. By default the next round one that fits.
  std::optional<Bounds> bounds;   // By default around the scene's items, or else the inputs.
  std::optional<LatLon> centre;   // By default that of the bounds.
  // By default the picture's, or if it has none, UTM, or degrees on a small scale.
  std::optional<scene::GridKind> grid;
  int dotsPerInch = 300;
  bool plainGround =
      true;  // Where there are heights and no imagery, in place of the screen's tint.

  // After the overview, a sheet for each shown area, ring and cell of a sector grid. `scale` is
  // then theirs, and the overview takes the one that fits.
  bool perSector = false;
  std::shared_ptr<const scene::IdSet> sectors;  // Only these items. May be null.

  WarningSink warn = [](const std::string&) {};  // Hears of what cannot be drawn as it asks.
};

struct PlannedSheet {
  std::string sector;  // Its name. Empty for the overview.
  LatLon centre;
  double scale = 0;
  bool landscape = false;
  Bounds bounds;          // Of the map.
  bool cutOff = false;    // Its area does not fit at the given scale.
  scene::Figure outline;  // Of its sector.
};

// Draws nothing. Fails as printMap would at its start.
[[nodiscard]] Result<std::vector<PlannedSheet>> planPrint(const World& world,
                                                          const PrintRequest& request);

struct PrintReport {
  std::vector<PlannedSheet> sheets;
  std::uint64_t bytes = 0;
};

// Draws with a device of its own, so any thread may call it. The output appears whole or not at
// all, and is never an input.
[[nodiscard]] Result<PrintReport> printMap(const World& world, const PrintRequest& request,
                                           const ProgressSink& progress = {},
                                           const std::stop_token& stop = {});

}  // namespace tellurion
