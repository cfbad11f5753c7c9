// A result's GeoTIFF says in its metadata how to show it, because a TIFF's own colours are opaque
// and only for whole numbers. A file that has this is imagery, whatever its cells.
#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "tiles/raster.h"

namespace tellurion {

inline constexpr const char* kOverlayColoursKey = "OVERLAY_COLOURS";

struct OverlayClass {
  float from;  // It holds the values from this up to the next one's.
  Rgba colour;
};

// "0=00000000 1=28c85a8c".
inline std::string textOf(const std::vector<OverlayClass>& classes) {
  std::string text;
  for (const auto& [from, c] : classes) {
    text += fmt::format("{}{}={:02x}{:02x}{:02x}{:02x}", text.empty() ? "" : " ", from, c.r, c.g,
                        c.b, c.a);
  }
  return text;
}

// As far as the text is of that form, and rises.
inline std::vector<OverlayClass> overlayClassesIn(std::string_view text) {
  std::vector<OverlayClass> classes;
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    float from = 0;
    std::uint32_t hex = 0;
    const auto number = std::from_chars(at, end, from);
    if (number.ec != std::errc() || number.ptr == end || *number.ptr != '=') break;
    const auto colour = std::from_chars(number.ptr + 1, end, hex, 16);
    if (colour.ec != std::errc() || (!classes.empty() && !(from >= classes.back().from))) break;
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(hex >> shift); };
    classes.push_back({from, {byte(24), byte(16), byte(8), byte(0)}});
    at = colour.ptr == end ? end : colour.ptr + 1;
  }
  return classes;
}

// Clear for NaN, and below the first class.
inline Rgba colourOf(float value, const std::vector<OverlayClass>& classes) {
  const auto above = std::ranges::upper_bound(classes, value, {}, &OverlayClass::from);
  return std::isnan(value) || above == classes.begin() ? Rgba{} : above[-1].colour;
}

}  // namespace tellurion
