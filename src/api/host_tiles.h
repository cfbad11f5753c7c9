#pragma once

#include "engine/opened_input.h"
#include "tellurion/tile_source.h"

namespace tellurion::impl {

// A host's source as a layer like any other. They throw if what it says of itself will not do.
OpenedLayer layerOf(const std::shared_ptr<const api::ImagerySource>& source,
                    const WarningSink& warn);
OpenedLayer layerOf(const std::shared_ptr<const api::ElevationSource>& source,
                    const WarningSink& warn);

}  // namespace tellurion::impl
