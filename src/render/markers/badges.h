// The round pictures that the map adds to its symbols. `scale` is the display's.
#pragma once

#include "assets/symbols.h"
#include "render/picture.h"

namespace tellurion {

inline constexpr Rgba kSelectionColour{64, 176, 255, 255};
inline constexpr int kLargestClusterPixels = 38;

// The symbol in a ring of light.
SymbolImage highlighted(const SymbolImage& symbol, double scale);

// `count` is the picture of its text.
Image clusterBadge(const Image& count, Rgba rim, double scale);

// "12", "1.2k", "35k", "2M": rounded down, so never more than there are.
std::string countText(std::size_t count);

Image handleBadge(Handle::Look look, double scale);

}  // namespace tellurion
