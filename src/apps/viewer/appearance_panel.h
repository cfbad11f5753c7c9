#pragma once

#include "apps/viewer/map_view.h"
#include "apps/viewer/plan.h"

namespace tellurion::viewer {

// `aids`, and then controls for the map's light, relief and quality. The caller owns the result.
QWidget* makeAppearancePanel(Plan& plan, MapView& map, QWidget* aids);

}  // namespace tellurion::viewer
