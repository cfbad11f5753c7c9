#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "tiles/tile_folder.h"

namespace tellurion {

// An input as users write it: a path after any prefixes, such as levels=8-12:elevation:alps.tif.
struct InputSpec {
  std::string path;
  TileKind kind = TileKind::kAny;
  LevelRange levels;
  std::optional<double> metresPerVerticalUnit;

  bool hasSamePrefixes(const InputSpec& other) const {
    return kind == other.kind && levels.first == other.levels.first &&
           levels.last == other.levels.last && metresPerVerticalUnit == other.metresPerVerticalUnit;
  }
};

// A path that exists is taken as it is, even if it starts like a prefix.
[[nodiscard]] Result<InputSpec> parseInput(std::string_view text);

// As in its prefix.
std::string_view nameOf(TileKind kind);

}  // namespace tellurion
