#pragma once

#include "apps/viewer/map_view.h"

namespace tellurion::viewer {

// Controls for the map's light, relief and quality. The caller owns the result.
QWidget* makeAppearancePanel(MapView& map);

}  // namespace tellurion::viewer
