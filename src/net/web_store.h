// Tiles on a server, as stores.
#pragma once

#include <optional>

#include "net/http.h"
#include "tiles/tile_store.h"

namespace tellurion {

class WebCache;

struct WebAccess {
  std::shared_ptr<const HttpClient> client;
  std::shared_ptr<const WebCache> cache;
  Clock clock = steadyNow;
};

// With the user's cache, and the patience of someone who is looking at the map, unless `bulk`.
WebAccess usualWebAccess(bool bulk);

struct TileService {
  std::string pattern;  // For urlOfTile.
  LevelRange zooms;     // The first is raised to where tiles are found.
  std::optional<Bounds> area;
};

// Which tiles exist is learnt by asking, so holds() waits for the server. Nothing is sought below
// a tile that is absent.
[[nodiscard]] Result<std::shared_ptr<const TileStore>> openTileService(const TileService& service,
                                                                       const WebAccess& web);

[[nodiscard]] Result<std::shared_ptr<const TileStore>> openWebPmtiles(const std::string& url,
                                                                      const WebAccess& web);

}  // namespace tellurion
