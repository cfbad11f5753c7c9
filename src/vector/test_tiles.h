// Vector tiles made by the tests.
#pragma once

#include <map>

#include "geo/tiling.h"
#include "tiles/footprint.h"
#include "vector/mvt.h"
#include "vector/street_map.h"

namespace tellurion {

class MemoryStore final : public TileStore {
 public:
  LevelRange zooms() const override {
    return {tiles.begin()->first.level, tiles.rbegin()->first.level};
  }
  Bounds bounds() const override { return boundsOf(tiles.rbegin()->first); }
  Bounds extent() const override { return {}; }
  bool holds(const TileKey& key) const override { return tiles.contains(key); }
  bool holdsAtOrBelow(const TileKey& key) const override {
    return std::ranges::any_of(tiles, [&](const auto& tile) { return key.contains(tile.first); });
  }
  Result<Bytes> read(const TileKey& key) const override { return tiles.at(key); }
  std::string nameOf(const TileKey& key) const override { return "tile " + toString(key); }

  std::map<TileKey, Bytes> tiles;
};

struct TestFeature {
  std::string_view layer;
  Shape shape;
  std::vector<Path> paths;
  std::vector<TextTag> tags;
};

inline Bytes tileOf(const std::vector<TestFeature>& features, int extent = 4096) {
  VectorTileWriter writer(extent);
  for (const auto& [layer, shape, paths, tags] : features) writer.add(layer, shape, paths, tags);
  return writer.finish();
}

inline Path rectangle(int left, int top, int right, int bottom) {
  return Envelope{{left, top}, {right, bottom}}.ring();
}

// Transparent where nothing is drawn.
inline Image drawnTile(const TileSource<Rgba>& map, const TileKey& key, int margin = 0) {
  const Window area = tileArea(margin);
  Image image = map.read(key, area, Fidelity::kExact, {}).texels;
  return image.empty() ? Image(area.width, area.height) : image;
}

inline Rgba colourAt(const TileSource<Rgba>& map, LatLon place, std::uint32_t level) {
  const TileKey key = tileAt(place, level);
  const glm::ivec2 texel(uvInTile(key, place) * double{kTileSize});
  return drawnTile(map, key).at(texel.x, texel.y);
}

inline bool isBlue(Rgba colour) {
  return colour.a == 255 && colour.b > colour.r + 30;
}

// In pixels.
inline double coveredArea(const Image& image) {
  double area = 0;
  for (const Rgba pixel : image.pixels) area += pixel.a / 255.0;
  return area;
}

}  // namespace tellurion
