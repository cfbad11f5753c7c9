#pragma once

#include "terrain/mesh_pool.h"
#include "terrain/snapshot.h"

namespace tellurion {

// The tiles of a picture's side views. The views of one purpose share a range of mesh slots, apart
// from the picture's.
class SideTiles {
 public:
  // Far enough apart for any pool, and a multiple of any page of slots.
  static constexpr std::uint32_t kSlotsPerRange = 1 << 16;
  static constexpr std::uint32_t kSlotsPerView = 3 * kSlotsPerRange;

  // `mostMeshes` is the size of each range. The picture's own starts at `firstSlot`.
  SideTiles(const Body& body, TileUploader& uploader, std::size_t mostMeshes,
            std::uint32_t firstSlot);

  // Selects anew only where something has changed. `arrivals` counts the changes to `resident`.
  void select(std::span<const SideView> views, const ResidentTiles& resident,
              std::uint64_t arrivals, const SelectionOptions& options);

  // Adds what the views need to the picture's wants: after its view's, and before its margin's.
  void addWants(Selection& picture) const;

  struct Update {
    std::vector<Snapshot::Beside> sides;
    bool fresh;
  };
  // A view keeps the same snapshot for as long as it would draw the same.
  Update update(const ResidentTiles& resident, const std::function<bool()>& hasTime);

 private:
  struct Side {
    SideView view;
    SelectionOptions options;
    std::uint64_t arrivals;
    Selection selection;
    std::shared_ptr<const Snapshot> snapshot;
    bool fresh = false;  // The snapshot shows the selection, with finished meshes.
  };

  void updateMeshes(SideView::Purpose purpose, const ResidentTiles& resident,
                    const std::function<bool()>& hasTime);

  Body body_;
  std::size_t mostMeshes_;
  std::array<MeshPool, 2> meshes_;  // By purpose.
  std::vector<Side> sides_;
};

}  // namespace tellurion
