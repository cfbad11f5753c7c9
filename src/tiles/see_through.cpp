#include "tiles/see_through.h"

#include <cmath>

namespace tellurion {
namespace {

class SeeThrough final : public TileSource<Rgba> {
 public:
  SeeThrough(std::shared_ptr<const TileSource<Rgba>> source, double opacity,
             std::optional<Collar> collar)
      : source_(std::move(source)), alpha_(std::lround(opacity * 255)), collar_(collar) {}

  Bounds bounds() const override { return source_->bounds(); }
  Bounds extent() const override { return source_->extent(); }
  double resolutionMetres() const override { return source_->resolutionMetres(); }
  bool refines(const TileKey& key) const override { return source_->refines(key); }

  Patch<Rgba> read(const TileKey& key, Window area, Fidelity fidelity,
                   const std::stop_token& stop) const override {
    Patch<Rgba> patch = source_->read(key, area, fidelity, stop);
    for (Rgba& texel : patch.texels.pixels) fade(texel);
    return patch;
  }

  Result<PointSample<Rgba>> sample(LatLon place) const override {
    auto sample = source_->sample(place);
    if (sample) {
      fade(sample->nearest);
      fade(sample->value);
    }
    return sample;
  }

 private:
  void fade(Rgba& texel) const {
    const bool hidden = collar_ && collar_->matches(texel);
    texel.a = static_cast<std::uint8_t>(hidden ? 0 : (texel.a * alpha_ + 127) / 255);
  }

  std::shared_ptr<const TileSource<Rgba>> source_;
  long alpha_;
  std::optional<Collar> collar_;
};

}  // namespace

std::shared_ptr<const TileSource<Rgba>> seeThrough(std::shared_ptr<const TileSource<Rgba>> source,
                                                   double opacity, std::optional<Collar> collar) {
  return std::make_shared<SeeThrough>(std::move(source), opacity, collar);
}

}  // namespace tellurion
