// What a MIL-STD-2525 or APP-6 code says, whether it is written in letters or in digits.
#pragma once

#include "assets/symbols.h"
#include "assets/table.h"

namespace tellurion {

// scripts/symbols/military.js describes its rows.
const SymbolTable& militaryTable();

// The letters that the table uses.
enum class Trait : char {
  kSpace = 's',
  kActivity = 'a',
  kCyberspace = 'c',
  kInstallation = 'i',
  kCivilian = 'v',
  kHeadquarters = 'h',
  kTaskForce = 't',
  kFeint = 'f',
  kPending = 'p',  // Also assumed friend, and suspect.
  kUnknownDimension = 'q',
  kUnframed = 'u',
  kUnfilled = 'o',
  kShrinksForModifiers = 'z',
  kSuspectColour = 'y',
};

struct MilitaryCode {
  bool has(Trait trait) const { return traits.find(static_cast<char>(trait)) != std::string::npos; }
  void add(Trait trait) { traits += static_cast<char>(trait); }
  void remove(Trait trait) { std::erase(traits, static_cast<char>(trait)); }

  std::string_view name;   // The icon's, or else that of the nearest kind that it belongs to.
  std::string_view frame;  // "Air", "Ground", ...; empty for control measures.
  std::string_view icon;   // Its drawings; empty if it is not known.
  std::string traits;
  Affiliation affiliation = Affiliation::kUnknown;
  char context = 0;   // The letter beside the frame: X, S, J or K.
  int status = 0;     // As the digit: present, planned, fully capable, damaged, destroyed, full.
  int amplifier = 0;  // As the digits: echelon, mobility, towed array or leadership.
  std::string symbolSet;  // With its edition, as "D10". The rest is only for codes in digits.
  std::string sector1 = "000", sector2 = "000";
  std::string_view specialSubtype;  // Its drawings.
};

std::optional<MilitaryCode> parseMilitaryCode(std::string_view code);

// `code` must parse. Its exercise or simulation context is kept.
std::string withStandardIdentity(std::string_view code, Affiliation affiliation);

// Of the icons in the table that have a group.
void addMilitaryIcons(std::vector<PaletteEntry>& palette);

}  // namespace tellurion
