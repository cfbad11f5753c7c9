// How a tile's cells are laid out in texels of four words. Both C++ and GLSL include this.
//
// A sheet begins with a texel for each cell, row by row: where its entries start and end. They run
// from the topmost down. An entry is a head and then its edges, in cells from the cell's centre.
//
//   head     stroke; fill; width, and the backdrop; flags, and the edges' texels
//   segment  its two ends; with a pattern, then the phase at each end
//   bound    a quadratic that is positive inside: constant, x, y, whether it widens the shape;
//            xx, xy, yy. With a pattern, then the phase as an angle: see ring_bins.cpp
#ifndef TELLURION_RENDER_DRAPE_CELL_FORMAT_H
#define TELLURION_RENDER_DRAPE_CELL_FORMAT_H

#ifdef __cplusplus
namespace tellurion::glsl {
#endif

const int kStoreWidthBits = 10;
const float kWidthSteps = 128.0F;  // To a pixel.

// The patterns of lines.
const int kSolid = 0;
const int kDashed = 1;
const int kDotted = 2;
const int kDashDot = 3;
const int kArrowheads = 4;  // Without the line between them.

const int kPatternMask = 7;
const int kSelected = 8;
const int kBounded = 16;  // Its edges are bounds, and not segments.
// A cap's mapping creases along its diagonals, so there an entry may serve half a cell.
const int kHalved = 32;
const int kRisingCrease = 64;  // Along x = -y, and not x = y.
const int kLeftHalf = 128;
const int kFlagBits = 8;

// In pixels at a display scale of 1.
const float kCasing = 0.75F;
const float kHalo = 2.0F;

#ifdef __cplusplus
}  // namespace tellurion::glsl
#endif
#endif
