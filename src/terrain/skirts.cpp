#include "terrain/skirts.h"

#include <unordered_map>

namespace tellurion {
namespace {

// Covers rounding, curvature and the geoid, which differ slightly between neighbours.
constexpr double kOverlapTexels = 2;

std::size_t indexOf(Side side) {
  return static_cast<std::size_t>(side);
}

// The range of the near tile's height above the far one's, along the side where they meet. The far
// tile is no smaller.
HeightRange stepAcross(const DrawnTile& near, Side side, const DrawnTile& far) {
  const auto& own = near.shape->edges[indexOf(side)];
  HeightRange step{0, 0};
  if (near.key.face != far.key.face) {
    // Faces meet at every orientation, and seldom, so any point is taken to meet any other.
    const auto [ownLow, ownHigh] = std::ranges::minmax(own);
    for (const auto& edge : far.shape->edges) {
      const auto [low, high] = std::ranges::minmax(edge);
      step = step.with({ownLow - high, ownHigh - low});
    }
    return step;
  }
  const auto& other = far.shape->edges[(indexOf(side) + 2) % 4];
  const std::uint32_t depth = near.key.level - far.key.level;
  if (depth == 0) {
    for (int i = 0; i < kGridSide; ++i) step = step.with({own[i] - other[i], own[i] - other[i]});
    return step;
  }
  const std::uint32_t along = side == Side::kTop || side == Side::kBottom ? near.key.x : near.key.y;
  const double scale = 1.0 / (1U << depth);
  const double start = (along & ((1U << depth) - 1)) * scale * kGridCells;
  for (int i = 0; i < kGridSide; ++i) {
    const double at = start + i * scale;
    const int cell = std::min(static_cast<int>(at), kGridCells - 1);
    const float above =
        own[i] - glm::mix(other[cell], other[cell + 1], static_cast<float>(at - cell));
    step = step.with({above, above});
  }
  return step;
}

}  // namespace

EdgeHeights edgeHeights(const TileKey& key, const TileMesh& mesh, const HeightTile& heights) {
  const SubRectangle part = rectangleIn(heights.key(), key);
  const auto rim = std::span(mesh.vertices).last((mesh.indices.size() - mesh.groundIndices) / 6);
  EdgeHeights edges{};
  for (std::size_t i = 0; i < rim.size(); ++i) {
    const MeshVertex& from = rim[i];
    const MeshVertex& to = rim[(i + 1) % rim.size()];
    const int axis = from.grid.y == to.grid.y ? 0 : 1;
    const Side side = axis == 0 ? (from.grid.y == 0 ? Side::kTop : Side::kBottom)
                                : (from.grid.x == 0 ? Side::kLeft : Side::kRight);
    const float start = heights.heightAt(part.offset + from.uv() * part.scale);
    const float end = heights.heightAt(part.offset + to.uv() * part.scale);
    const int first = from.grid[axis];
    const int last = to.grid[axis];
    for (int at = std::min(first, last); at <= std::max(first, last); ++at) {
      edges[indexOf(side)][at] =
          glm::mix(start, end, static_cast<float>(at - first) / static_cast<float>(last - first));
    }
  }
  return edges;
}

void fitSkirts(std::span<DrawnTile> tiles, double exaggeration, const Ellipsoid& ellipsoid) {
  std::unordered_map<TileKey, std::size_t> indices(2 * tiles.size());
  std::vector<double> overlaps;
  overlaps.reserve(tiles.size());
  for (DrawnTile& tile : tiles) {
    indices.emplace(tile.key, overlaps.size());
    overlaps.push_back(kOverlapTexels * widthInRadians(tile.key) * ellipsoid.equatorialRadius /
                       kTileSize);
    tile.skirtMetres = static_cast<float>(overlaps.back());
  }
  for (DrawnTile& near : tiles) {
    for (const Side side : kSides) {
      // Smaller neighbours find this tile from their side.
      for (TileKey key = neighbour(near.key, side); !key.contains(near.key); key = key.parent()) {
        if (const auto found = indices.find(key); found != indices.end()) {
          DrawnTile& far = tiles[found->second];
          const HeightRange step = stepAcross(near, side, far);
          const auto deepen = [&](DrawnTile& tile, float gap) {
            tile.skirtMetres = std::max(
                tile.skirtMetres, static_cast<float>(gap * exaggeration + overlaps[found->second]));
          };
          deepen(near, step.high);
          deepen(far, -step.low);
          break;
        }
        if (key.level == 0) break;
      }
    }
  }
}

}  // namespace tellurion
