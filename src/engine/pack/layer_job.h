// How each opened layer goes into the output.
#pragma once

#include "engine/pack/block_builder.h"
#include "engine/pack/grid_copy.h"
#include "engine/pack_job.h"

namespace tellurion {

struct LayerJob {
  PackLayer layer;
  PyramidPlan plan;
  // One of these three is set.
  ReadPatch<float> readHeights;
  ReadPatch<Rgba> readColours;
  std::shared_ptr<const TileStore> copied;

  std::shared_ptr<CachedGrid<float>> cells;  // Of layer.grid.
  bool inRows = false;                       // The source is best read from the top down.
};

// One job for each layer that has data within the request's bounds.
std::vector<LayerJob> jobsForPack(std::span<const OpenedLayer> layers, const PackRequest& request,
                                  Workshop& workshop);

// MBTiles and PMTiles hold one pyramid, so the layers must be of one kind, and are composed.
[[nodiscard]] Result<std::vector<LayerJob>> jobForStandardFile(std::span<const OpenedLayer> layers,
                                                               const PackRequest& request,
                                                               Workshop& workshop);

}  // namespace tellurion
