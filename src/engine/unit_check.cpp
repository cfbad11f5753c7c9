#include "engine/unit_check.h"

#include <algorithm>
#include <cmath>

#include "tiles/layer_stack.h"

namespace tellurion {
namespace {

constexpr double kAboveEverest = 9000;
constexpr double kBelowChallengerDeep = -11100;
// The built-in Earth's cells are 9 km wide. Under a narrower raster, a lone peak may well be three
// times as high as its cell.
constexpr double kComparableMetres = 40'000;
constexpr double kTooLowToCompare = 60;

// The median of the layer's heights over the built-in Earth's, where most can be compared.
Result<std::optional<double>> ratioTo(const LayerStack& earth, std::span<const SpotHeight> spots) {
  std::vector<double> ratios;
  for (const auto& [place, height] : spots) {
    const auto ground = earth.ground(place);
    if (!ground) return failure(ground);
    if (!*ground || std::abs((*ground)->height.metres) < kTooLowToCompare) continue;
    // Many DEMs have the sea's surface, where the built-in Earth has its floor.
    if (const double ratio = height.metres / (*ground)->height.metres; ratio > 0) {
      ratios.push_back(ratio);
    }
  }
  if (ratios.empty() || ratios.size() * 4 < spots.size()) return std::nullopt;
  std::sort(ratios.begin(), ratios.end());
  return ratios[ratios.size() / 2];
}

Result<> checkLayer(const RasterLayer& layer, const LayerStack& earth, const WarningSink& warn) {
  std::vector<double> impossible;
  for (const auto& [place, height] : layer.assumedMetres) {
    if (height.metres > kAboveEverest || height.metres < kBelowChallengerDeep) {
      impossible.push_back(height.metres);
    }
  }
  // One alone may be a stray cell.
  if (impossible.size() > 1) {
    return fail(ErrorKind::kInvalid,
                "{}: it states no unit, and no ground on Earth is at {:.0f} m. If the heights are "
                "feet, add --vertical-unit ft; if they are metres, --vertical-unit m. For a "
                "picture, put imagery: before its name.",
                layer.name, impossible.front());
  }

  const auto ratio = ratioTo(earth, layer.assumedMetres);
  if (!ratio) return failure(ratio);
  if (!*ratio || **ratio < 2.5 || **ratio > 4.3) return {};
  const std::string doubt = fmt::format(
      "{}: it states no unit, and its heights are {:.1f} times the built-in Earth's, as feet would "
      "be. If they are feet, add --vertical-unit ft; if they are metres, --vertical-unit m.",
      layer.name, **ratio);
  const GridLayout& layout = layer.heights->layout();
  if (std::min(layout.width, layout.height) * layout.cellMetres > kComparableMetres) {
    return tl::unexpected(Error{ErrorKind::kInvalid, doubt});
  }
  warn(doubt);
  return {};
}

}  // namespace

Result<> checkAssumedMetres(std::span<const RasterLayer> layers, const WarningSink& warn) {
  Result<std::shared_ptr<const LayerStack>> earth;
  for (const RasterLayer& layer : layers) {
    if (layer.assumedMetres.empty()) continue;
    if (!*earth) earth = LayerStack::create({});
    if (!earth) return failure(earth);
    if (auto checked = checkLayer(layer, **earth, warn); !checked) return checked;
  }
  return {};
}

}  // namespace tellurion
