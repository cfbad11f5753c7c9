#include "engine/check/survey_of_area.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/in_parallel.h"
#include "base/system.h"
#include "engine/area.h"
#include "geo/tiling.h"
#include "tiles/built_in_earth.h"
#include "tiles/footprint.h"
#include "tiles/tile_store.h"

namespace tellurion {
namespace {

constexpr double kLongestSide = 1024;
constexpr float kWholeShare = 0.98F;
// Quadtrees are cut this far below the grid's tiles, to be shared among threads.
constexpr std::uint32_t kJobLevels = 2;

double texelsAcross(std::uint32_t level) {
  return std::ldexp(kTileSize, static_cast<int>(level));
}

// A tile, counted on past the antimeridian.
struct Square {
  TileKey key() const { return {level, x % (1U << level), y}; }
  Square child(std::uint32_t quadrant) const {
    return {level + 1, 2 * x + (quadrant & 1), 2 * y + (quadrant >> 1)};
  }

  std::uint32_t level, x, y;
};

// The tile's texels whose centres lie in the area.
Window texelsInArea(const AreaGrid& grid, Square tile) {
  const double scale = std::ldexp(1, static_cast<int>(tile.level - grid.level));
  const auto edge = [&](glm::dvec2 corner) {
    const glm::dvec2 texel = glm::round(corner * scale) - glm::dvec2(tile.x, tile.y) * 256.0;
    return glm::ivec2(glm::clamp(texel, 0.0, double{kTileSize}));
  };
  const glm::ivec2 low = edge(grid.low), size = edge(grid.high) - low;
  return {low.x, low.y, size.x, size.y};
}

std::vector<Square> squaresOf(const AreaGrid& grid) {
  std::vector<Square> squares;
  const auto tile = [](std::int64_t texel) {
    return static_cast<std::uint32_t>(texel / kTileSize);
  };
  for (auto y = tile(grid.top); y <= tile(grid.top + grid.height - 1); ++y) {
    for (auto x = tile(grid.left); x <= tile(grid.left + grid.width - 1); ++x) {
      squares.push_back({grid.level, x, y});
    }
  }
  return squares;
}

// The finest that any layer has in a texel.
struct Best {
  void add(const Best& other) {
    known += other.known;
    isVoid = isVoid || other.isVoid;
    if (other.known == 0 || other.metres >= metres) return;
    metres = other.metres;
    level = other.level;
  }

  float metres = std::numeric_limits<float>::infinity();
  std::uint8_t level = 0;
  float known = 0;      // The share that has data.
  bool isVoid = false;  // The rest is a hole in a DEM.
};

// A void of one cell may leave every texel a height, and only lessen their shares, as a DEM's edge
// does too. The DEM's own cells under the texel's quarters tell which it is.
Best heightTexel(const TileSource<float>& source, const TileKey& key, const Patch<float>& patch,
                 int x, int y) {
  const float height = patch.texels.at(x, y);
  if (!std::isfinite(height)) return {.isVoid = std::isnan(height)};
  Best texel{.known = 1};
  if (patch.shares.empty() || patch.shares.at(x, y) > kWholeShare) return texel;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const glm::dvec2 at = glm::dvec2(patch.area.x + x, patch.area.y + y) +
                          glm::dvec2(glm::ivec2(quarter % 2, quarter / 2)) / 2.0 + 0.25;
    const auto cell = source.sample(placeInTile(key, at / double{kTileSize}));
    if (cell && std::isnan(cell->nearest)) texel = {.known = texel.known - 0.25F, .isVoid = true};
  }
  return texel;
}

class Surveyor {
 public:
  Surveyor(std::span<const OpenedLayer> layers, const AreaGrid& grid)
      : findings(grid.width, grid.height), layers_(layers), grid_(grid) {}

  bool splits(Square tile) const {
    if (tile.level >= kMaxLevel) return false;
    return std::ranges::any_of(layers_, [&](const OpenedLayer& layer) {
      return std::ranges::any_of(std::array{0U, 1U, 2U, 3U}, [&](std::uint32_t quadrant) {
        return refines(layer, tile.key().child(quadrant));
      });
    });
  }

