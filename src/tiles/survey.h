#pragma once

#include <vector>

#include "tiles/footprint.h"
#include "tiles/tile_source.h"

namespace tellurion {

// Layers that follow each other in the stack and lie side by side, as the files of one survey do.
// They are joined as if they were one file.
template <class Pixel>
struct SourceSurvey {
  struct Member {
    Layer<Pixel> layer;
    Bounds extent;
  };

  bool drawnAt(std::uint32_t zoom) const { return zoom >= levels.first && zoom <= levels.last; }

  // Whether this tile, or any below it, shows something else of the survey than its parent does.
  // Sources count as `extraLevels` finer than they are.
  bool refines(const TileKey& key, std::uint32_t extraLevels = 0) const;

  bool reaches(const Bounds& bounds) const;

  // The patch covers the whole of tileArea(margin) and has no shares, or else is empty.
  Patch<Pixel> read(const TileKey& key, int margin, Fidelity fidelity,
                    const std::stop_token& stop) const;

  std::vector<Member> members;  // From the top down.
  LevelRange levels;
};

// Takes layers from the bottom up, and gives surveys from the top down.
template <class Pixel>
std::vector<SourceSurvey<Pixel>> surveysOf(std::vector<Layer<Pixel>> layers);

}  // namespace tellurion
