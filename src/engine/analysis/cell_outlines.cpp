#include "engine/analysis/cell_outlines.h"

#include <algorithm>

namespace tellurion {
namespace {

// A number for each region, and 0 for the cells of none, with a border of those around the raster.
Raster<std::uint32_t> labelsOf(const Raster<std::uint16_t>& cells) {
  Raster<std::uint32_t> labels(cells.width + 2, cells.height + 2);
  std::vector<std::uint32_t> parents{0};
  const auto rootOf = [&](std::uint32_t label) {
    while (parents[label] != label) label = parents[label] = parents[parents[label]];
    return label;
  };
  for (int y = 0; y < cells.height; ++y) {
    const std::span<const std::uint16_t> row = cells.row(y);
    for (int x = 0; x < cells.width;) {
      const std::uint16_t value = row[x];
      const auto label = static_cast<std::uint32_t>(value == 0 ? 0 : parents.size());
      if (value != 0) parents.push_back(label);
      for (std::uint32_t joined = 0; x < cells.width && row[x] == value; ++x) {
        labels.at(x + 1, y + 1) = label;
        const std::uint32_t above = labels.at(x + 1, y);
        if (above == joined || above == 0 || cells.at(x, y - 1) != value) continue;
        joined = above;
        const std::uint32_t one = rootOf(above), other = rootOf(label);
        parents[std::max(one, other)] = std::min(one, other);
      }
    }
  }
  // A parent comes before its children, so it has its final number by then.
  std::uint32_t regions = 0;
  for (std::size_t i = 1; i < parents.size(); ++i)
    parents[i] = parents[i] == i ? ++regions : parents[parents[i]];
  for (std::uint32_t& label : labels.pixels) label = parents[label];
  return labels;
}

// Follows the edge from a cell's top left corner, with the region on its right. Where the region
// touches itself at a corner it crosses over, so each ring borders one piece of the outside.
std::vector<glm::ivec2> ringFrom(const Raster<std::uint32_t>& labels, glm::ivec2 start, int spacing,
                                 std::vector<bool>& topsWalked) {
  const std::uint32_t label = labels.at(start.x + 1, start.y + 1);
  const auto holds = [&](glm::ivec2 corner, glm::ivec2 diagonal) {
    return labels.at(corner.x + (diagonal.x > 0 ? 1 : 0), corner.y + (diagonal.y > 0 ? 1 : 0)) ==
           label;
  };
  constexpr glm::ivec2 kEast(1, 0);
  std::vector<glm::ivec2> ring;
  glm::ivec2 at = start, heading = kEast;
  do {
    if (heading == kEast) topsWalked[static_cast<std::size_t>(at.y) * labels.width + at.x] = true;
    at += heading;
    const glm::ivec2 right(-heading.y, heading.x);
    const glm::ivec2 next = holds(at, heading - right)   ? -right
                            : holds(at, heading + right) ? heading
                                                         : right;
    if (next != heading || (heading.x != 0 ? at.x : at.y) % spacing == 0) ring.push_back(at);
    heading = next;
  } while (at != start || heading != kEast);
  return ring;
}

}  // namespace

std::vector<CellRegion> regionsOf(const Raster<std::uint16_t>& cells, int spacing) {
  if (cells.empty()) return {};
  const Raster<std::uint32_t> labels = labelsOf(cells);
  std::vector<bool> topsWalked(labels.pixels.size());
  std::vector<CellRegion> regions;
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const std::uint32_t label = labels.at(x + 1, y + 1);
      if (label == 0 || label == labels.at(x + 1, y) ||
          topsWalked[static_cast<std::size_t>(y) * labels.width + x])
        continue;
      if (label > regions.size()) regions.push_back({cells.at(x, y)});
      regions[label - 1].rings.push_back(ringFrom(labels, {x, y}, spacing, topsWalked));
    }
  }
  return regions;
}

}  // namespace tellurion
