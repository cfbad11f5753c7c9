#pragma once

#include <vector>

#include "render/aids/aid_scale.h"
#include "render/markers/sprite.h"
#include "terrain/mercator_window.h"

namespace tellurion {

// One picture of a large map, with what was settled for the whole.
struct SheetPart {
  MercatorWindow window;
  AidScale scale;
  std::vector<Sprite> sprites;  // The scene's symbols and labels, in the window's pixels.
};

}  // namespace tellurion
