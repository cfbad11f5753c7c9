#pragma once

#include <span>
#include <vector>

#include "terrain/slot_pool.h"
#include "terrain/tile_box.h"
#include "terrain/triangulation.h"
#include "terrain/view.h"

namespace tellurion {

struct ResidentTiles {
  SlotPool<TileDetail> imagery;
  SlotPool<std::shared_ptr<const HeightTile>> heights;
};

struct SelectionOptions {
  double exaggeration = 1;  // 0 flattens.
  // The prefetch margin on each side, as a fraction of the picture's larger dimension.
  double margin = 0;
  // How far a mesh may stray from its full grid. At 0 every tile uses the full grid.
  double meshErrorPixels = 1;
  // The horizon hides only what it would hide if all ground were this low.
  MslHeight lowestGround{-450};
  std::size_t maxDrawn = 4096;  // At least the three roots.
  // Set for a side view. A shadow's view looks along the light, from the middle of the sphere that
  // takes the shadows, whose diameter is the width of View::whole(). Casters may lie any distance
  // behind its eye.
  std::optional<SideView::Purpose> purpose;
  // For a reflection, whose own eye is under the ground: the height that sets its horizon.
  std::optional<double> viewerHeight;

  bool operator==(const SelectionOptions&) const = default;
};

// A piece of ground, and the tiles that show it: its own, or its nearest resident ancestors.
struct SelectedTile {
  TileKey key, imagery, heights;
  TileBox box;
  double distance;
  MeshDetail detail;
};

struct Want {
  TileKey key;
  Fidelity fidelity;  // Exact only for a draft that nothing finer will replace.
};

// View before margin, coarse before fine, near before far. Resident tiles are listed too.
struct Wants {
  std::vector<Want> tiles;
  std::size_t inView = 0;  // How many of them, from the start, the picture depends on.
  std::size_t beside = 0;  // How many after those its side views depend on.
};

struct Selection {
  std::vector<SelectedTile> draw;    // Near to far. They cover the ground in view exactly once.
  std::vector<SelectedTile> margin;  // Near to far.
  Wants imagery, heights;
  bool limited = false;  // maxDrawn held back detail.
};

// Refines a tile while one of its texels covers more than a pixel at its nearest point, in any of
// the views, and there is finer data. Nothing is drawn on a face until its root is resident.
[[nodiscard]] Selection selectTiles(std::span<const View> views, const Ellipsoid& ellipsoid,
                                    const ResidentTiles& resident, const SelectionOptions& options);

}  // namespace tellurion
