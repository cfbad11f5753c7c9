// Imagery and elevation that the host makes or reads itself.
#pragma once

#include <span>

#include "tellurion/basics.h"

namespace tellurion::api {

// A Web Mercator tile as XYZ servers number it: y counts from the north.
struct TELLURION_API TileKey {
  int zoom = 0, x = 0, y = 0;

  // `u` and `v` run from 0 to 1, from the top left corner. Cell (i, j) of a tile of n cells a side
  // is centred on ((i + 0.5) / n, (j + 0.5) / n).
  LatLon placeAt(double u, double v) const;
};

struct TileSourceInfo {
  std::string name;    // In messages, and as the source of heights.
  std::string credit;  // Shown while it is in view.
  Bounds bounds;       // No tile that lies outside is asked for.
  // It is asked for every zoom from 0 to this, which is at most 22.
  int maxZoom = 14;
  int tileSize = 256;  // 256, 512 or 1024 cells a side.
  bool waits = false;  // Reading mostly waits, as for a server, so more threads call it.
};

template <class Cell>
class TileSource {
 public:
  virtual ~TileSource() = default;

  // Asked once, when the world is opened.
  virtual TileSourceInfo info() const = 0;

  // Fills in a tile, row by row from the north west. The cells start without data: transparent, or
  // NaN. Many threads call it at once, and a key must always give the same cells. If it throws, a
  // warning says so and the tile has no data; World::heights throws too.
  virtual void read(const TileKey& key, std::span<Cell> cells) const = 0;
};

using ImagerySource = TileSource<Rgba>;
using ElevationSource = TileSource<float>;  // Metres above sea level.

}  // namespace tellurion::api
