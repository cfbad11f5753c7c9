// The work that follows the reading of the inputs, or the joining of shards.
#pragma once

#include "engine/pack/workshop.h"
#include "engine/pack_job.h"
#include "io/pack/pack_writer.h"

namespace tellurion {

enum class OutputFormat { kPack, kMbtiles, kPmtiles };

// By the extension.
[[nodiscard]] Result<OutputFormat> formatOf(const std::filesystem::path& output);

// Builds the coarse levels of every pyramid.
[[nodiscard]] Result<> buildPendingBlocks(PackWriter& writer, Workshop& workshop);

// Lists the places of a vector layer, from its stored tiles or else from `source`.
[[nodiscard]] Result<> collectPlaces(int layer, const TileStore* source, PackWriter& writer,
                                     Workshop& workshop);

// Puts the output in its place.
[[nodiscard]] Result<PackReport> deliver(const PackRequest& request, OutputFormat format,
                                         PackWriter& writer, Workshop& workshop,
                                         const ProgressSink& progress);

}  // namespace tellurion
