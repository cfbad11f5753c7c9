#pragma once

#include "engine/pack/layer_job.h"

namespace tellurion {

// Looks at the size and time of every file in `paths`, and in their folders.
JobName nameJob(const PackRequest& request, std::span<const LayerJob> jobs,
                std::span<const std::filesystem::path> paths);

}  // namespace tellurion
