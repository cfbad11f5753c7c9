#include "io/exchange/colours.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/text.h"

namespace tellurion {
namespace {

struct NamedColour {
  std::string_view name;
  std::uint32_t hex;
};

constexpr std::size_t kGarminColours = 16;  // The first of these.
constexpr NamedColour kColours[] = {
    {"Black", 0x000000},      {"DarkRed", 0x8b0000},   {"DarkGreen", 0x006400},
    {"DarkYellow", 0x8b8b00}, {"DarkBlue", 0x00008b},  {"DarkMagenta", 0x8b008b},
    {"DarkCyan", 0x008b8b},   {"LightGray", 0xd3d3d3}, {"DarkGray", 0x696969},
    {"Red", 0xff0000},        {"Green", 0x00c000},     {"Yellow", 0xffff00},
    {"Blue", 0x0000ff},       {"Magenta", 0xff00ff},   {"Cyan", 0x00ffff},
    {"White", 0xffffff},      {"Orange", 0xffa500},    {"Purple", 0x800080},
    {"Pink", 0xffc0cb},       {"Brown", 0xa52a2a},     {"Gray", 0x808080},
    {"Grey", 0x808080},       {"Lime", 0x00ff00},      {"Navy", 0x000080},
    {"Teal", 0x008080},       {"Olive", 0x808000},     {"Maroon", 0x800000},
    {"Gold", 0xffd700},       {"Violet", 0xee82ee}};

Rgba colourOf(std::uint32_t hex, std::uint8_t alpha = 255) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex), alpha};
}

}  // namespace

std::optional<Rgba> colourIn(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('#')) text.remove_prefix(1);
  std::uint32_t hex = 0;
  if (std::from_chars(text.begin(), text.end(), hex, 16).ptr == text.end()) {
    if (text.size() == 3)
      return colourOf(((hex & 0xf00) << 8 | (hex & 0xf0) << 4 | (hex & 0xf)) * 0x11);
    if (text.size() == 6) return colourOf(hex);
    if (text.size() == 8) return colourOf(hex >> 8, static_cast<std::uint8_t>(hex));
    return std::nullopt;
  }
  const std::string lower = lowerCase(text);
  for (const NamedColour& named : kColours) {
    if (named.name.size() == lower.size() && lowerCase(named.name) == lower)
      return colourOf(named.hex);
  }
  return std::nullopt;
}

std::string hexOf(Rgba colour) {
  return fmt::format("{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}

Rgba withOpacity(Rgba colour, double opacity) {
  colour.a = static_cast<std::uint8_t>(std::lround(std::clamp(opacity, 0.0, 1.0) * 255));
  return colour;
}

std::string_view garminNameOf(Rgba colour) {
  const auto distance = [&](const NamedColour& named) {
    const Rgba other = colourOf(named.hex);
    return std::hypot(other.r - colour.r, other.g - colour.g, other.b - colour.b);
  };
  return std::ranges::min(std::span(kColours, kGarminColours), {}, distance).name;
}

}  // namespace tellurion
