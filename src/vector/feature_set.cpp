#include "vector/feature_set.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "vector/schema.h"

namespace tellurion {
namespace {

// A vertex is dropped if that moves its line by less than 1/4096 of a tile.
constexpr int kToleranceBits = 12;

// A spiral would otherwise take quadratic time.
constexpr int kDeepestUnevenSplit = 48;

double squaredDistance(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to) {
  const glm::dvec2 along = to - from;
  const double share = glm::dot(point - from, along) / std::max(glm::dot(along, along), 1.0);
  const glm::dvec2 off = point - from - along * std::clamp(share, 0.0, 1.0);
  return glm::dot(off, off);
}

// Douglas and Peucker's simplification, for every zoom at once. On a ring, `last` may be its size.
void rank(const Path& path, std::size_t first, std::size_t last, int least, int depth,
          std::span<std::uint8_t> firstZooms) {
  if (last - first < 2) return;
  std::size_t split = (first + last) / 2;
  double farthest = 0.25;
  for (std::size_t i = first + 1; i < last; ++i) {
    const double distance = squaredDistance(path[i], path[first], path[last % path.size()]);
    if (distance <= farthest) continue;
    farthest = distance;
    if (depth < kDeepestUnevenSplit) split = i;
  }
  const int zoom = std::max(least, kWorldBits - kToleranceBits - (std::ilogb(farthest) >> 1));
  firstZooms[split] = static_cast<std::uint8_t>(zoom);
  rank(path, first, split, zoom, depth + 1, firstZooms);
  rank(path, split, last, zoom, depth + 1, firstZooms);
}

}  // namespace

void FeatureSet::add(std::string_view layer, Shape shape, std::span<const Path> outline,
                     std::span<const TextTag> looks, std::span<const TextTag> names,
                     int firstZoom) {
  if (outline.empty()) return;
  // An area is named once, in its middle, however many tiles it covers.
  if (shape == Shape::kArea && !names.empty()) {
    const Path middle{insideOf(outline)};
    add(kNamesLayer, Shape::kPoints, {&middle, 1}, {}, names);
    names = {};
  }
  const std::size_t firstTag = tags.size(), firstPath = paths.size();
  for (const auto& [key, value] : looks) tags.emplace_back(kept(key), kept(value));
  isName.resize(tags.size(), false);
  for (const auto& [key, value] : names) tags.emplace_back(kept(key), kept(value));
  isName.resize(tags.size(), true);
  for (const Path& path : outline) {
    const Slice slice = Slice::between(vertices.size(), vertices.size() + path.size());
    paths.push_back({slice, Envelope::around(path)});
    vertices.insert(vertices.end(), path.begin(), path.end());
    firstZooms.resize(vertices.size());
    if (shape == Shape::kPoints) continue;
    rank(path, 0, path.size() - (shape == Shape::kLines ? 1 : 0), 0, 0, slice.of(firstZooms));
  }
  if (layer == kNamesLayer) firstZoom = kMaxLevel;
  features.push_back({kept(layer), shape, static_cast<std::uint8_t>(firstZoom),
                      Slice::between(firstTag, tags.size()),
                      Slice::between(firstPath, paths.size())});
}

std::string_view FeatureSet::kept(std::string_view text) {
  return *texts_.insert(std::string(text)).first;
}

}  // namespace tellurion
