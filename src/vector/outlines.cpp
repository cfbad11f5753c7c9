#include "vector/outlines.h"

#include <mutex>

#include "vector/drawn_tiles.h"

namespace tellurion {
namespace {

// Natural Earth is drawn for 1:10 million, and is out by up to a kilometre or two. At this level
// that is some ten texels, so nothing is left of it.
constexpr std::uint32_t kGoneAtLevel = 10;

std::vector<Coat> outlineCoats(const MapTile::Group& group, std::uint32_t level) {
  const auto* kind = std::get_if<MapClass>(&group.look);
  if (kind == nullptr) return {};
  // Faint from far out, where the imagery is sharp by itself.
  constexpr std::array<double, kGoneAtLevel> kStrength{0, 0.2, 0.35, 0.55, 0.8, 1, 1, 1, 0.8, 0.4};
  const double strength = kStrength[level];
  const Rgba shore = faded(rgb(0xcfe6f2), 0.55 * strength);
  switch (kind->theme) {
    case Theme::kWater:
      return {{faded(rgb(0x0c2446), 0.85 * strength), {}, 0},
              {faded(shore, level < 5 ? 0 : 0.6), {1.0}, 1}};
    case Theme::kCoast:
      return {{shore, {1.2}, 1}};
    default: {
      const Stroke line = kind->lesser ? Stroke{1.3, 4, 4, false} : Stroke{1.3};
      return {{faded(rgb(0), 0.2 * strength), {3.2, line.dash, line.gap, false}, 2},
              {faded(rgb(0xfff0c8), 0.6 * strength), line, 3}};
    }
  }
}

class Outlines final : public TileSource<Rgba> {
 public:
  Outlines(std::function<Result<std::shared_ptr<const TileStore>>()> open, WarningSink warn)
      : open_(std::move(open)), warn_(std::move(warn)) {}

  Bounds bounds() const override { return {}; }
  double resolutionMetres() const override { return 1000; }

  bool refines(const TileKey& key) const override {
    return key.level <= kGoneAtLevel && drawn() != nullptr && drawn()->refines(key);
  }

  Patch<Rgba> read(const TileKey& key, Window area, Fidelity fidelity,
                   const std::stop_token& stop) const override {
    if (key.level == 0 || key.level >= kGoneAtLevel || drawn() == nullptr) return {};
    return drawn()->read(key, area, fidelity, stop);
  }

  Result<PointSample<Rgba>> sample(LatLon) const override { return {}; }

 private:
  const TileSource<Rgba>* drawn() const {
    std::call_once(opened_, [&] {
      if (const auto store = open_()) {
        drawn_ = drawnTilesOf(*store, {outlineCoats}, warn_);
      } else if (warn_) {
        warn_(store.error().message);
      }
    });
    return drawn_.get();
  }

  std::function<Result<std::shared_ptr<const TileStore>>()> open_;
  WarningSink warn_;
  mutable std::once_flag opened_;
  mutable std::shared_ptr<const TileSource<Rgba>> drawn_;
};

}  // namespace

std::shared_ptr<const TileSource<Rgba>> outlinesOf(
    std::function<Result<std::shared_ptr<const TileStore>>()> open, WarningSink warn) {
  return std::make_shared<Outlines>(std::move(open), std::move(warn));
}

}  // namespace tellurion
