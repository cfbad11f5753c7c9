// Shapefiles and GeoPackages, which the plug-in reads and writes for us.
#pragma once

#include "io/exchange/projection.h"

namespace tellurion {

struct FeatureVisitor {
  // Comes before a table's features. `alone` is whether the file has no other table.
  std::function<void(const std::string& name, const FileProjection& projection,
                     std::uint64_t features, bool alone)>
      table;
  // As read: see placeOnEarth. Returns whether to go on.
  std::function<bool(Feature& feature, std::int64_t number)> feature;
  std::function<void(const std::string& text)> note;
};

// `crs` and `encoding` supply what the file leaves out.
Result<> readGdalFeatures(const std::filesystem::path& file, const std::string& crs,
                          const std::string& encoding, const FeatureVisitor& visit);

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

// Writes a GeoPackage, or a Shapefile for each table into a folder. Errors state the cause.
Result<> writeGdalFeatures(const std::filesystem::path& target, bool asShapefiles,
                           std::span<const FeatureTable> tables,
                           const std::function<void(const FeatureSink&)>& produce);

}  // namespace tellurion
