#pragma once

#include "render/aids/tile_memo.h"
#include "render/caption.h"

namespace tellurion {

// The height of an index contour that runs straight enough through `cell`, if one does. The cell is
// at or below the tile of `heights`, and is drawn some 200 pixels wide. The search starts at a
// point that one of the cell's children starts at too, so a number keeps its place as the view
// closes in.
std::optional<Caption> contourNumberIn(const TileKey& cell, const HeightTile& heights,
                                       double indexMetres);

// Numbers the index contours in view.
class ContourNumbers {
 public:
  void add(const Snapshot& snapshot, double intervalMetres, double pixelRatio,
           std::vector<Caption>& captions);

 private:
  struct Inputs {
    std::shared_ptr<const HeightTile> heights;
    double indexMetres;
    std::uint32_t depth;
    bool operator==(const Inputs&) const = default;
  };
  TileMemo<Inputs, std::vector<Caption>> memo_;
};

}  // namespace tellurion
