// Widths are in texels. A texel is drawn between half a pixel and one pixel wide.
#include "vector/style.h"

#include <array>
#include <cmath>

namespace tellurion {
namespace {

using enum Theme;

struct Colours {
  std::uint32_t light, dark;

  Rgba in(MapStyle style) const { return rgb(style == MapStyle::kDark ? dark : light); }
};

constexpr Colours kGround{0xf0ece2, 0x22262d};
constexpr Colours kWaterColours{0xa3cbe8, 0x173654};
constexpr Colours kStreamColours{0x8fbfe3, 0x28527c};
constexpr Colours kWalls{0xb9ad9e, 0x444a56};

// By theme, from kFarmland.
constexpr std::array<Colours, 19> kAreas{{
    {0xeeebd0, 0x272b2a},                        // Farmland
    {0xe8e2d8, 0x282c34},                        // Residential
    {0xf0e1dc, 0x2f2c35},                        // Commercial
    {0xe6e1e4, 0x2c2d37},                        // Industrial
    {0xe4e4ea, 0x2a2e38},                        // Airfield
    {0xf3ead0, 0x312f2e},                        // Institution
    {0xe0ebc9, 0x232e2a},                        // Grass
    {0xd5e3bd, 0x222f28},                        // Scrub
    {0xe0dcd6, 0x2d2f33},                        // Rock
    {0xcfe8bd, 0x21352a},                        // Park
    {0xbbd7a6, 0x1c3026},                        // Wood
    {0xcde4d6, 0x1e3033},                        // Wetland
    {0xf5e9c4, 0x36342b},                        // Sand
    {0xeaf5fb, 0x37434f},                        // Ice
    {0xc5dabf, 0x24322c},                        // Cemetery
    {0xb9e0bd, 0x243c30},                        // Pitch
    kWaterColours,        {0xfaf8f4, 0x30353e},  // Paved
    {0xd6ccbf, 0x343943},                        // Building
}};
static_assert(kAreas.size() == static_cast<std::size_t>(kBuilding));

constexpr std::array kWidthLevels{7.0, 11.0, 13.0, 15.0, 18.0};
using Widths = std::array<double, kWidthLevels.size()>;

// Past the last of kWidthLevels, a width grows almost as the ground does.
double widthAt(const Widths& widths, double level) {
  if (level >= kWidthLevels.back()) {
    return widths.back() * std::pow(1.8, level - kWidthLevels.back());
  }
  if (level <= kWidthLevels.front()) return widths.front();
  std::size_t i = 1;
  while (kWidthLevels[i] < level) ++i;
  const double share = (level - kWidthLevels[i - 1]) / (kWidthLevels[i] - kWidthLevels[i - 1]);
  return widths[i - 1] * std::pow(widths[i] / widths[i - 1], share);
}

struct Road {
  double firstLevel;
  Widths widths;
  Colours surface, casing;
};

// By theme, from kService.
constexpr std::array<Road, 7> kRoads{{
    {15, {0.5, 0.5, 0.7, 1.6, 8}, {0xffffff, 0x474e5b}, {0xc2baad, 0x191c21}},
    {13, {0.5, 0.5, 1.2, 3.2, 14}, {0xffffff, 0x545c6b}, {0xbab1a3, 0x191c21}},
    {11, {0.5, 0.9, 2.0, 4.4, 18}, {0xffffff, 0x646d7d}, {0xaca291, 0x171a1f}},
    {10, {0.6, 1.2, 2.6, 5.2, 21}, {0xfcf0a8, 0x797a78}, {0xb5a257, 0x171a1f}},
    {8, {0.7, 2.0, 3.2, 6.0, 24}, {0xfdda8a, 0x867c66}, {0xc4953f, 0x171a1f}},
    {6, {0.9, 2.2, 3.4, 6.2, 25}, {0xfccd94, 0x97805a}, {0xd2934f, 0x171a1f}},
    {5, {1.2, 2.6, 3.8, 6.6, 26}, {0xf7b183, 0xb0854f}, {0xcc7a4a, 0x171a1f}},
}};

// Areas and waterways lie beneath the three decks. On a deck, all casings lie beneath all surfaces,
// so that roads join.
enum class Storey : std::uint8_t { kCasing, kSurface };

int orderOn(Deck deck, Storey storey, MapClass kind) {
  const int rank = kind.lesser && kind.theme < kTram ? 0 : static_cast<int>(kind.theme);
  return 100 * (1 + 2 * static_cast<int>(deck) + static_cast<int>(storey)) + rank;
}

constexpr int kAboveAllDecks = 700;

Rgba mixed(Rgba a, Rgba b, double share) {
  const auto mix = [&](double x, double y) {
    return static_cast<std::uint8_t>(std::lround(x + (y - x) * share));
  };
  return {mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b), mix(a.a, b.a)};
}

std::vector<Coat> roadCoats(MapClass kind, MapStyle style, double level) {
  const Road& road = kRoads[static_cast<int>(kind.theme) - static_cast<int>(kService)];
  if (level < road.firstLevel || (kind.lesser && level < 12)) return {};
  const double width = widthAt(road.widths, level) * (kind.lesser ? 0.6 : 1);
  Rgba surface = road.surface.in(style), casing = road.casing.in(style);
  const Deck deck = kind.deck == Deck::kBridge && level < 15 ? Deck::kGround : kind.deck;
  const int above = orderOn(deck, Storey::kSurface, kind);
  if (style == MapStyle::kOverlay) {
    return {{faded(surface, deck == Deck::kTunnel ? 0.25 : 0.7),
             {std::min(width * 0.75, 2 + width / 5)},
             above}};
  }
  if (deck == Deck::kTunnel) surface = mixed(surface, kGround.in(style), 0.6);
  // Too narrow for a casing to be told from the surface.
  if (width < 1.9) {
    const Rgba colour =
        style == MapStyle::kLight ? mixed(casing, surface, level < 9 ? 0.5 : 0.25) : surface;
    return {{faded(colour, deck == Deck::kTunnel ? 0.5 : 1), {width + 0.2}, above}};
  }
  Stroke outer{width + std::min(1.2 + width / 9, 5.0), 0, 0, deck == Deck::kGround};
  if (deck == Deck::kTunnel) {
    if (style == MapStyle::kDark) casing = road.surface.in(style);
    outer.dash = 4 + width / 3;
    outer.gap = outer.dash * 0.7;
  } else if (deck == Deck::kBridge) {
    outer.width += 1.2;
    casing = mixed(casing, rgb(0), 0.25);
  }
  return {{casing, outer, orderOn(deck, Storey::kCasing, kind)}, {surface, {width}, above}};
}

std::vector<Coat> railCoats(MapClass kind, MapStyle style, double level) {
  const bool main = kind.theme == kRailway && !kind.lesser;
  if (level < (main ? 9 : 15)) return {};
  const Rgba colour = Colours{0x8b8b92, 0x747b88}.in(style);
  const int order = orderOn(kind.deck, Storey::kSurface, kind);
  const double width = std::min(widthAt({0.7, 1.0, 1.4, 2.2, 4}, level), 9.0);
  if (kind.deck == Deck::kTunnel) return {{faded(colour, 0.45), {width * 0.6, 6, 4, false}, order}};
  if (!main) return {{faded(colour, 0.7), {width * 0.45}, order}};
  if (level < 15) return {{faded(colour, 0.85), {width}, order}};
  return {{colour, {width + 0.6, 0, 0, false}, order},
          {kGround.in(style), {width - 1, 4 * width, 4 * width, false}, order}};
}

std::vector<Coat> trailCoats(MapClass kind, MapStyle style, double level) {
  const bool track = kind.theme == kTrack;
  if (level < 14) return {};
  const double width = std::min(widthAt({1, 1, 0.8, 1.15, 2.2}, level), 5.0) * (track ? 1.15 : 1);
  Rgba colour = (track ? Colours{0xa08658, 0x776d58} : Colours{0xb5775f, 0x7d7169}).in(style);
  if (style == MapStyle::kOverlay) colour = rgb(0xffe9cf);
  colour = faded(colour, kind.deck == Deck::kTunnel ? 0.35 : level < 16 ? 0.7 : 0.9);
  const Stroke dashes{width, width * (track ? 6 : 2.8), width * 2, false};
  // Beneath the streets, or pavements and crossings would scribble over them.
  if (kind.deck != Deck::kBridge || level < 16 || style == MapStyle::kOverlay) {
    return {{colour, dashes, orderOn(kind.deck, Storey::kCasing, kind)}};
  }
  const int order = orderOn(kind.deck, Storey::kSurface, kind);
  return {
      {kWalls.in(style), {width * 2 + 3, 0, 0, false}, orderOn(kind.deck, Storey::kCasing, kind)},
      {kGround.in(style), {width * 2 + 1, 0, 0, false}, order},
      {colour, dashes, order}};
}

std::vector<Coat> borderCoats(MapClass kind, MapStyle style, double level) {
  const Rgba colour =
      style == MapStyle::kOverlay ? rgb(0xf3dcff) : Colours{0x94709f, 0x9a86ad}.in(style);
  const double width = std::min(0.9 + level * 0.09, 2.4);
  if (kind.theme == kRegionBorder) {
    if (level < 4) return {};
    return {{faded(colour, 0.6), {width * 0.6, 6, 3, false}, kAboveAllDecks}};
  }
  if (kind.lesser) return {{faded(colour, 0.6), {width * 0.8, 4, 4, false}, kAboveAllDecks}};
  return {{faded(colour, (level - 5) * 0.03), {width * 3.5}, kAboveAllDecks},
          {colour, {width}, kAboveAllDecks}};
}

std::vector<Coat> areaCoats(Theme theme, MapStyle style, double level) {
  if (theme == kEarth) return {};  // The ground is land until water covers it.
  const int order = static_cast<int>(theme);
  const Rgba colour = kAreas[order - static_cast<int>(kFarmland)].in(style);
  if (theme != kBuilding) return {{colour, {}, order}};
  // Over the tunnels, which would otherwise cut through them.
  const int overTunnels = orderOn(Deck::kGround, Storey::kCasing, {kFarmland}) - 1;
  if (level < 14) return {};
  if (level < 17) return {{mixed(colour, kWalls.in(style), (level - 14) / 6), {}, overTunnels}};
  return {{colour, {}, overTunnels}, {kWalls.in(style), {level < 19 ? 1.0 : 1.4}, overTunnels}};
}

}  // namespace

