#pragma once

#include <string_view>

#include "base/result.h"
#include "tiles/raster.h"

namespace tellurion {

// Fits the document into the middle of a square of `size` pixels. Links to files and to the network
// are not followed. Errors state the cause; the caller adds the file's name. The first call loads
// librsvg. Any thread may call it.
[[nodiscard]] Result<Image> drawSvg(std::string_view text, int size);

// What the plug-in exports, as tellurionDrawSvg.
using SvgDrawer = Result<Image> (*)(std::string_view text, int size);

}  // namespace tellurion
