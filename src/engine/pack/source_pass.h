#pragma once

#include "engine/pack/layer_job.h"

namespace tellurion {

// All of the work that reads the inputs, or a shard's part of it. Starts the workshop's meter.
[[nodiscard]] Result<> readSources(std::span<const LayerJob> jobs, Shard shard, PackWriter& writer,
                                   Workshop& workshop, const ProgressSink& progress);

}  // namespace tellurion
