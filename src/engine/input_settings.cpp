// The prefixes that take a value.
#include <algorithm>

#include "base/text.h"
#include "engine/input_spec.h"
#include "engine/quantities.h"
#include "tiles/store_metadata.h"
#include "worlds/world_kind.h"

namespace tellurion {
namespace {

using Text = std::string_view;

template <class To, class Maybe>
bool set(To& to, const Maybe& value) {
  if (value) to = *value;  // NOLINT(bugprone-optional-value-conversion)
  return value.has_value();
}

bool setText(std::string& to, Text value, std::initializer_list<Text> among = {}) {
  to = value;
  return among.size() == 0 ? !value.empty() : std::ranges::count(among, value) > 0;
}

// "8-12", "8-", "-12" or "8".
std::optional<LevelRange> levelsIn(Text text) {
  const auto level = [](Text digits, std::uint32_t omitted) {
    return digits.empty() ? omitted : numberIn<std::uint32_t>(digits).value_or(kMaxLevel + 1);
  };
  const std::size_t dash = text.find('-');
  const LevelRange range{level(text.substr(0, dash), 0), level(text.substr(dash + 1), kMaxLevel)};
  if (text.empty() || range.first > range.last || range.last > kMaxLevel) return std::nullopt;
  return range;
}

// Empty unless each is a whole number from 1 up.
std::vector<int> countsIn(Text text, char separator) {
  std::vector<int> counts;
  for (const double number : numbersIn(text, separator)) {
    if (number < 1 || number > 1e9 || number != std::floor(number)) return {};
    counts.push_back(static_cast<int>(number));
  }
  return counts;
}

// "0.6" or "60%".
std::optional<double> shareIn(Text text) {
  const bool percent = text.ends_with('%');
  text.remove_suffix(percent ? 1 : 0);
  const double share = numberIn(text).value_or(-1) / (percent ? 100 : 1);
  return share >= 0 && share <= 1 ? std::optional(share) : std::nullopt;
}

bool setOpacity(Text text, InputSpec& spec) {
  return set(spec.opacity, shareIn(text));
}

bool setPlanetRadius(Text text, InputSpec& spec) {
  const double metres = parseLength(text).value_or(0);
  spec.planetMetres = metres;
  return metres >= 10e3 && metres <= 100'000e3;
}

bool setBands(Text text, InputSpec& spec) {
  spec.raster.bands = countsIn(text, ',');
  return spec.raster.bands.size() == 1 || spec.raster.bands.size() == 3;
}

bool setStretch(Text text, InputSpec& spec) {
  std::string plain(text);
  const bool percent = std::erase(plain, '%') > 0;
  const std::vector<double> ends = numbersIn(plain);
  if (ends.size() != 2 || ends[0] >= ends[1]) return false;
  spec.raster.stretch = {ends[0], ends[1], percent};
  return !percent || (ends[0] >= 0 && ends[1] <= 100);
}

bool setCollar(Text text, InputSpec& spec) {
  const Text colour = text.substr(0, text.find(','));
  Collar& collar = spec.raster.collar.emplace(Collar{colour == "white"});
  if (colour != text) collar.tolerance = numberIn<int>(text.substr(colour.size() + 1)).value_or(-1);
  return (collar.white || colour == "black") && collar.tolerance >= 0 && collar.tolerance < 128;
}

bool setRawSize(Text text, InputSpec& spec) {
  const std::vector<int> sides = countsIn(text, 'x');
  if (sides.empty() || sides.size() > 2) return false;
  spec.raster.raw.size = {sides.front(), sides.back()};
  return true;
}

bool setRawBounds(Text text, InputSpec& spec) {
  const std::vector<double> edges = numbersIn(text);
  if (edges.size() != 4 || edges[0] >= edges[2] || edges[1] >= edges[3]) return false;
  spec.raster.raw.edges = {edges[0], edges[1], edges[2], edges[3]};
  return true;
}

constexpr InputSetting kSettings[] = {
    {"levels", "8-12", "Give the levels, from 0 to 24, at which it is drawn", false,
     [](Text text, InputSpec& spec) { return set(spec.levels, levelsIn(text)); }},
    {"crs", "EPSG:27700", "Give its coordinate system", false,
     [](Text text, InputSpec& spec) { return setText(spec.crs, text); }},
    {"body", "Moon", "Give the planet or moon that it lies on", false,
     [](Text text, InputSpec& spec) { return setText(spec.body, text); }},
    {"vertical-unit", "ft", "Give m, ft, us-ft, dm, cm or mm", false,
     [](Text text, InputSpec& spec) { return set(spec.metresPerVerticalUnit, parseUnit(text)); }},
    {"datum", "hae", "Give msl for sea level, or hae for the ellipsoid", false,
     [](Text text, InputSpec& spec) { return set(spec.datum, parseGridDatum(text)); }},
    {"credit", "'© Survey Office'", "Give the credit to show for the inputs", true,
     [](Text text, InputSpec& spec) { return set(spec.credit, std::optional<std::string>(text)); }},
    {"style", "dark", "Give the style of vector maps: light, dark or overlay", true,
     [](Text text, InputSpec& spec) {
       return setText(spec.style, text, {"light", "dark", "overlay"});
     }},
    {"opacity", "0.6", "Give the opacity of imagery, from 0 to 1", true, setOpacity},
    {"bands", "4,3,2", "Give the bands to show as red, green and blue, or one band", true,
     setBands},
    {"stretch", "0,3000", "Give the numbers or percentiles (2%,98%) to show as black and white",
     true, setStretch},
    {"gamma", "2.2", "Give a number above 1 to brighten imagery's mid-tones", true,
     [](Text text, InputSpec& spec) {
       return set(spec.raster.gamma, numberIn(text)) && spec.raster.gamma > 0;
     }},
    {"collar", "black,20",
     "Give the border to hide around imagery, black or white, and a tolerance", true, setCollar},
    {"nodata", "-9999", "Give the number that marks no data, for rasters that state none", true,
     [](Text text, InputSpec& spec) { return set(spec.raster.nodata, numberIn(text)); }},
    {"raw-size", "1197x643", "Give a RAW heightmap's columns and rows", true, setRawSize},
    {"raw-bounds", "11,47,12,48", "Give a RAW heightmap's west, south, east and north edges", true,
     setRawBounds},
    {"raw-type", "i16", "Give a RAW heightmap's numbers: u8, u16, i16 or f32", true,
     [](Text text, InputSpec& spec) {
       return setText(spec.raster.raw.type, text, {"u8", "u16", "i16", "f32"});
     }},
    {"byte-order", "big", "Give a RAW heightmap's byte order: little or big", true,
     [](Text text, InputSpec& spec) {
       spec.raster.raw.bigEndian = text == "big";
       return text == "big" || text == "little";
     }},
    {"raw-scale", "0.05", "Give the height of one step of a RAW heightmap's numbers", true,
     [](Text text, InputSpec& spec) {
       return set(spec.raster.raw.scale, numberIn(text)) && spec.raster.raw.scale != 0;
     }},
    {"raw-offset", "-100", "Give the height that 0 stands for in a RAW heightmap", true,
     [](Text text, InputSpec& spec) { return set(spec.raster.raw.offset, numberIn(text)); }},
    {"kind", "desert", "Give temperate, ocean, desert, ice, barren, volcanic or gas", false,
     [](Text text, InputSpec& spec) {
       return setText(spec.planetKind, lowerCase(text)) && worlds::kindNamed(spec.planetKind);
     }},
    {"radius", "3000km", "Give the planet's radius, from 10km to 100000km", false, setPlanetRadius},
    {"sea", "40%", "Give the share of the planet that sea covers, from 0 to 1", false,
     [](Text text, InputSpec& spec) { return set(spec.seaCover, shareIn(text)); }},
    {"zooms", "0-15", "Give the zooms, from 0 to 24, that the server has", false,
     [](Text text, InputSpec& spec) { return set(spec.zooms, levelsIn(text)); }},
    {"area", "11,47,12,48", "Give the west, south, east and north of the server's tiles", false,
     [](Text text, InputSpec& spec) { return set(spec.area, boundsIn(text)); }},
    {"layer", "roads", "Give the name of one of the service's layers", false,
     [](Text text, InputSpec& spec) { return setText(spec.layer, text); }}};

}  // namespace

std::span<const InputSetting> inputSettings() {
  return kSettings;
}

}  // namespace tellurion