  void walk(Square tile, const std::stop_token& stop) {
    const Window window = texelsInArea(grid_, tile);
    if (isEmpty(window) || stop.stop_requested()) return;
    if (!splits(tile)) return record(tile, window, bestIn(tile.key(), window, stop));
    for (std::uint32_t quadrant = 0; quadrant < 4; ++quadrant) walk(tile.child(quadrant), stop);
  }

  Raster<Finding> findings;

 private:
  // A street map is drawn at any level, so its tiles are asked instead.
  static bool refines(const OpenedLayer& layer, const TileKey& key) {
    if (contentOf(layer) == Content::kMap) return layer.store->holdsAtOrBelow(key);
    return key.level == 0 ||
           (layer.elevation ? layer.elevation->refines(key) : layer.imagery->refines(key));
  }

  Raster<Best> bestIn(const TileKey& key, Window window, const std::stop_token& stop) const {
    Raster<Best> best(kTileSize, kTileSize);
    for (const OpenedLayer& layer : layers_) {
      const bool map = contentOf(layer) == Content::kMap;
      TileKey own = key;
      const auto hasOwn = [&] { return map ? layer.store->holds(own) : refines(layer, own); };
      while (own.level > 0 && !hasOwn()) own = own.parent();
      if (!hasOwn()) continue;
      const double texel = texelMetresAt(own.level, placeInTile(key, {0.5, 0.5}).lat);

      const auto merge = [&](Window part, double cellMetres, const auto& texelAt) {
        // A layer's tiles may end before its source's cells do.
        const double metres = cellMetres > 0.7 * texel ? cellMetres : texel;
        for (int y = 0; y < part.height; ++y) {
          for (int x = 0; x < part.width; ++x) {
            Best one = texelAt(x, y);
            one.metres = static_cast<float>(metres);
            one.level = static_cast<std::uint8_t>(own.level);
            best.at(part.x + x, part.y + y).add(one);
          }
        }
      };
      if (map) {
        merge(window, texel, [](int, int) { return Best{.known = 1}; });
      } else if (layer.elevation) {
        const auto patch = layer.elevation->read(key, window, Fidelity::kExact, stop);
        merge(patch.area, patch.cellMetres,
              [&](int x, int y) { return heightTexel(*layer.elevation, key, patch, x, y); });
      } else {
        const auto patch = layer.imagery->read(key, window, Fidelity::kExact, stop);
        merge(patch.area, patch.cellMetres, [&](int x, int y) {
          return Best{.known = patch.texels.at(x, y).a > 0 ? 1.0F : 0.0F};
        });
      }
    }
    return best;
  }

  void record(Square tile, Window window, const Raster<Best>& best) {
    const auto shift = static_cast<int>(tile.level - grid_.level);
    const auto pixelOf = [&](std::uint32_t square, int texel, std::int64_t first, int count) {
      const std::int64_t pixel = ((std::int64_t{square} * kTileSize + texel) >> shift) - first;
      return static_cast<int>(std::clamp<std::int64_t>(pixel, 0, count - 1));
    };
    const float share = std::ldexp(1.0F, -2 * shift);
    const std::lock_guard lock(mutex_);
    for (int y = window.y; y < window.y + window.height; ++y) {
      const auto row = findings.row(pixelOf(tile.y, y, grid_.top, grid_.height));
      for (int x = window.x; x < window.x + window.width; ++x) {
        Finding& finding = row[pixelOf(tile.x, x, grid_.left, grid_.width)];
        const Best& texel = best.at(x, y);
        finding.inside += share;
        if (texel.known < 1)
          (texel.isVoid ? finding.voids : finding.missing) += share * (1 - texel.known);
        if (texel.known > 0 && texel.metres > finding.metres) {
          finding.metres = texel.metres;
          finding.level = texel.level;
        }
      }
    }
  }

  std::span<const OpenedLayer> layers_;
  const AreaGrid& grid_;
  std::mutex mutex_;
};

}  // namespace

