// Judges a survey: how much is covered and how finely, and where the gaps are.
#pragma once

#include <optional>
#include <vector>

#include "engine/check/survey_of_area.h"

namespace tellurion {

// From the least serious to the most.
enum class Cover : std::uint8_t { kOutside, kData, kAtSea, kCoarse, kMissing, kVoid };

// "missing", "coarse", "void", "sea" or "data".
std::string_view nameOf(Cover cover);

// Pixels of one cover. Data is told apart by its cell size.
struct CoverClass {
  Cover cover;
  double metres = 0;  // For kData and kCoarse.
  double share = 0;   // Of the area.
};

struct Gap {
  Cover cover;
  Bounds bounds;
  Window pixels;
  double squareMetres = 0;
};

struct ContentCover {
  Content content;
  double neededMetres = 0;
  std::vector<CoverClass> classes;  // The finest data first, and the most serious last.
  Raster<std::uint8_t> map;         // Indices of the classes, or kOutsideClass.
  std::vector<Gap> gaps;            // The largest first.

  double coveredShare() const;  // Sea without data counts neither way.
};
inline constexpr std::uint8_t kOutsideClass = 255;

// Data is too coarse if it falls short of `wantedLevel`. Without one, the standard is what the
// layers have over most of the area, and at least the detail of a usual fetch if they have that
// anywhere. Nothing is needed at sea.
ContentCover judgeCover(std::span<const OpenedLayer> layers, const AreaGrid& grid,
                        const Raster<Finding>& findings, const Raster<std::uint8_t>& sea,
                        std::optional<std::uint32_t> wantedLevel);

}  // namespace tellurion
