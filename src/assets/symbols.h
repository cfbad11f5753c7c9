// Map symbols, drawn to the pixel at any size. Any thread may call these.
//
// A symbol's code is one of:
//   a MIL-STD-2525 or APP-6 code, of 10 to 15 letters or of 20 or 30 digits
//   the name of a civil icon, such as "hospital", which is set in a disc of the item's colour
//   nothing, for a plain dot of that colour
#pragma once

#include <glm/vec2.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/files.h"
#include "tiles/raster.h"

namespace tellurion {

struct SymbolImage {
  Image image;        // With straight alpha, and no empty margin.
  glm::ivec2 anchor;  // The pixel corner that stands on the position.
};

// At a `scale` of 1 a dot is 16 pixels wide, a civil icon 27 and a military frame about 30. The
// scale is kept between 1/8 and 16. Military symbols have the standard's colours, not `colour`. An
// unknown code is an error that names it.
[[nodiscard]] Result<SymbolImage> drawSymbol(std::string_view code, Rgba colour, double scale);

// A PNG, JPEG, WebP or SVG file, fitted into 32 pixels at a `scale` of 1.
[[nodiscard]] Result<SymbolImage> drawImageSymbol(ByteSpan file, double scale);

enum class Affiliation : std::uint8_t { kNone, kUnknown, kFriend, kNeutral, kHostile };

struct SymbolMeaning {
  std::string type;  // "Infantry", "Hospital", "Point".
  Affiliation affiliation = Affiliation::kNone;
};
// Nothing for an unknown code.
std::optional<SymbolMeaning> meaningOf(std::string_view code);

std::string_view nameOf(Affiliation affiliation);
// A civil code is returned as it is.
std::string withAffiliation(std::string_view code, Affiliation affiliation);

struct PaletteEntry {
  std::string group;  // "Search and rescue", "Land units", ...
  std::string name;
  std::string code;  // Military ones are friendly.
};
// Every symbol that has a name, group by group, the most used first.
std::span<const PaletteEntry> symbolPalette();

}  // namespace tellurion
