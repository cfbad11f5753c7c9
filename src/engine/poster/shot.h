// One drawing for an export: a whole view, a part of it, or one of its samples.
#pragma once

#include "engine/globe.h"
#include "render/post/metering.h"
#include "render/view_state.h"
#include "terrain/terrain.h"

namespace tellurion {

struct ShotRequest {
  TerrainRequest terrain;
  // In place of the globe's history. If it has `laidOut`, the shot gets no credits or legend.
  ViewState state;
  // An earlier shot of the whole view, from which the side views are then worked out. May be null.
  std::shared_ptr<const Snapshot> whole;
  bool wantsLight = false;
  bool rehearsal = false;  // It selects and loads the tiles, but draws nothing.
};

struct Shot {
  Image colours;
  HalfLight light;  // If it was wanted, and the view is sunlit.
  FrameReport report;
  std::shared_ptr<const Snapshot> snapshot;
  ViewState state;  // As the drawing left it.
};

}  // namespace tellurion
