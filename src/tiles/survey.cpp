#include "tiles/survey.h"

#include "tiles/blend.h"

namespace tellurion {
namespace {

// The boxes of adjacent projected files overlap a little, so only the middle thirds are compared.
bool liesOver(const Bounds& a, const Bounds& b) {
  const auto middle = [](const Bounds& box) {
    const double width = (box.east - box.west) / 3, height = (box.north - box.south) / 3;
    return Bounds::between(box.west + width, box.south + height, box.east - width,
                           box.north - height);
  };
  return a.intersects(b) && (middle(a).intersects(b) || middle(b).intersects(a));
}

template <class Pixel>
bool fills(const Patch<Pixel>& patch, Window area) {
  return patch.area.width == area.width && patch.area.height == area.height;
}

// Adds up patches, from the top down, until each texel's shares reach 1.
template <class Pixel>
Raster<Pixel> joined(const std::vector<Patch<Pixel>>& patches, Window area) {
  const Blender<Pixel> blender;
  Raster<Float4> sums(area.width, area.height, Float4{});
  Raster<Pixel> texels(area.width, area.height, kOutsidePixel<Pixel>);
  for (const Patch<Pixel>& patch : patches) {
    const int left = patch.area.x - area.x, top = patch.area.y - area.y;
    for (int y = 0; y < patch.area.height; ++y) {
      for (int x = 0; x < patch.area.width; ++x) {
        const Pixel pixel = patch.texels.at(x, y);
        Float4 blend = blender.blendOf(pixel);
        if constexpr (kIsHeight<Pixel>) {
          const float share = patch.shares.empty() ? 1 : patch.shares.at(x, y);
          blend *= std::abs(share);
          if (std::isnan(pixel) || share < 0) texels.at(left + x, top + y) = kVoidHeight;
        }
        Float4& sum = sums.at(left + x, top + y);
        if (blend[3] > 0) sum += blend * std::clamp((1 - sum[3]) / blend[3], 0.0F, 1.0F);
      }
    }
  }
  // A height is either known or not, and a colour may be partly there.
  constexpr float kLeastShare = kIsHeight<Pixel> ? 0.49F : 0.0F;
  for (std::size_t i = 0; i < sums.pixels.size(); ++i) {
    if (sums.pixels[i][3] > kLeastShare) texels.pixels[i] = blender.pixelOf(sums.pixels[i]);
  }
  return texels;
}

}  // namespace

template <class Pixel>
bool SourceSurvey<Pixel>::reaches(const Bounds& bounds) const {
  return std::ranges::any_of(
      members, [&](const Member& member) { return member.extent.intersects(bounds); });
}

template <class Pixel>
bool SourceSurvey<Pixel>::refines(const TileKey& key, std::uint32_t extraLevels) const {
  if (key.zoom() > levels.last + 1) return false;
  const Bounds bounds = boundsAround(key, kEdgeTexels);
  if (key.zoom() <= levels.first || levels.last < kMaxLevel) return reaches(bounds);
  const TileKey coarser = key.ancestorAt(key.level - std::min(extraLevels, key.level - 1));
  return std::ranges::any_of(members, [&](const Member& member) {
    return member.extent.intersects(bounds) && member.layer.source->refines(coarser);
  });
}

template <class Pixel>
Patch<Pixel> SourceSurvey<Pixel>::read(const TileKey& key, int margin, Fidelity fidelity,
                                       const std::stop_token& stop) const {
  const Window area = tileArea(margin);
  const Bounds bounds = boundsAround(key, margin);
  Patch<Pixel> whole{.area = area};
  std::vector<Patch<Pixel>> patches;
  for (const Member& member : members) {
    if (!member.extent.intersects(bounds) || stop.stop_requested()) continue;
    Patch<Pixel> patch = member.layer.source->read(key, area, fidelity, stop);
    if (patch.texels.empty()) continue;
    whole.fidelity = std::min(whole.fidelity, patch.fidelity);
    whole.cellMetres = std::max(whole.cellMetres, patch.cellMetres);
    patches.push_back(std::move(patch));
  }
  if (patches.size() == 1 && fills(patches[0], area) && patches[0].shares.empty()) {
    return std::move(patches[0]);
  }
  if (!patches.empty()) whole.texels = joined(patches, area);
  return whole;
}

template <class Pixel>
std::vector<SourceSurvey<Pixel>> surveysOf(std::vector<Layer<Pixel>> layers) {
  std::vector<SourceSurvey<Pixel>> surveys;
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
    const Bounds extent = layer->source->extent();
    const auto hidden = [&](const auto& member) { return liesOver(member.extent, extent); };
    if (surveys.empty() || surveys.back().levels != layer->levels ||
        std::ranges::any_of(surveys.back().members, hidden)) {
      surveys.push_back({.levels = layer->levels});
    }
    surveys.back().members.push_back({std::move(*layer), extent});
  }
  return surveys;
}

template struct SourceSurvey<float>;
template struct SourceSurvey<Rgba>;
template std::vector<SourceSurvey<float>> surveysOf(std::vector<ElevationLayer>);
template std::vector<SourceSurvey<Rgba>> surveysOf(std::vector<ImageryLayer>);

}  // namespace tellurion
