#include "vector/outlines.h"

#include <mutex>

#include "tiles/blend.h"
#include "vector/drawn_tiles.h"
#include "vector/shores.h"

namespace tellurion {
namespace {

// Natural Earth is drawn for 1:10 million, and is out by a kilometre or so. At this level that is
// over six texels, and no line is left.
constexpr std::uint32_t kLinesGoneAt = kLastShoreLevel + 1;

// By level.
using Opacities = std::array<double, kLinesGoneAt>;
constexpr Opacities kShore{0, 0, 0, 0.03, 0.06, 0.1, 0.1, 0.09, 0.06, 0.02};
constexpr Opacities kBorder{0, 0, 0.06, 0.11, 0.18, 0.27, 0.33, 0.33, 0.26, 0.1};

bool is(Theme theme, const MapTile::Group& group) {
  const auto* kind = std::get_if<MapClass>(&group.look);
  return kind != nullptr && kind->theme == theme;
}

std::vector<Coat> landCoats(const MapTile::Group& group, std::uint32_t) {
  if (is(Theme::kEarth, group)) return {{rgb(0xffffff), {}, 0}};
  if (is(Theme::kWater, group)) return {{rgb(0), {}, 1}};
  return {};
}

std::vector<Coat> lineCoats(const MapTile::Group& group, std::uint32_t level) {
  if (is(Theme::kEarth, group) || is(Theme::kWater, group))
    return {{faded(rgb(0xcfe6f2), kShore[level]), {1.1}, 0}};
  const auto* kind = std::get_if<MapClass>(&group.look);
  if (kind == nullptr) return {};
  const Stroke line = kind->lesser ? Stroke{1.3, 4, 4, false} : Stroke{1.3};
  // The shadow makes it show on sand and snow.
  return {{faded(rgb(0), kBorder[level] * 0.8), {3.2, line.dash, line.gap, false}, 1},
          {faded(rgb(0xfff4dc), kBorder[level] * 1.3), line, 2}};
}

class Outlines final : public TileSource<Rgba> {
 public:
  Outlines(std::shared_ptr<const TileSource<Rgba>> imagery, StoreOpener open, WarningSink warn)
      : imagery_(std::move(imagery)), open_(std::move(open)), warn_(std::move(warn)) {}

  Bounds bounds() const override { return {}; }
  double resolutionMetres() const override { return 1000; }

  bool refines(const TileKey& key) const override {
    // The imagery refines that far anyway, so the file need not be opened to say.
    if (key.face == Face::kMercator && key.level <= 4) return true;
    return key.level <= kLinesGoneAt && isReady() && lines_->refines(key);
  }

  Patch<Rgba> read(const TileKey& key, Window area, Fidelity fidelity,
                   const std::stop_token& stop) const override {
    if (key.face != Face::kMercator || key.level < 2 || !isReady()) return {};
    Patch<Rgba> patch{area, sharpShores(*imagery_, *land_, key, area)};
    if (key.level >= kLinesGoneAt) return patch;
    Image lines = lines_->read(key, area, fidelity, stop).texels;
    if (lines.empty()) return patch;
    if (!patch.texels.empty()) putBeneath(patch.texels, lines);
    return {area, std::move(lines)};
  }

  Result<PointSample<Rgba>> sample(LatLon place) const override { return imagery_->sample(place); }

 private:
  bool isReady() const {
    std::call_once(opened_, [&] {
      if (const auto store = open_()) {
        const auto tiles = std::make_shared<const MapTiles>(*store, warn_);
        lines_ = drawnTilesOf(tiles, {lineCoats});
        land_ = drawnTilesOf(tiles, {landCoats});
      } else if (warn_) {
        warn_(store.error().message);
      }
    });
    return lines_ != nullptr;
  }

  std::shared_ptr<const TileSource<Rgba>> imagery_;
  StoreOpener open_;
  WarningSink warn_;
  mutable std::once_flag opened_;
  mutable std::shared_ptr<const TileSource<Rgba>> lines_, land_;
};

}  // namespace

std::shared_ptr<const TileSource<Rgba>> outlinesOver(
    std::shared_ptr<const TileSource<Rgba>> imagery, StoreOpener open, WarningSink warn) {
  return std::make_shared<Outlines>(std::move(imagery), std::move(open), std::move(warn));
}

}  // namespace tellurion