Content contentOf(const OpenedLayer& layer) {
  if (layer.elevation) return Content::kElevation;
  return layer.store && layer.store->info().format == TileFormat::kVector ? Content::kMap
                                                                          : Content::kImagery;
}

double texelMetresAt(std::uint32_t level, Latitude lat) {
  return std::ldexp(texelMetres({}), -static_cast<int>(level)) * std::cos(lat.radians());
}

AreaGrid::AreaGrid(const Bounds& box)
    : area(box), low(onMercator(box.north, box.west)), high(onMercator(box.south, box.east)) {
  const double longer = std::max(high.x - low.x, high.y - low.y);
  while (level < kMaxLevel && longer * texelsAcross(level + 1) <= kLongestSide) ++level;
  low *= texelsAcross(level);
  high *= texelsAcross(level);
  left = static_cast<std::int64_t>(low.x);
  top = static_cast<std::int64_t>(std::min(low.y, texelsAcross(level) - 1));
  width = std::max(static_cast<int>(static_cast<std::int64_t>(std::ceil(high.x)) - left), 1);
  height = std::max(static_cast<int>(static_cast<std::int64_t>(std::ceil(high.y)) - top), 1);
}

Bounds AreaGrid::boundsOf(Window pixels) const {
  const auto corner = [&](int x, int y) {
    return fromMercator(glm::clamp(glm::dvec2(left + x, top + y), low, high) / texelsAcross(level));
  };
  const LatLon first = corner(pixels.x, pixels.y);
  const LatLon last = corner(pixels.x + pixels.width, pixels.y + pixels.height);
  return Bounds::between(first.lon.degrees, last.lat.degrees, last.lon.degrees, first.lat.degrees);
}

double AreaGrid::squareMetres(int row) const {
  return std::pow(texelMetresAt(level, boundsOf({0, row, 1, 1}).centre().lat), 2);
}

Result<Raster<Finding>> surveyArea(std::span<const OpenedLayer> layers, const AreaGrid& grid,
                                   ProgressMeter& meter, std::uint64_t work,
                                   const std::stop_token& stop) {
  Surveyor surveyor(layers, grid);
  std::vector<Square> jobs = squaresOf(grid);
  for (std::uint32_t round = 0; round < kJobLevels; ++round) {
    for (const Square tile : std::exchange(jobs, {})) {
      if (!surveyor.splits(tile)) {
        jobs.push_back(tile);
        continue;
      }
      for (std::uint32_t quadrant = 0; quadrant < 4; ++quadrant)
        jobs.push_back(tile.child(quadrant));
    }
  }
  return inParallel(jobs.size(), usableProcessors(), stop,
                    [&](std::size_t i, const std::stop_token& abandon) {
                      surveyor.walk(jobs[i], abandon);
                      meter.advance(work * (i + 1) / jobs.size() - work * i / jobs.size());
                      return Result<>();
                    })
      .map([&] { return std::move(surveyor.findings); });
}

Result<Raster<std::uint8_t>> seaIn(const AreaGrid& grid, const WarningSink& warn) {
  const auto earth = openBuiltInEarth(warn);
  if (!earth) return failure(earth);
  Raster<std::uint8_t> sea(grid.width, grid.height);
  for (const Square tile : squaresOf(grid)) {
    const Raster<float> mask = earth->sea.read(tile.key());
    const auto left = static_cast<int>(std::int64_t{tile.x} * kTileSize - grid.left);
    const auto top = static_cast<int>(std::int64_t{tile.y} * kTileSize - grid.top);
    const Window part =
        intersection({left, top, kTileSize, kTileSize}, {0, 0, sea.width, sea.height});
    for (int y = part.y; y < part.y + part.height; ++y) {
      for (int x = part.x; x < part.x + part.width; ++x) {
        sea.at(x, y) =
            mask.at(x - left + kTileBorder, y - top + kTileBorder) > (kShore + kOpenSea) / 2;
      }
    }
  }
  return sea;
}

}  // namespace tellurion
