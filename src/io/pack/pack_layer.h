// What a pack says of each of its layers. docs/packs.md gives the format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/grid_mapping.h"
#include "tiles/tile_store.h"

namespace tellurion {

inline constexpr int kPackApplicationId = 0x54454c50;  // "TELP"
inline constexpr int kPackVersion = 1;
inline constexpr int kPackChunkSize = 256;

// Imagery layers that have this metadata stack finest on top, among themselves.
inline constexpr const char* kFinestOnTop = "finest_on_top";

enum class PackKind { kElevation, kImagery, kVectors, kPlaces };

// "elevation", "imagery", "vectors" or "places".
std::string_view nameOf(PackKind kind);

// A DEM on its own grid, cut into chunks.
struct PackGrid {
  GridLayout layout;
  GridMapping mapping;
  std::vector<Window> files;  // The parts that are kept. The rest is outside the data.
};

struct PackLayer {
  int id = 0;  // Later layers lie over earlier ones.
  PackKind kind = PackKind::kImagery;
  // Tiles have a border and the pack's own encoding. If not, they are plain pictures or vector
  // tiles, of the Mercator face alone.
  bool bordered = false;
  std::string name, credit;
  std::string crs;  // The name of the source's.
  Bounds bounds;    // Of the finest data.
  Bounds extent;    // Of all the data.
  double resolutionMetres = 0;
  LevelRange zooms;  // Of the stored tiles.
  LevelRange drawnAt;
  int tileSize = kTileSize;
  TileFormat format = TileFormat::kUnknown;  // Of tiles without a border.
  StoreMetadata metadata;
  std::optional<PackGrid> grid;
  // As counted when the pack was finished. Tiles and chunks without data are not stored.
  std::uint64_t tiles = 0, chunks = 0, places = 0;
};

// One of `count` parts of a job, counted from 1.
struct Shard {
  int index = 1, count = 1;
};

}  // namespace tellurion
