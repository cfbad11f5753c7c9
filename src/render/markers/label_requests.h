// How each kind of text looks, and how it ranks.
#pragma once

#include "render/markers/label_placer.h"
#include "render/markers/sightings.h"
#include "render/space/body_labels.h"

namespace tellurion {

// `anchor` is the marker's symbol, if it has one.
LabelRequest labelOf(const Sighting& sighting, const PixelBox& anchor, const MarkerArt& art);

// Nothing if it is out of view.
std::optional<LabelRequest> labelOf(const Caption& caption, const MarkerView& view,
                                    const GroundIndex& ground, const MarkerArt& art);

LabelRequest labelOf(const SkyLabel& label, const MarkerArt& art);

}  // namespace tellurion
