#include "render/lamps/lamp_clusters.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <numeric>

namespace tellurion {
namespace {

constexpr float kNearest = 0.01F;
// The finest grid. It is coarser for a few lamps, and where lamps are so large in the picture that
// the table would take longer to fill than it saves.
constexpr float kMostTiles = 1500, kMostSlices = 20, kMostEntries = 50'000;

}  // namespace

void LampClusters::build(const LampList& list, const Ecef& eye, const View& view) {
  const glm::dvec3 eyeInView = (eye - view.eye) * view.ecefFromView;
  const glm::mat3 axes(view.ecefFromView);
  seen_.clear();
  for (std::uint32_t number = list.directional; number < list.reaches.size(); ++number) {
    const LampReach& reach = list.reaches[number];
    const glm::vec3 centre = reach.centre * axes + glm::vec3(eyeInView);
    // A shader rounds otherwise, and must not find itself just outside a lamp's cells.
    const float radius = reach.radius + 1e-5F * (reach.radius + glm::length(centre));
    if (centre.z + radius <= kNearest) continue;
    const glm::vec4 image = imageOf({centre, radius});
    seen_.push_back({number, centre, radius, {image.x, image.y}, {image.z, image.w}});
  }
  chooseGrid(view, eyeInView);
  grid_.directional = list.directional;
  blocks_.clear();
  for (const Seen& seen : seen_) addBlocks(seen);
  fillTable();
}

void LampClusters::chooseGrid(const View& view, const glm::dvec3& eyeInView) {
  const glm::vec2 low = view.low, high = view.high, extent = high - low;
  float nearest = std::numeric_limits<float>::max(), furthest = 1;
  for (const Seen& seen : seen_) {
    nearest = std::min(nearest, std::max(seen.centre.z - seen.radius, 0.15F * seen.radius));
    furthest = std::max(furthest, seen.centre.z + seen.radius);
  }
  nearest = std::min(nearest, furthest / 1.1F);
  const float octaves = std::log2(furthest / nearest);

  // The share of all cells that each lamp reaches, summed.
  float filled = 0;
  for (const Seen& seen : seen_) {
    const glm::vec2 part =
        (glm::clamp(seen.high, low, high) - glm::clamp(seen.low, low, high)) / extent + 0.03F;
    const float ratio =
        (seen.centre.z + seen.radius) / std::max(seen.centre.z - seen.radius, nearest);
    filled += part.x * part.y * (std::log2(std::max(ratio, 1.0F)) / octaves + 1 / kMostSlices);
  }
  const float cells =
      std::min(kMostEntries / (filled + 1e-9F), 1000 * static_cast<float>(seen_.size()) + 1);
  const float fineness = std::cbrt(std::min(cells / (kMostTiles * kMostSlices), 1.0F));
  const float side = std::sqrt(extent.x * extent.y / kMostTiles) / fineness;
  const glm::vec2 tiles = glm::clamp(glm::round(extent / side), 1.0F, 128.0F);
  const float slices = std::ceil(kMostSlices * fineness);

  tileScale_ = tiles / extent;
  tileOffset_ = 1.0F - low * tileScale_;
  grid_.cells = {tiles + 2.0F, slices + 1};
  grid_.slicesPerOctave = slices / octaves;
  grid_.sliceOffset = -std::log2(nearest) * grid_.slicesPerOctave;
  const auto row = [&](int axis) { return glm::vec4(view.ecefFromView[axis], eyeInView[axis]); };
  grid_.tileFromEye = {row(0) * tileScale_.x + row(2) * tileOffset_.x,
                       row(1) * tileScale_.y + row(2) * tileOffset_.y, row(2)};
  sliceDepths_.assign(1, kNearest);
  for (int slice = 1; slice < grid_.cells.z; ++slice) {
    sliceDepths_.push_back(nearest * std::exp2(static_cast<float>(slice) / grid_.slicesPerOctave));
  }
}

glm::ivec2 LampClusters::tileAt(const glm::vec2& onWindow) const {
  return glm::clamp(onWindow * tileScale_ + tileOffset_, glm::vec2(0), glm::vec2(grid_.cells - 1));
}

void LampClusters::addBlocks(const Seen& seen) {
  const float front = std::max(seen.centre.z - seen.radius, kNearest);
  const float back = seen.centre.z + seen.radius;
  const int last = grid_.cells.z - 2;
  for (int slice = std::clamp(static_cast<int>(grid_.sliceAt(front)), 0, last);
       slice <= last && sliceDepths_[slice] < back; ++slice) {
    const float from = std::max(sliceDepths_[slice], front);
    const float to = std::min(sliceDepths_[slice + 1], back);
    const float off = seen.centre.z - std::min(std::max(seen.centre.z, from), to);
    const float radius = std::sqrt(std::max(seen.radius * seen.radius - off * off, 0.0F));
    const glm::vec2 low = glm::vec2(seen.centre) - radius, high = glm::vec2(seen.centre) + radius;
    const glm::ivec2 first = tileAt(glm::max(glm::min(low / from, low / to), seen.low));
    const glm::ivec2 size =
        tileAt(glm::min(glm::max(high / from, high / to), seen.high)) - first + 1;
    const int cell = (slice * grid_.cells.y + first.y) * grid_.cells.x + first.x;
    blocks_.push_back({seen.number, static_cast<std::uint32_t>(cell), size.x, size.y});
  }
}

// A counting sort, filled from the back so that each cell's end becomes its start.
void LampClusters::fillTable() {
  const auto cells = static_cast<std::uint32_t>(grid_.cells.x * grid_.cells.y * grid_.cells.z);
  const auto eachCell = [&](const Block& block, auto visit) {
    std::uint32_t* row = table_.data() + block.firstCell;
    for (int y = block.rows; y > 0; --y, row += grid_.cells.x) {
      for (int x = 0, columns = block.columns; x < columns; ++x) visit(row[x]);
    }
  };
  table_.assign(cells + 1, 0);
  table_[0] = cells + 1;
  for (const Block& block : blocks_) eachCell(block, [](std::uint32_t& count) { ++count; });
  std::partial_sum(table_.begin(), table_.end(), table_.begin());
  table_.resize(table_.back());
  std::for_each(blocks_.rbegin(), blocks_.rend(), [&](const Block& block) {
    eachCell(block, [table = table_.data(), number = block.number](std::uint32_t& end) {
      table[--end] = number;
    });
  });
}

std::span<const std::uint32_t> LampClusters::lampsAround(const glm::vec3& fromEye) const {
  const glm::vec3 seen = glm::vec4(fromEye, 1) * grid_.tileFromEye;
  const float depth = std::max(seen.z, kNearest);
  const glm::ivec3 at = glm::clamp(glm::vec3(glm::vec2(seen) / depth, grid_.sliceAt(depth)),
                                   glm::vec3(0), glm::vec3(grid_.cells - 1));
  const int cell = (at.z * grid_.cells.y + at.y) * grid_.cells.x + at.x;
  return table().subspan(table_[cell], table_[cell + 1] - table_[cell]);
}

}  // namespace tellurion
