#include "terrain/mesh_pool.h"

#include <cassert>

#include "terrain/skirts.h"

namespace tellurion {
namespace {

constexpr int kStopgapSplits = 6;  // 8 × 8 cells.

std::shared_ptr<const TileShape> shapeOf(const TileKey& key, std::shared_ptr<const TileMesh> mesh,
                                         const std::shared_ptr<const HeightTile>& heights) {
  const EdgeHeights edges = edgeHeights(key, *mesh, *heights);
  return std::make_shared<TileShape>(TileShape{std::move(mesh), heights, edges});
}

}  // namespace

MeshPool::Update MeshPool::update(const Selection& selection, const ResidentTiles& resident,
                                  const std::function<bool()>& hasTime) {
  // All wants are marked before any slot is taken, so that none is taken from a later tile.
  pool_.beginFrame();
  std::size_t rank = 0;
  for (const auto* tiles : {&selection.draw, &selection.margin}) {
    for (const SelectedTile& tile : *tiles) pool_.want(tile.key, rank++);
  }

  Update result{{}, true, true};
  result.tiles.reserve(selection.draw.size());
  rank = 0;
  for (const SelectedTile& tile : selection.draw) {
    const auto& heights = *resident.heights.find(tile.heights);
    Entry* entry = pool_.claim(tile.key, rank++);
    assert(entry != nullptr && "selection draws no more tiles than the pool holds");
    if (!isFresh(entry, tile, heights.value)) {
      if (hasTime()) {
        rebuild(*entry, tile, heights.value);
      } else {
        makeDo(*entry, tile, heights.value);
        result.viewFresh = false;
      }
    }
    const auto* imagery = resident.imagery.find(tile.imagery);  // A shadow needs none.
    result.tiles.push_back({tile.key, entry->value.shape, tile.imagery, firstSlot_ + entry->slot,
                            heights.slot, imagery ? imagery->slot : 0, tile.box});
  }

  for (const SelectedTile& tile : selection.margin) {
    if (rank >= pool_.capacity()) break;
    const auto& heights = resident.heights.find(tile.heights)->value;
    if (!isFresh(pool_.find(tile.key), tile, heights)) {
      result.marginFresh = hasTime();
      if (!result.marginFresh) break;
      rebuild(*pool_.claim(tile.key, rank), tile, heights);
    }
    ++rank;
  }
  return result;
}

bool MeshPool::isFresh(const Entry* entry, const SelectedTile& tile,
                       const std::shared_ptr<const HeightTile>& heights) {
  return entry != nullptr && entry->value.detail == tile.detail &&
         entry->value.shape->heights == heights;
}

void MeshPool::rebuild(Entry& entry, const SelectedTile& tile,
                       const std::shared_ptr<const HeightTile>& heights) {
  Mesh& mesh = entry.value;
  if (!mesh.errors || mesh.shape->heights != heights) {
    mesh.errors = std::make_unique<GridValues>(splitErrors(gridHeights(*heights, tile.key)));
  }
  mesh.shape = shapeOf(tile.key, upload(entry.slot, tile.key, *mesh.errors, tile.detail), heights);
  mesh.detail = tile.detail;
}

void MeshPool::makeDo(Entry& entry, const SelectedTile& tile,
                      const std::shared_ptr<const HeightTile>& heights) {
  const std::shared_ptr<const TileShape> earlier = entry.value.shape;
  if (earlier && earlier->heights == heights) return;
  static constexpr GridValues kFlat{};
  const MeshDetail coarse{0, std::max(tile.detail.minSplits, kStopgapSplits)};
  entry.value = {shapeOf(
      tile.key, earlier ? earlier->mesh : upload(entry.slot, tile.key, kFlat, coarse), heights)};
}

std::shared_ptr<const TileMesh> MeshPool::upload(std::uint32_t slot, const TileKey& key,
                                                 const GridValues& errors, MeshDetail detail) {
  auto mesh = std::make_shared<const TileMesh>(buildMesh(key, triangulate(errors, detail), body_));
  uploader_.uploadMesh(firstSlot_ + slot, *mesh);
  return mesh;
}

}  // namespace tellurion
