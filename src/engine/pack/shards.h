#pragma once

#include "engine/pack/finishing.h"

namespace tellurion {

using Shards = std::vector<std::shared_ptr<const PackFile>>;

// In order. Empty if no input is a shard; otherwise they must be all the shards of one job.
[[nodiscard]] Result<Shards> openShards(std::span<const std::string> inputs);

// Leaves the writer as the reading of the inputs would have.
[[nodiscard]] Result<> joinShards(const Shards& shards, PackWriter& writer, Workshop& workshop,
                                  const ProgressSink& progress);

}  // namespace tellurion
