// What opening an input gives.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "io/grid_mapping.h"
#include "tiles/tile_folder.h"
#include "tiles/tile_source.h"

namespace tellurion {

class TileStore;
namespace astro {
struct Addition;
class SolarSystem;
}  // namespace astro

// One layer of an input.
struct InputSummary {
  std::string name;
  Bounds bounds;
  std::string_view kind;  // As its prefix spells it.
  double resolutionMetres = 0;
  std::string format, crs, credit;
  int width = 0, height = 0;        // Of the raster, or of one tile.
  int files = 0;                    // Of a raster.
  std::optional<LevelRange> zooms;  // Of stored tiles.
  std::string body;                 // That it lies on. Empty for the Earth.
};

// A DEM on its own grid.
struct OwnGrid {
  std::shared_ptr<const HeightField> heights;
  GridMapping mapping;
  std::vector<Window> files;  // Where each lies. Between them is outside the data, and no void.
};

struct OpenedLayer {
  InputSummary summary;  // openWorld takes its bounds and resolution from the source.
  // One of these two is set.
  std::shared_ptr<const TileSource<float>> elevation;
  std::shared_ptr<const TileSource<Rgba>> imagery;
  LevelRange levels;  // openWorld narrows them to the input's prefix.

  std::optional<OwnGrid> grid;
  // The grid behind `imagery`, unless an option changes its look.
  std::shared_ptr<const Grid<Rgba>> colours;
  glm::ivec2 blockSize{kTileSize};  // As in RasterLayer.
  std::uint32_t deepestPacked = kMaxLevel;
  // The encoded tiles behind the source, unless an option such as opacity changes their look.
  std::shared_ptr<const TileStore> store;
  TileKind storeKind = TileKind::kAny;
  std::shared_ptr<const TileStore> vectors;  // Of a vector map, whatever its look.
  bool translucent = false;
  bool distant = false;          // On a server.
  std::optional<Error> bulkBan;  // Why it may not be read in bulk.
};

struct OpenedInput {
  std::vector<OpenedLayer> layers;                  // Later imagery lies over earlier.
  std::vector<std::filesystem::path> paths;         // The files and folders that they read.
  std::shared_ptr<const astro::Addition> addition;  // Bodies or a kernel. May be null.
};

}  // namespace tellurion
