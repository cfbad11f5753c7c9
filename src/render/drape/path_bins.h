#pragma once

#include "render/drape/bins.h"
#include "render/drape/cell_grid.h"
#include "render/drape/charted_paths.h"

namespace tellurion {

// Lists for each cell the segments that can touch it. An area's other segments wind round all of
// the cell alike, and are summed into its backdrop.
class PathBinner {
 public:
  PathBinner(const CellGrid& grid, Bins& bins) : grid_(grid), bins_(bins) {}

  // `period` picks part of a track.
  void bin(const ChartedPaths& paths, const Paint& paint, std::optional<scene::Period> period = {});

 private:
  using Segment = ChartedPaths::Segment;

  void place(const Segment& segment, double margin, bool filled);
  void list(const Segment& segment, double margin);
  void addCrossings(glm::dvec2 from, glm::dvec2 to);
  void addEntries(const Paint& paint, bool filled);
  void addWashes(Rgba fill);
  int& windingAt(glm::ivec2 cell);

  const CellGrid& grid_;
  Bins& bins_;
  // The rest is kept only to save allocating it again.
  std::vector<Segment> traced_, near_;
  std::vector<std::uint64_t> listed_;  // A cell, and below it an index into near_.
  glm::ivec2 low_{}, high_{};          // The cells that the area may hold.
  std::vector<int> windings_;          // At their centres.
};

}  // namespace tellurion
