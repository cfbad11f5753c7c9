#include "apps/viewer/input.h"

#include "engine/input_spec.h"
#include "engine/quantities.h"

namespace tellurion::viewer {

std::string prefixedName(const Input& input) {
  const InputOptions& options = input.options;
  std::string prefixes;
  for (const std::string& setting : options.settings) {
    const std::size_t equals = setting.find('=');
    prefixes += equals == std::string::npos
                    ? setting + ":"
                    : prefixOf(setting.substr(0, equals), setting.substr(equals + 1));
  }
  if (!options.crs.empty()) prefixes += prefixOf("crs", options.crs);
  if (options.datum == Datum::kEllipsoid) prefixes += prefixOf("datum", "hae");
  for (const HeightUnit& unit : kHeightUnits) {
    if (options.metresPerVerticalUnit != *parseUnit(unit.symbol)) continue;
    prefixes += prefixOf("vertical-unit", unit.symbol);
  }
  return prefixes + input.name;
}

std::string pathOfMap(const std::string& map) {
  return parseInput(map).value_or(InputSpec{.path = map}).path;
}

}  // namespace tellurion::viewer
