// LayerStack's own.
#pragma once

#include <mutex>
#include <optional>

#include "tiles/built_in_earth.h"
#include "tiles/ground_composer.h"
#include "tiles/layer_stack.h"
#include "tiles/water/basins.h"

namespace tellurion {

// An elevation tile, with what the relief tint needs to know of it.
struct ComposedRelief {
  ElevationTile tile;
  Raster<float> detail;  // As in ComposedGround.
  std::size_t lowestShown = 0;

  std::size_t bytes() const { return tile.heights.bytes() + tile.flags.bytes() + detail.bytes(); }
};

struct LayerStack::Parts {
  Parts(StackContents contents, std::optional<BuiltInEarth> builtIn);

  ComposedRelief composeRelief(const TileKey& key, Fidelity fidelity,
                               const std::stop_token& stop) const;

  // Null only after a stop.
  std::shared_ptr<const ComposedRelief> relief(const TileKey& key, Fidelity fidelity,
                                               const std::stop_token& stop) const;

  // The built-in imagery, with its outlines.
  ImageryTile builtInMap(const TileKey& key, Fidelity fidelity, const std::stop_token& stop) const;
  // Fills a tile with what lies beneath the user's imagery.
  ImageryTile backdrop(const TileKey& key, Fidelity fidelity, const std::stop_token& stop) const;

  bool distant;
  std::optional<BuiltInEarth> earth;
  std::optional<OtherGround> other;
  // Of whichever of those there is. Each may be null.
  std::shared_ptr<const TileSource<float>> baseHeights;
  std::shared_ptr<const TileSource<Rgba>> baseColours;
  std::shared_ptr<const TileSource<Rgba>> outlines;
  std::vector<SourceSurvey<Rgba>> imagery;
  GroundComposer ground;
  // A tile's heights and its tint are asked for at about the same time.
  mutable SharedCache<TileKey, ComposedRelief> recent{std::size_t{8} << 20};
  mutable std::once_flag basinsFound;  // On the first flood.
  mutable std::unique_ptr<const Basins> basins;
};

// Marks the quadrants for which `refines(child)` holds.
template <class Refines>
void addFiner(const TileKey& key, TileDetail& detail, Refines refines) {
  if (key.zoom() >= kMaxLevel) return;
  for (std::uint32_t quadrant = 0; quadrant < 4; ++quadrant) {
    detail.finer[quadrant] = detail.finer[quadrant] || refines(key.child(quadrant));
  }
}

}  // namespace tellurion
