#include "render/drape/tile_bins.h"

#include <unordered_map>
#include <utility>

#include "render/drape/image_bins.h"
#include "render/drape/path_bins.h"
#include "render/drape/ring_bins.h"
#include "render/drape/sight_bins.h"

namespace tellurion {
namespace {

using Entries = std::vector<const ShapeList::Entry*>;

// Keeps the number of cached tiles within bounds, however empty they are.
constexpr std::size_t kLeastTileBytes = std::size_t{32} << 10;

struct StaleTile {
  std::size_t index;  // In the snapshot.
  ChartBox box;
  double reach;
};

// Halves the tiles again and again, and passes down the shapes that can touch each half.
template <class Visit>
void deal(std::span<StaleTile> tiles, const Entries& entries, const Visit& visit) {
  ChartBox box;
  double reach = 0;
  for (const StaleTile& tile : tiles) {
    box = box.with(tile.box);
    reach = std::max(reach, tile.reach);
  }
  Entries near;
  for (const ShapeList::Entry* entry : entries) {
    if (box.grown(entry->reach * reach).meetsAnyRepeatOf(entry->box)) near.push_back(entry);
  }
  if (tiles.size() == 1) return visit(tiles[0], near);
  const int axis = box.high.x - box.low.x > box.high.y - box.low.y ? 0 : 1;
  std::ranges::sort(tiles, {}, [&](const StaleTile& tile) { return tile.box.low[axis]; });
  deal(tiles.first(tiles.size() / 2), near, visit);
  deal(tiles.subspan(tiles.size() / 2), near, visit);
}

// Of a shape that is wider than the tile, it counts a share.
double edgesOn(const ChartBox& tile, const Entries& entries) {
  double edges = 0;
  for (const ShapeList::Entry* entry : entries) {
    const glm::dvec2 size = entry->box.high - entry->box.low;
    edges += entry->edges / std::max({size.x, size.y, tile.high.x - tile.low.x});
  }
  return edges * (tile.high.x - tile.low.x);
}

// A shape under a pixel across is a dot. This drops those that an opaque one in the same pixel
// covers, so that a cell's list stays short however many buildings it holds.
void dropCoveredSpecks(Entries& entries, const CellGrid& grid) {
  if (grid.key.face != Face::kMercator) return;
  const double pixel = grid.pixel / grid.cellsPerChart();
  std::unordered_map<std::int64_t, float> widest;
  const glm::dvec2 corner = grid.box().low;
  const auto covered = [&](const ShapeList::Entry* entry) {
    const glm::dvec2 size = entry->box.high - entry->box.low;
    if (std::max(size.x, size.y) > pixel) return false;
    const glm::dvec2 spot = glm::floor((entry->box.low + size / 2.0 - corner) / pixel);
    float& cover = widest[static_cast<std::int64_t>(spot.y * 0x1p24 + spot.x)];
    if (entry->reach <= cover) return true;
    const ShownShape& shape = *entry->shape;
    const Paint& paint = shape.look.paint;
    // Only a drawing on the ground is sure to show.
    if (paint.stroke.a == 255 && paint.width >= 1 && shape.outlines->figure &&
        (grid.flat || !shape.outlines->figureAloft)) {
      cover = entry->reach;
    }
    return false;
  };
  entries.erase(entries.begin(), std::remove_if(entries.rbegin(), entries.rend(), covered).base());
}

bool liesOnGround(const scene::Ring& ring, const CellGrid& grid) {
  return grid.flat || ring.form == scene::Ring::Form::kDraped;
}

// With the ring's outline, unless that is a cylinder's or a dome's.
void binSightOf(const ShownShape& shape, const CellGrid& grid, Bins& bins) {
  const scene::Ring& ring = *shape.item->as<scene::Ring>();
  Paint paint = liesOnGround(ring, grid) ? shape.look.paint : Paint();
  paint.fill = shape.look.sight.visible;
  binSight(ring, shape.look.centre.place, *shape.look.sight.map, paint, grid, bins);
}

// All but the picture of a ground image, and what a sensor sees.
void binOutlines(const ShownShape& shape, const CellGrid& grid, PathBinner& paths, Bins& bins) {
  const Outlines& outlines = *shape.outlines;
  const Paint& paint = shape.look.paint;
  if (shape.look.trail && (grid.flat || !outlines.trailAloft)) {
    paths.bin(*outlines.trail, paint, shape.look.trail);
  }
  const auto* ring = shape.item->as<scene::Ring>();
  if (ring && liesOnGround(*ring, grid) && !shape.look.sight.map) {
    binRing(*ring, shape.look.centre.place, ring->sensor ? paint.unfilled() : paint, grid, bins);
  }
  const bool aloft = outlines.figureAloft && !grid.flat;
  // Walls have a line along their foot.
  if (aloft && !shape.item->as<scene::Drawing>()->extruded) return;
  if (outlines.areas) paths.bin(*outlines.areas, aloft ? paint.unfilled() : paint);
  if (outlines.lines) paths.bin(*outlines.lines, paint);
  if (outlines.lines && outlines.waypoints && !aloft) {
    paths.bin(*outlines.lines, paint.forArrowheads());
    paths.bin(*outlines.waypoints, paint.forDots());
  }
}

std::size_t bytesOf(const BinnedTile& tile) {
  std::size_t bytes = tile.bins.bytes() + tile.pieces.size() * sizeof(BinnedTile::Piece);
  for (const auto& sheet : tile.sheets) bytes += sheet.cells.texels.size() * sizeof(CellTexel);
  return std::max(bytes, kLeastTileBytes);
}

}  // namespace

std::vector<std::shared_ptr<BinnedTile>> TileBins::update(const ShapeList& shapes,
                                                          const Snapshot& snapshot,
                                                          const CanDraw& canDraw) {
  std::vector<std::shared_ptr<BinnedTile>> tiles;
  std::vector<StaleTile> stale;
  for (const DrawnTile& drawn : snapshot.tiles()) {
    std::shared_ptr<BinnedTile> tile = cache_.find(drawn.key).value_or(nullptr);
    if (!tile || tile->listVersion != shapes.version() ||
        !tile->grid.serves(CellGrid::of(drawn, snapshot, tile->edges))) {
      const auto [box, reach] = CellGrid::of(drawn, snapshot, 0).onMercator();
      stale.push_back({tiles.size(), box, reach});
    }
    tiles.push_back(std::move(tile));
  }
  if (stale.empty()) return tiles;

  Entries all;
  all.reserve(shapes.entries().size());
  for (const ShapeList::Entry& entry : shapes.entries()) all.push_back(&entry);
  deal(stale, all, [&](const StaleTile& one, Entries& near) {
    std::shared_ptr<BinnedTile>& tile = tiles[one.index];
    const double edges = edgesOn(one.box, near);
    const CellGrid grid = CellGrid::of(snapshot.tiles()[one.index], snapshot, edges);
    if (!tile || !tile->grid.serves(grid)) tile = std::make_shared<BinnedTile>(BinnedTile{grid});
    tile->edges = edges;
    dropCoveredSpecks(near, tile->grid);
    if (!std::ranges::equal(near, tile->pieces, {}, &ShapeList::Entry::serial,
                            &BinnedTile::Piece::serial)) {
      rebuild(*tile, near, canDraw);
    }
    tile->listVersion = shapes.version();
    cache_.insert(tile->grid.key, tile, bytesOf(*tile));
  });
  return tiles;
}

void TileBins::rebuild(BinnedTile& tile, std::span<const ShapeList::Entry* const> entries,
                       const CanDraw& canDraw) {
  std::vector<BinnedTile::Piece> earlier = std::exchange(tile.pieces, {});
  std::ranges::stable_sort(earlier, {}, &BinnedTile::Piece::serial);
  const Bins earlierBins = std::exchange(tile.bins, {});
  Bins& bins = tile.bins;
  PathBinner paths(tile.grid, bins);

  tile.sheets.clear();
  std::size_t sheetStart = 0;
  const auto endSheet = [&](std::size_t end) {
    if (end == sheetStart) return;
    tile.sheets.push_back({bins.sheetOf(sheetStart, end, tile.grid.side)});
    sheetStart = end;
  };
  for (const ShapeList::Entry* entry : entries) {
    const ShownShape& shape = *entry->shape;
    const bool pictured = shape.look.picture && canDraw(shape);
    if (pictured) {
      endSheet(bins.size());
      Bins own;
      binImage(*shape.item->as<scene::GroundImage>(), shape.look.paint, tile.grid, own);
      if (own.size() > 0) {
        tile.sheets.push_back({own.sheetOf(0, own.size(), tile.grid.side), shape.look.picture});
      }
    }
    const auto first = static_cast<std::uint32_t>(bins.size());
    const auto kept =
        std::ranges::lower_bound(earlier, entry->serial, {}, &BinnedTile::Piece::serial);
    std::uint32_t sighted = 0;
    if (kept != earlier.end() && kept->serial == entry->serial) {
      sighted = kept->sighted;
      bins.copy(earlierBins, kept->first, kept->end);
    } else if (!pictured || shape.look.paint.selected) {
      if (shape.look.sight.map) binSightOf(shape, tile.grid, bins);
      sighted = static_cast<std::uint32_t>(bins.size()) - first;
      binOutlines(shape, tile.grid, paths, bins);
      ++shapesBinned_;
    }
    tile.pieces.push_back({entry->serial, first, static_cast<std::uint32_t>(bins.size()), sighted});
    if (sighted == 0) continue;
    endSheet(first);
    endSheet(first + sighted);
    tile.sheets.back().sight = shape.look.sight.map;
    tile.sheets.back().hatching = shape.look.sight.hatching;
  }
  endSheet(bins.size());
}

}  // namespace tellurion
