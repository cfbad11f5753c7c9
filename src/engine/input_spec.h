#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/result.h"
#include "io/raster_settings.h"
#include "tiles/tile_folder.h"

namespace tellurion {

// What a prefix without a value may say of an input's form.
enum class InputForm : std::uint8_t { kAny, kXyz, kTms, kRaw, kWms, kWmts, kPlanet, kSystem };

// An input as users write it: a path after any prefixes, such as levels=8-12:elevation:alps.tif.
struct InputSpec {
  std::string path;  // Or a URL.
  TileKind kind = TileKind::kAny;
  InputForm form = InputForm::kAny;
  LevelRange levels;
  std::optional<std::string> credit;
  double opacity = 1;
  std::string style;   // Of vectors.
  bool asMap = false;  // It is drawn onto tiles, even if it could be imported as items.

  // These three supply what a file leaves out.
  std::string crs;
  std::optional<double> metresPerVerticalUnit;
  std::optional<Datum> datum;

  std::string body;  // That it lies on, whatever the file says.

  RasterSettings raster;

  // Of an invented planet.
  std::string planetKind;
  std::optional<double> planetMetres, seaCover;

  // What a server has.
  std::optional<LevelRange> zooms;
  std::optional<Bounds> area;
  std::string layer;

  bool operator==(const InputSpec&) const = default;
  bool hasSamePrefixes(InputSpec other) const {
    other.path = path;
    return other == *this;
  }
};

// A path that exists is taken as it is, even if it starts like a prefix. `settings` are prefixes
// without their colon, which the input's own override.
[[nodiscard]] Result<InputSpec> parseInput(std::string_view text,
                                           std::span<const std::string> settings = {});

struct InputOptions;
// With what `options` supply.
[[nodiscard]] Result<InputSpec> parseInput(std::string_view text, const InputOptions& options);

// Each with its colon. `spec` is what `text` was parsed to.
std::vector<std::string_view> prefixesIn(std::string_view text, const InputSpec& spec);

// The prefix NAME=VALUE:, written so that the value may hold colons.
std::string prefixOf(std::string_view name, std::string_view value);

// A prefix that takes a value.
struct InputSetting {
  std::string_view name, example, help;
  bool flag;  // The command line offers it as --NAME too, through InputOptions::settings.
  bool (*apply)(std::string_view value, InputSpec& spec);  // False if the value is malformed.
};

std::span<const InputSetting> inputSettings();

// As in its prefix.
std::string_view nameOf(TileKind kind);

}  // namespace tellurion
