// What Shapefiles and GeoPackages have in common: tables of one kind of geometry, with typed
// columns.
#pragma once

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <filesystem>
#include <span>

#include "base/result.h"
#include "io/exchange/feature.h"

namespace tellurion {

struct FeatureTable {
  enum class Shape : std::uint8_t { kPoints, kMultiPoints, kLines, kTracks, kAreas, kMixtures };
  struct Column {
    enum class Type : std::uint8_t { kBlank, kBoolean, kInteger, kReal, kText };
    std::string name;
    Type type = Type::kBlank;
    std::size_t width = 1, decimals = 0;  // The most of any value.
  };

  std::string name;
  Shape shape;
  bool heights = false;
  std::vector<Column> columns;
};

// In the order of Shape.
inline constexpr std::array<std::string_view, 6> kTableNames{
    "points", "multipoints", "lines", "tracks", "areas", "collections"};

// Gives a feature, its table, and the column of each of its values.
using FeatureSink =
    std::function<void(const Feature&, std::size_t table, std::span<const std::size_t> columns)>;
using FeatureSource = std::function<void(const FeatureSink&)>;

// Longitude, latitude, height, and seconds since 1970 or else 0.
using TableVertex = glm::dvec4;

struct TableExtent {
  TableVertex low{HUGE_VAL}, high{-HUGE_VAL};

  bool empty() const { return low.x > high.x; }
  void add(const TableExtent& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
};

// A geometry's points, lines and loops in turn. As both formats demand, a loop ends where it began,
// and a line has two vertices at least.
struct TableVertices {
  void assign(const Geometry& geometry);

  std::vector<TableVertex> all;
  std::vector<std::size_t> pathEnds;  // Of each line and loop, in `all`.
  TableExtent extent;
};

// Errors of these two name `output`. A Shapefile for each table goes into `folder`.
[[nodiscard]] Result<> writeShapefiles(const std::filesystem::path& folder,
                                       std::span<const FeatureTable> tables,
                                       const FeatureSource& features,
                                       const std::filesystem::path& output);
[[nodiscard]] Result<> writeGeoPackage(const std::filesystem::path& file,
                                       std::span<const FeatureTable> tables,
                                       const FeatureSource& features,
                                       const std::filesystem::path& output);

}  // namespace tellurion
