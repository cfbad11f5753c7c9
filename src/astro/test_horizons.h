#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "astro/frames.h"
#include "astro/time_scales.h"
#include "testing/support.h"

namespace tellurion::astro {

struct HorizonsRow {
  Tt time;
  glm::dvec3 position;  // In metres.
};

// One of the test data's tables of vectors from JPL Horizons.
inline std::vector<HorizonsRow> horizonsTable(const std::string& name) {
  std::ifstream file(testData("reference/horizons") / name);
  std::vector<HorizonsRow> rows;
  double date = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.find(" = A.D. ") != std::string::npos) date = std::stod(line);
    if (!line.starts_with(" X =")) continue;
    const auto field = [&](const char* key) { return std::stod(line.substr(line.find(key) + 3)); };
    rows.push_back(
        {{date - kJ2000}, glm::dvec3(field("X ="), field("Y ="), field("Z =")) * kAuMetres});
  }
  return rows;
}

}  // namespace tellurion::astro
