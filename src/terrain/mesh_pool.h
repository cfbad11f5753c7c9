#pragma once

#include <functional>

#include "terrain/drawn_tile.h"
#include "terrain/selection.h"
#include "terrain/tile_uploader.h"

namespace tellurion {

// Keeps a mesh for each selected tile, and brings them up to date as time allows.
class MeshPool {
 public:
  MeshPool(Body body, TileUploader& uploader, std::uint32_t firstSlot = 0)
      : body_(std::move(body)), uploader_(uploader), firstSlot_(firstSlot) {}

  void reserve(std::size_t slots) { pool_.reserve(slots); }

  struct Update {
    std::vector<DrawnTile> tiles;  // All of the selection's, however little time there was.
    bool viewFresh, marginFresh;
  };

  // Out of time, a tile keeps its earlier mesh, or gets a coarse one that costs almost nothing.
  Update update(const Selection& selection, const ResidentTiles& resident,
                const std::function<bool()>& hasTime);

 private:
  struct Mesh {
    std::shared_ptr<const TileShape> shape;
    std::unique_ptr<GridValues> errors;  // Of shape->heights. Null until measured.
    std::optional<MeshDetail> detail;    // Set once the mesh has been cut to those errors.
  };
  using Entry = SlotPool<Mesh>::Entry;

  static bool isFresh(const Entry* entry, const SelectedTile& tile,
                      const std::shared_ptr<const HeightTile>& heights);
  void rebuild(Entry& entry, const SelectedTile& tile,
               const std::shared_ptr<const HeightTile>& heights);
  void makeDo(Entry& entry, const SelectedTile& tile,
              const std::shared_ptr<const HeightTile>& heights);
  std::shared_ptr<const TileMesh> upload(std::uint32_t slot, const TileKey& key,
                                         const GridValues& errors, MeshDetail detail);

  Body body_;
  TileUploader& uploader_;
  std::uint32_t firstSlot_;
  SlotPool<Mesh> pool_;
};

}  // namespace tellurion
