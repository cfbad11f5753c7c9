#include "engine/pack/grid_copy.h"

#include <glm/common.hpp>

#include "io/pack/patch_codec.h"
#include "io/pack/schema.h"

namespace tellurion {
namespace {

// The indices of the chunks that touch `cells`.
Window chunksOver(Window cells) {
  const int x = cells.x / kPackChunkSize, y = cells.y / kPackChunkSize;
  return {x, y, (cells.x + cells.width - 1) / kPackChunkSize + 1 - x,
          (cells.y + cells.height - 1) / kPackChunkSize + 1 - y};
}

Window cellsOf(Window chunks) {
  return {chunks.x * kPackChunkSize, chunks.y * kPackChunkSize, chunks.width * kPackChunkSize,
          chunks.height * kPackChunkSize};
}

// With the cells that interpolation needs beside it.
Window cellsUnder(const HeightField& grid, const Bounds& clip) {
  constexpr int kSteps = 64;
  const GridLayout& layout = grid.layout();
  const Bounds box = grown(clip, 2 * layout.cellMetres);
  std::vector<LatLon> places;
  for (int y = 0; y <= kSteps; ++y) {
    for (int x = 0; x <= kSteps; ++x) {
      places.push_back(latLon(std::lerp(box.south, box.north, 1.0 * y / kSteps),
                              std::lerp(box.west, box.east, 1.0 * x / kSteps)));
    }
  }
  std::vector<glm::dvec2> cells(places.size());
  grid.locate(places, cells);
  glm::dvec2 low(HUGE_VAL), high(-HUGE_VAL);
  for (const glm::dvec2 cell : cells) {
    if (!std::isfinite(cell.x + cell.y)) continue;
    low = glm::min(low, cell);
    high = glm::max(high, cell);
  }
  const glm::dvec2 size(layout.width, layout.height);
  // A box across the seam of a grid that wraps has cells up to both ends.
  if (layout.wrapsAround && (high.x - low.x > size.x / 2 || low.x < 3 || high.x > size.x - 3)) {
    low.x = 0;
    high.x = size.x;
  }
  const glm::ivec2 first(glm::clamp(low - 3.0, glm::dvec2(0), size));
  const glm::ivec2 end(glm::clamp(high + 4.0, glm::dvec2(0), size));
  return {first.x, first.y, end.x - first.x, end.y - first.y};
}

}  // namespace

std::optional<PackGrid> keptGrid(const OwnGrid& grid, const std::optional<Bounds>& clip) {
  PackGrid kept{grid.heights->layout(), grid.mapping, grid.files};
  if (!clip) return kept;
  const Window cells = cellsUnder(*grid.heights, *clip);
  if (isEmpty(cells)) return std::nullopt;
  for (Window& file : kept.files) file = intersection(file, cellsOf(chunksOver(cells)));
  std::erase_if(kept.files, isEmpty);
  if (kept.files.empty()) return std::nullopt;
  return kept;
}

GridCopy::GridCopy(int layer, const PackGrid& kept, Shard shard,
                   std::shared_ptr<const CachedGrid<float>> cells)
    : layer_(layer), cells_(std::move(cells)) {
  glm::ivec2 low(INT_MAX), high(0);
  for (const Window& file : kept.files) {
    const Window chunks = chunksOver(file);
    low = glm::min(low, {chunks.x, chunks.y});
    high = glm::max(high, {chunks.x + chunks.width, chunks.y + chunks.height});
  }
  const auto rowAfter = [&](std::int64_t shards) {
    return low.y + static_cast<int>((high.y - low.y) * shards / shard.count);
  };
  const int top = rowAfter(shard.index - 1);
  range_ = {low.x, top, high.x - low.x, rowAfter(shard.index) - top};
  waiting_ = std::vector<std::atomic<bool>>(static_cast<std::size_t>(range_.width) * range_.height);
  for (const Window& file : kept.files) {
    const Window chunks = intersection(chunksOver(file), range_);
    for (int y = chunks.y; y < chunks.y + chunks.height; ++y) {
      for (int x = chunks.x; x < chunks.x + chunks.width; ++x) {
        count_ += waiting(x, y).exchange(true) ? 0 : 1;
      }
    }
  }
}

std::atomic<bool>& GridCopy::waiting(int x, int y) {
  return waiting_[static_cast<std::size_t>(y - range_.y) * range_.width + (x - range_.x)];
}

Result<int> GridCopy::copyWithin(Window cells, PackWriter& writer) {
  const Window chunks = intersection(chunksOver(cells), range_);
  int taken = 0;
  for (int y = chunks.y; y < chunks.y + chunks.height; ++y) {
    for (int x = chunks.x; x < chunks.x + chunks.width; ++x) {
      const Window area = chunkArea(cells_->layout(), {x, y});
      const Window middle{area.x + area.width / 2, area.y + area.height / 2, 1, 1};
      if (isEmpty(intersection(middle, cells)) || !waiting(x, y).exchange(false)) continue;
      ++taken;
      if (writer.resumed() && writer.holdsChunk(layer_, {x, y})) continue;
      auto heights = cells_->readPages(area);
      if (!heights) return failure(heights);
      if (std::ranges::all_of(heights->pixels, [](float one) { return std::isnan(one); })) continue;
      const auto stored =
          writer.putChunk(layer_, {x, y}, encodeHeightPatch({area, std::move(*heights)}, 0));
      if (!stored) return failure(stored);
    }
  }
  return taken;
}

}  // namespace tellurion
