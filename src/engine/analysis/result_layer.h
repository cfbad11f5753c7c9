#pragma once

#include "engine/analysis/result_raster.h"
#include "scene/scene.h"

namespace tellurion {

// A result as it is shown, saved in a plan and printed. The scene has one layer, named by the
// title, with new ids: pass it to scene::addScene. The layer has ground images with crisp cells and
// unknown ground hatched, which carry the legend and the parameters as attributes, and with
// `withSites` a point for each site. Any thread may call it.
[[nodiscard]] Result<scene::Scene> sceneOfResult(const ResultRaster& result, bool withSites = true,
                                                 const std::stop_token& stop = {});

}  // namespace tellurion
