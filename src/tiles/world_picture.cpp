#include "tiles/world_picture.h"

#include <glm/gtc/type_precision.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include "tiles/blend.h"
#include "tiles/footprint.h"

namespace tellurion {
namespace {

// Towards a pole the cells narrow to slivers, which would be drawn as rays. So each takes the mean
// of as much of its row as it is high, and those at the poles take all of it.
void roundCellsOf(Image& picture) {
  const int width = picture.width;
  std::vector<glm::ivec4> sums(3 * width + 1);
  for (int y = 0; y < picture.height; ++y) {
    const double narrowing = std::sin(std::numbers::pi * (y + 0.5) / picture.height);
    const int reach = y == 0 || y == picture.height - 1
                          ? width / 2
                          : std::min(static_cast<int>(0.7 / narrowing - 0.5), width / 2);
    if (reach == 0) continue;
    for (int x = 0; x < 3 * width; ++x) {
      const Rgba cell = picture.at(x % width, y);
      sums[x + 1] = sums[x] + glm::ivec4(cell.r, cell.g, cell.b, cell.a);
    }
    for (int x = 0; x < width; ++x) {
      const glm::u8vec4 mean((sums[width + x + reach + 1] - sums[width + x - reach] + reach) /
                             (2 * reach + 1));
      picture.at(x, y) = {mean.r, mean.g, mean.b, mean.a};
    }
  }
}

class WorldPicture final : public Grid<Rgba> {
 public:
  explicit WorldPicture(Image picture)
      : layout_{
            picture.width, picture.height, {}, texelMetres({}) * kTileSize / picture.width, true} {
    roundCellsOf(picture);
    reduced_.push_back(std::move(picture));
    while (reduced_.back().pixels.size() > 1) reduced_.push_back(halved(reduced_.back()));
  }

  const GridLayout& layout() const override { return layout_; }

  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    std::ranges::transform(places, cells.begin(), [&](LatLon place) {
      return glm::dvec2((place.lon.degrees + 180) / 360 * layout_.width,
                        (90 - place.lat.degrees) / 180 * layout_.height);
    });
  }

  Result<GridWindow<Rgba>> read(Window window, int reduction, Fidelity,
                                const std::stop_token&) const override {
    return GridWindow<Rgba>{
        cropped(reduced_[std::min<std::size_t>(reduction, reduced_.size() - 1)], window)};
  }

 private:
  GridLayout layout_;
  std::vector<Image> reduced_;
};

}  // namespace

std::shared_ptr<const TileSource<Rgba>> tilesOfWorldPicture(Image picture) {
  return tilesOfGrid(std::make_shared<const WorldPicture>(std::move(picture)), {});
}

Rgba meanColourOf(const Image& picture) {
  glm::dvec4 sum(0);
  for (int y = 0; y < picture.height; ++y) {
    const double area = std::sin(std::numbers::pi * (y + 0.5) / picture.height);
    for (const Rgba cell : picture.row(y)) sum += area * glm::dvec4(cell.r, cell.g, cell.b, 1);
  }
  const glm::u8vec4 mean(sum / sum.a + 0.5);
  return {mean.r, mean.g, mean.b, 255};
}

}  // namespace tellurion
