// What a pack's layers hold over an area, read from every one of their finest tiles.
#pragma once

#include <span>

#include "base/progress.h"
#include "base/result.h"
#include "engine/fetch/catalogue.h"
#include "engine/opened_input.h"

namespace tellurion {

Content contentOf(const OpenedLayer& layer);

// The area as pixels of Web Mercator, 512 to 1,024 on its longer side.
struct AreaGrid {
  explicit AreaGrid(const Bounds& box);

  Bounds boundsOf(Window pixels) const;  // Cut to the area.
  double squareMetres(int row) const;    // Of one pixel.

  Bounds area;
  std::uint32_t level = 0;  // Of the tiles whose texels these pixels are.
  glm::dvec2 low, high;     // The area's corners, in those texels.
  std::int64_t left, top;
  int width, height;
};

// One pixel. Shares are of the whole pixel, so that no void is too small to count.
struct Finding {
  float inside = 0;   // The share that lies in the area.
  float missing = 0;  // That no layer reaches.
  float voids = 0;
  float metres = 0;                // The cell size of its coarsest data; 0 if it has none.
  std::uint8_t level = kMaxLevel;  // The level at which that data ends.
};

// `layers` are of one content. The meter advances by `work` in all.
[[nodiscard]] Result<Raster<Finding>> surveyArea(std::span<const OpenedLayer> layers,
                                                 const AreaGrid& grid, ProgressMeter& meter,
                                                 std::uint64_t work, const std::stop_token& stop);

// Where the built-in Earth has open sea.
[[nodiscard]] Result<Raster<std::uint8_t>> seaIn(const AreaGrid& grid, const WarningSink& warn);

// The side of a texel at that level and latitude.
double texelMetresAt(std::uint32_t level, Latitude lat);

}  // namespace tellurion
