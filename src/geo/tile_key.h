#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <string>

namespace tellurion {

// Three quadtrees cover a body: Web Mercator, and a cap beyond each of its edges at 85.05°.
enum class Face : std::uint8_t { kMercator, kNorthCap, kSouthCap };

inline constexpr std::uint32_t kMaxLevel = 24;

// On the Mercator face these are XYZ keys: x runs east from 180°W, y south from the top.
struct TileKey {
  std::uint32_t level = 0, x = 0, y = 0;
  Face face = Face::kMercator;

  // Quadrants 0 to 3 are top left, top right, bottom left and bottom right.
  constexpr TileKey child(std::uint32_t quadrant) const {
    return {level + 1, 2 * x + (quadrant & 1), 2 * y + (quadrant >> 1), face};
  }
  constexpr std::uint32_t quadrant() const { return (x & 1) + 2 * (y & 1); }
  constexpr TileKey ancestorAt(std::uint32_t coarser) const {
    return {coarser, x >> (level - coarser), y >> (level - coarser), face};
  }
  constexpr TileKey parent() const { return ancestorAt(level - 1); }
  constexpr bool contains(const TileKey& other) const {
    return other.level >= level && other.ancestorAt(level) == *this;
  }
  // The Web Mercator zoom of tiles of this size: a cap's side spans 90° of longitude.
  constexpr std::uint32_t zoom() const { return face == Face::kMercator ? level : level + 2; }

  auto operator<=>(const TileKey&) const = default;
};

inline constexpr std::array<TileKey, 3> kRootTiles{
    {{0, 0, 0, Face::kMercator}, {0, 0, 0, Face::kNorthCap}, {0, 0, 0, Face::kSouthCap}}};

// "3/4/2", or "north/1/0/1" on a cap.
std::string toString(const TileKey& key);

}  // namespace tellurion

template <>
struct std::hash<tellurion::TileKey> {
  std::size_t operator()(const tellurion::TileKey& key) const noexcept {
    return std::uint64_t{static_cast<std::uint8_t>(key.face)} << 60 |
           std::uint64_t{key.level} << 52 | std::uint64_t{key.x} << 26 | key.y;
  }
};
