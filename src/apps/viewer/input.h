#pragma once

#include <array>
#include <string>

#include "engine/world.h"

namespace tellurion::viewer {

// A file or folder, and what the user has supplied for it.
struct Input {
  std::string name;
  InputOptions options;
};

// The input with its options as prefixes, as the engine takes it.
std::string prefixedName(const Input& input);

// Of a map layer, without its prefixes.
std::string pathOfMap(const std::string& map);

struct HeightUnit {
  const char* name;
  const char* symbol;  // As parseUnit reads it.
};

// Every unit that the command line takes.
inline constexpr std::array<HeightUnit, 8> kHeightUnits{{{"Metres", "m"},
                                                         {"Feet", "ft"},
                                                         {"US survey feet", "us-ft"},
                                                         {"Decimetres", "dm"},
                                                         {"Centimetres", "cm"},
                                                         {"Millimetres", "mm"},
                                                         {"Kilometres", "km"},
                                                         {"Nautical miles", "nm"}}};

}  // namespace tellurion::viewer
