#include "assets/symbols.h"

#include <array>

#include "assets/civil.h"
#include "assets/military.h"

namespace tellurion {

Result<SymbolImage> drawSymbol(std::string_view code, Rgba colour, double scale) {
  scale = usableScale(scale);
  if (code.empty()) return drawDot(colour, scale);
  if (const auto icon = civilIcon(code)) return drawCivilIcon(*icon, colour, scale);
  if (const auto military = parseMilitaryCode(code)) return drawMilitary(*military, scale);
  for (const SymbolTable* table : {&civilTable(), &militaryTable()}) {
    if (!table->state()) return failure(table->state());
  }
  return fail(ErrorKind::kInvalid,
              "\"{}\" is not a symbol. Give the name of an icon, such as \"hospital\", or a "
              "MIL-STD-2525 or APP-6 code of 10 to 15 letters or of 20 or 30 digits.",
              code);
}

std::optional<SymbolMeaning> meaningOf(std::string_view code) {
  if (code.empty()) return SymbolMeaning{"Point"};
  if (const auto icon = civilIcon(code)) return SymbolMeaning{std::string(icon->name)};
  if (const auto military = parseMilitaryCode(code)) {
    return SymbolMeaning{std::string(military->name), military->affiliation};
  }
  return std::nullopt;
}

std::string_view nameOf(Affiliation affiliation) {
  constexpr std::array<std::string_view, 5> kNames{"", "Unknown", "Friend", "Neutral", "Hostile"};
  return kNames.at(static_cast<std::size_t>(affiliation));
}

std::string withAffiliation(std::string_view code, Affiliation affiliation) {
  const auto meaning = meaningOf(code);
  if (!meaning || meaning->affiliation == Affiliation::kNone) return std::string(code);
  return withStandardIdentity(code, affiliation);
}

std::span<const PaletteEntry> symbolPalette() {
  static const std::vector<PaletteEntry> kPalette = [] {
    std::vector<PaletteEntry> palette;
    for (const std::string_view code : civilTable().keys()) {
      const auto icon = civilIcon(code);
      if (!icon || icon->group.empty()) continue;
      palette.push_back({std::string(icon->group), std::string(icon->name), std::string(code)});
    }
    addMilitaryIcons(palette);
    return palette;
  }();
  return kPalette;
}

}  // namespace tellurion
