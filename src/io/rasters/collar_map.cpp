#include "io/rasters/collar_map.h"

#include <glm/common.hpp>

namespace tellurion {
namespace {

constexpr int kThumbnailSide = 512;
// JPEG rings for a block's width, so a thumbnail's cell need be no finer than half of that.
constexpr int kLeastStep = 4;

glm::ivec2 sizeOf(const RasterFile& file, std::optional<int> overview) {
  return overview ? file.overviews[*overview] : file.size;
}

// The cell of a row of `to` that lies under the middle of a cell in a row of `from`.
int rescaled(int cell, int from, int to) {
  return static_cast<int>((cell + 0.5) * to / from);
}

Result<Image> thumbnailOf(const FileWindow& from, const CollarMap::Decode& decode) {
  std::optional<int> overview;
  for (int i = 0; i < std::ssize(from.file.overviews); ++i) {
    if (from.file.overviews[i].x >= kThumbnailSide) overview = i;
  }
  const glm::ivec2 size = sizeOf(from.file, overview);
  const glm::ivec2 small = glm::clamp(from.file.size / kLeastStep, 1, kThumbnailSide);
  Image thumbnail(small.x, small.y);
  for (int y = 0; y < small.y; ++y) {
    const auto row =
        decode({from.dataset, from.file, {0, rescaled(y, small.y, size.y), size.x, 1}, overview});
    if (!row) return failure(row);
    for (int x = 0; x < small.x; ++x) thumbnail.at(x, y) = row->at(rescaled(x, small.x, size.x), 0);
  }
  return thumbnail;
}

}  // namespace

Raster<CollarMap::Zone> CollarMap::zonesOf(const Image& thumbnail) const {
  // Flooded from a ring of cells around the thumbnail.
  const int width = thumbnail.width, height = thumbnail.height;
  Raster<std::uint8_t> flooded(width + 2, height + 2);
  for (std::vector<glm::ivec2> next{{-1, -1}}; !next.empty();) {
    const auto [x, y] = std::pair(next.back().x, next.back().y);
    next.pop_back();
    if (x < -1 || y < -1 || x > width || y > height || flooded.at(x + 1, y + 1) != 0) continue;
    const bool ring = x < 0 || y < 0 || x == width || y == height;
    if (!ring && thumbnail.at(x, y).a != 0 && !collar_.matches(thumbnail.at(x, y))) continue;
    flooded.at(x + 1, y + 1) = 1;
    next.insert(next.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
  }
  Raster<Zone> zones(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      int around = 0;
      for (int i = 0; i < 9; ++i) around += flooded.at(x + i % 3, y + i / 3);
      zones.at(x, y) = around == 0 ? Zone::kScene : around == 9 ? Zone::kCollar : Zone::kBorder;
    }
  }
  return zones;
}

Result<> CollarMap::hide(const FileWindow& from, const Decode& decode, Image& image) const {
  const auto found = zones_.findOrMake(from.file.source.path, [&] {
    return Zones{thumbnailOf(from, decode).map([&](const Image& small) { return zonesOf(small); })};
  });
  if (!found->cells) {
    zones_.erase(from.file.source.path);
    return failure(found->cells);
  }
  const Raster<Zone>& zones = *found->cells;
  const glm::ivec2 size = sizeOf(from.file, from.overview);
  // Beside the scene, compression rings more than in the open collar.
  const Collar ringing{collar_.white, 2 * collar_.tolerance};
  for (int y = 0; y < image.height; ++y) {
    const auto row = zones.row(rescaled(from.window.y + y, size.y, zones.height));
    for (int x = 0; x < image.width; ++x) {
      const Zone zone = row[rescaled(from.window.x + x, size.x, zones.width)];
      Rgba& pixel = image.at(x, y);
      if (zone == Zone::kCollar || (zone == Zone::kBorder && ringing.matches(pixel))) pixel = {};
    }
  }
  return {};
}

}  // namespace tellurion
