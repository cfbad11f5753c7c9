#pragma once

#include <string>
#include <vector>

#include "geo/coordinates.h"

namespace tellurion {

struct Place {
  std::string name;
  std::vector<std::string> otherNames;  // In other languages; each once.
  std::string kind;                     // As the data has it: "city", "peak", "cafe", "street".
  LatLon position;                      // Of a line, its middle; of an area, a place inside.
  double importance = 0;                // From 0 to 1: a shop has 0.1, a town 0.6, a country 1.
  std::string region;                   // What it lies in, smallest first: "Wales, United Kingdom".
  double sizeMetres = 0;                // Across it, where the data says.

  bool operator==(const Place&) const = default;
};

}  // namespace tellurion
