// The look of features that are not a street map's: github.com/mapbox/simplestyle-spec, 1.1.0.
#pragma once

#include <array>

#include "vector/style.h"

namespace tellurion {

inline constexpr std::array<std::string_view, 7> kSimpleStyleKeys{
    "fill",         "fill-opacity", "stroke",     "stroke-opacity",
    "stroke-width", "marker-color", "marker-size"};

struct SimpleStyle {
  // `values` are those of kSimpleStyleKeys. What is missing or malformed takes a default.
  static SimpleStyle of(Shape shape,
                        const std::array<VectorTile::Value, kSimpleStyleKeys.size()>& values);

  std::vector<Coat> coats(MapStyle style) const;
  bool operator==(const SimpleStyle&) const = default;

  Shape shape;
  std::optional<std::uint32_t> fill, stroke;
  double fillOpacity, strokeOpacity;
  double width;  // Of a line or a dot, in texels.
};

}  // namespace tellurion
