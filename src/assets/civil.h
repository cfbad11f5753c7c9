// Dots, and icons set in a disc.
#pragma once

#include "assets/symbols.h"
#include "assets/table.h"

namespace tellurion {

struct CivilIcon {
  std::string_view group;  // Empty for a former name of another icon.
  std::string_view name, drawing;
};

const SymbolTable& civilTable();
std::optional<CivilIcon> civilIcon(std::string_view code);

SymbolImage drawDot(Rgba colour, double scale);
SymbolImage drawCivilIcon(const CivilIcon& icon, Rgba colour, double scale);

}  // namespace tellurion