std::optional<MapStyle> mapStyleNamed(std::string_view name) {
  if (name == "light") return MapStyle::kLight;
  if (name == "dark") return MapStyle::kDark;
  if (name == "overlay") return MapStyle::kOverlay;
  return std::nullopt;
}

Rgba groundOf(MapStyle style) {
  return style == MapStyle::kOverlay ? Rgba{} : kGround.in(style);
}

std::vector<Coat> coatsOf(MapClass kind, MapStyle style, std::uint32_t tileLevel) {
  const double level = tileLevel;
  if (style == MapStyle::kOverlay && kind.theme < kPath) return {};
  if (kind.theme <= kBuilding) return areaCoats(kind.theme, style, level);
  // A river's line lies beneath its banks.
  const int beneathWater = static_cast<int>(kWater) - 1, order = static_cast<int>(kind.theme);
  const Rgba tarmac = Colours{0xc9cad3, 0x444a57}.in(style);
  switch (kind.theme) {
    case kReserve:
      if (level < 9) return {};
      return {{faded(Colours{0x5f9e55, 0x4f8f62}.in(style), 0.3), {2.2}, order}};
    case kStream:
      if (level < 13) return {};
      return {{kStreamColours.in(style), {widthAt({1, 1, 0.7, 1.2, 3.5}, level)}, beneathWater}};
    case kRiver:
      return {{kStreamColours.in(style), {widthAt({0.9, 1.4, 2, 3.2, 10}, level)}, beneathWater}};
    case kFerry:
      return {{Colours{0x5f94c4, 0x3f6a94}.in(style), {1.2, 6, 5, false}, order}};
    case kTaxiway:
      return {{tarmac, {widthAt({0.3, 0.4, 1.2, 4.5, 36}, level)}, order}};
    case kRunway:
      return {{tarmac, {widthAt({0.5, 1.6, 4, 13, 100}, level), 0, 0, false}, order}};
    case kPath:
    case kTrack:
      return trailCoats(kind, style, level);
    case kTram:
    case kRailway:
      return railCoats(kind, style, level);
    case kCableway: {
      if (level < 13) return {};
      const Rgba cable = Colours{0x6c6c74, 0x868c98}.in(style);
      return {{cable, {0.9}, kAboveAllDecks}, {cable, {4.5, 1.3, 18, false}, kAboveAllDecks}};
    }
    case kRegionBorder:
    case kCountryBorder:
      return borderCoats(kind, style, level);
    default:
      return roadCoats(kind, style, level);
  }
}

}  // namespace tellurion
