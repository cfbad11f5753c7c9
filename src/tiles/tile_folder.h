// Folders of Web Mercator tiles, laid out as z/x/y.png, .jpg, .jpeg or .webp.
#pragma once

#include <filesystem>
#include <memory>

#include "base/result.h"
#include "tiles/tile_source.h"

namespace tellurion {

class TileStore;

enum class TileKind {
  kAny,        // Detect it from the pixels.
  kElevation,  // Heights; detect which of the two encodings.
  kImagery,
  kTerrarium,   // Metres = R × 256 + G + B / 256 − 32768.
  kTerrainRgb,  // Metres = (R × 65536 + G × 256 + B) / 10 − 10000.
};

struct TileFolder {
  TileKind kind;  // kImagery, kTerrarium or kTerrainRgb.
  int tileSize;   // In pixels.
  LevelRange zooms;
  // One of these is set, by kind.
  std::shared_ptr<const TileSource<float>> elevation;
  std::shared_ptr<const TileSource<Rgba>> imagery;
};

// Whether it holds a file named like a tile. Quick, however large the folder.
bool isTileFolder(const std::filesystem::path& folder);

// Reads a few tiles only. `warn` is kept, and later hears once of each tile that is broken.
[[nodiscard]] Result<TileFolder> openTileFolder(const std::filesystem::path& folder, TileKind kind,
                                                WarningSink warn);

// The same for any store of pictures. Its metadata may state the encoding of heights.
[[nodiscard]] Result<TileFolder> openStoredTiles(const std::shared_ptr<const TileStore>& store,
                                                 TileKind kind, WarningSink warn);

}  // namespace tellurion
