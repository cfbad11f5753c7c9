#include "engine/print/paper_ground.h"

#include "engine/map_stack.h"
#include "geo/tiling.h"

namespace tellurion {
namespace {

constexpr Rgba kLand{244, 243, 230, 255}, kWater{184, 216, 236, 255};
// Past the data the built-in Earth shows faintly, so that the edge is plain to see.
constexpr Rgba kVeil{255, 255, 255, 150};

using Heights = std::vector<std::shared_ptr<const TileSource<float>>>;

class PaperTiles : public TileSource<Rgba> {
 public:
  PaperTiles(Heights heights, std::shared_ptr<const LayerStack> ground)
      : heights_(std::move(heights)), ground_(std::move(ground)) {}

  Bounds bounds() const override { return {}; }
  double resolutionMetres() const override { return heights_[0]->resolutionMetres(); }

  bool refines(const TileKey& key) const override {
    return std::ranges::any_of(heights_, [&](const auto& source) { return source->refines(key); });
  }

  Patch<Rgba> read(const TileKey& key, Window area, Fidelity fidelity,
                   const std::stop_token& stop) const override {
    Patch<Rgba> paper{area, Image(area.width, area.height, kVeil)};
    const auto ground = ground_->elevation(key, fidelity, stop);
    if (!ground) return paper;
    paper.fidelity = ground->detail.fidelity;
    const auto isSea = [&](int x, int y) {
      const auto inTile = [](int texel) {
        return std::clamp(texel + kTileBorder, 0, kTileSpan - 1);
      };
      return (ground->flags.at(inTile(x), inTile(y)) & kSea) != 0;
    };
    for (const auto& source : heights_) {
      if (!source->extent().intersects(boundsOf(key))) continue;
      const Patch<float> patch = source->read(key, area, fidelity, stop);
      for (int row = 0; row < patch.texels.height; ++row) {
        for (int column = 0; column < patch.texels.width; ++column) {
          if (!std::isfinite(patch.texels.at(column, row))) continue;
          const int x = patch.area.x + column, y = patch.area.y + row;
          paper.texels.at(x - area.x, y - area.y) = isSea(x, y) ? kWater : kLand;
        }
      }
    }
    return paper;
  }

  Result<PointSample<Rgba>> sample(LatLon) const override {
    return PointSample<Rgba>{kLand, kLand, 1};
  }

 private:
  Heights heights_;
  std::shared_ptr<const LayerStack> ground_;
};

// A DEM that has both poles leaves nothing of the built-in Earth to show.
bool showsBuiltInEarth(const World& world) {
  return std::ranges::any_of(std::array{-89.9, 89.9}, [&](double lat) {
    const auto ground = world.layers->ground(latLon(lat, 0));
    return ground && *ground && (*ground)->builtIn;
  });
}

}  // namespace

Result<World> onPaper(const World& world, const WarningSink& warn) {
  Heights heights;
  for (const OpenedLayer& layer : world.opened) {
    if (layer.elevation) heights.push_back(layer.elevation);
  }
  if (heights.empty()) return world;
  const ImageryLayer paper{.source = std::make_shared<PaperTiles>(std::move(heights), world.layers),
                           .opaque = false};
  return restacked(world, showsBuiltInEarth(world), warn, &paper);
}

}  // namespace tellurion
