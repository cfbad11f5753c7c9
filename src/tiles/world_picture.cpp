#include "tiles/world_picture.h"

#include <algorithm>
#include <vector>

#include "tiles/blend.h"
#include "tiles/footprint.h"

namespace tellurion {
namespace {

class WorldPicture final : public Grid<Rgba> {
 public:
  explicit WorldPicture(Image picture)
      : layout_{
            picture.width, picture.height, {}, texelMetres({}) * kTileSize / picture.width, true} {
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

}  // namespace tellurion
