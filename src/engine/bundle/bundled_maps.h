#pragma once

#include "engine/bundle/bundle_contents.h"
#include "engine/bundle/bundle_job.h"

namespace tellurion {

// Turns each of the scene's maps into a pack among the contents, or removes its layer. Returns how
// many are left.
[[nodiscard]] Result<std::size_t> addMaps(BundleContents& contents, scene::Scene& scene,
                                          const BundleRequest& request, const WarningSink& warn,
                                          const ProgressSink& progress,
                                          const std::stop_token& stop);

}  // namespace tellurion
