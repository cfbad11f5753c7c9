#include "vector/simple_style.h"

#include "base/text.h"

namespace tellurion {
namespace {

constexpr int kAboveStreets = 1000;
constexpr double kWidestLine = 16;  // A wider one would reach past the margin of its tile.

// "#ace" or "#aaccee"; the # may be left out.
std::optional<std::uint32_t> colourIn(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 3 && text.size() != 6) return std::nullopt;
  std::uint32_t hex = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, hex, 16).ptr != end) return std::nullopt;
  if (text.size() == 6) return hex;
  return ((hex & 0xf00) << 8 | (hex & 0xf0) << 4 | (hex & 0xf)) * 0x11;
}

double numberOr(const VectorTile::Value& value, double otherwise) {
  if (!value.text.empty()) return numberIn(value.text).value_or(otherwise);
  return value.number && std::isfinite(*value.number) ? *value.number : otherwise;
}

}  // namespace

SimpleStyle SimpleStyle::of(Shape shape,
                            const std::array<VectorTile::Value, kSimpleStyleKeys.size()>& values) {
  const auto& [fill, fillOpacity, stroke, strokeOpacity, strokeWidth, marker, size] = values;
  if (shape == Shape::kPoints) {
    const double width = size.text == "small" ? 6 : size.text == "large" ? 12 : 9;
    return {shape, colourIn(marker.text), {}, 1, 1, width};
  }
  SimpleStyle style{shape, colourIn(fill.text), colourIn(stroke.text)};
  style.fillOpacity = numberOr(fillOpacity, style.fill ? 0.6 : 0.2);
  style.strokeOpacity = numberOr(strokeOpacity, 1);
  style.width = std::min(numberOr(strokeWidth, shape == Shape::kArea ? 1.6 : 2.5), kWidestLine);
  return style;
}

std::vector<Coat> SimpleStyle::coats(MapStyle style) const {
  // These stand out on fields, snow, water and maps alike.
  const std::uint32_t usual = style == MapStyle::kDark ? 0x4fd2ff : 0xff6a13;
  const int order = kAboveStreets - static_cast<int>(shape);  // Points lie on top.
  if (shape == Shape::kPoints) {
    return {{rgb(0xffffff), {width + 2.5}, order}, {rgb(fill.value_or(usual)), {width}, order}};
  }
  std::vector<Coat> coats;
  if (shape == Shape::kArea) {
    coats.push_back({faded(rgb(fill.value_or(usual)), fillOpacity), {}, order});
  }
  if (width > 0) {
    const Rgba colour = rgb(stroke.value_or(fill.value_or(usual)));
    coats.push_back({faded(colour, strokeOpacity), {width}, order});
  }
  return coats;
}

}  // namespace tellurion
