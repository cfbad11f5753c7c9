// A result for each cell of an area, ready to be drawn or written.
#pragma once

#include <variant>

#include "analysis/field.h"
#include "base/files.h"
#include "engine/analysis/site.h"

namespace tellurion {

struct LegendEntry {
  double from;  // It holds the values from this up to the next entry's.
  Rgba colour;  // Alpha 0 for what is not drawn, such as hidden ground.
  std::string label;
};

struct ResultRaster {
  // Unknown or out of range is the greatest value of a whole type, and NaN in floats.
  using Cells =
      std::variant<Raster<Verdict>, Raster<std::uint8_t>, Raster<std::uint16_t>, Raster<float>>;

  SharedGround ground;
  Window window{};  // Of the ground's grid.
  Cells cells;
  // Where it was asked for, so that a cell there without a value is unknown, and not out of range.
  std::vector<SightField> fields;
  std::string title, unit;          // "Viewshed"; "dBm", or empty for classes.
  std::vector<LegendEntry> legend;  // In rising order.
  // How it was made, as NAME and value: OBSERVER_HEIGHT, "2 m agl". Writers add the ground's facts.
  std::vector<std::pair<std::string, std::string>> parameters;
  std::vector<Site> sites;
  Bytes trailer;  // A GeoTIFF carries it after its end, where other programs do not look.

  // Counted from the window's corner. NaN where it is unknown.
  float valueAt(int x, int y) const;
  // Null for NaN, and below the first entry.
  const LegendEntry* entryOf(float value) const;
  // A pixel for each cell, transparent where it has no entry.
  Image painted() const;
  // The parameters, and then the ground's facts.
  std::vector<std::pair<std::string, std::string>> metadata() const;
};

// To be asked before the work: refuses an unknown extension, a missing folder and an input.
[[nodiscard]] Result<> checkResultPath(const World& world, const std::filesystem::path& path);

// In the format of the extension, whole or not at all. It checks the path as above.
[[nodiscard]] Result<> writeResult(const World& world, const ResultRaster& result,
                                   const std::filesystem::path& path);

}  // namespace tellurion
