// From a file's coordinates to places on the Earth.
#pragma once

#include <glm/vec2.hpp>

#include <filesystem>
#include <span>

#include "base/result.h"
#include "io/exchange/feature.h"

namespace tellurion {

// By default there is none, and coordinates are longitudes and latitudes of WGS84.
struct FileProjection {
  std::string name;
  bool angular = false;
  std::function<void(std::span<glm::dvec2>)> toWgs84;  // In place. NaN where it fails.

  explicit operator bool() const { return static_cast<bool>(toWgs84); }
};

// Takes a code such as EPSG:27700, WKT or a PROJ string. Loads GDAL unless it is empty or WGS84's
// code. `file` is named in errors.
[[nodiscard]] Result<FileProjection> projectionOf(const std::string& crs, const std::string& file);

// Errors here state the cause, and the caller adds the file and the line.
[[nodiscard]] Result<LatLon> placeAt(double x, double y, const FileProjection& projection);
[[nodiscard]] tl::unexpected<Error> needsCrs(double x, double y);

// Takes a geometry as read, with x for longitudes and y for latitudes. Loops lose their closing
// vertex, and heights that are all zero are taken for none. Fails if nothing is left of it.
[[nodiscard]] Result<> placeOnEarth(Geometry& geometry, const FileProjection& projection = {});

}  // namespace tellurion
