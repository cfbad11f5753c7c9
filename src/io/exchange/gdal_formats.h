// Shapefiles and GeoPackages, which the plug-in reads for us.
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

}  // namespace tellurion
