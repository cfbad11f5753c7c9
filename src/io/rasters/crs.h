#pragma once

#include <glm/vec2.hpp>

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "geo/ellipsoid.h"

class OGRCoordinateTransformation;
class OGRSpatialReference;

namespace tellurion {

std::string wktOf(const OGRSpatialReference& crs);

// What a coordinate system says of heights.
struct VerticalReference {
  std::optional<Datum> datum;
  std::optional<double> metresPerUnit;
  bool depths = false;  // Positive downward.
  bool operator==(const VerticalReference&) const = default;
};

// A coordinate system, and the best transformation from WGS84 that PROJ has on this machine.
// On another body, "WGS84" stands for its planetocentric latitude and eastward longitude. Any
// thread may transform.
class Crs {
 public:
  // Takes WKT, a PROJ string or a code such as EPSG:27700. Null if it is none.
  static std::shared_ptr<const Crs> create(const std::string& definition);

  Crs();
  ~Crs();

  const std::string& name() const { return name_; }
  const VerticalReference& vertical() const { return vertical_; }
  std::string wkt() const;  // Of its horizontal part.
  // Nothing for the Earth.
  const std::optional<Ellipsoid>& otherFigure() const { return otherFigure_; }
  const std::string& allNames() const { return allNames_; }  // Its datum's and ellipsoid's too.
  bool isSame(const Crs& other) const;

  // The step in x that leads once around the Earth, or 0 if the map does not repeat.
  double period() const { return period_; }

  // In place, between (longitude, latitude) and (easting, northing). NaN where that fails.
  void fromWgs84(std::span<glm::dvec2> points) const { transform(forward_, points); }
  void toWgs84(std::span<glm::dvec2> points) const { transform(inverse_, points); }

 private:
  using Transformation = std::unique_ptr<OGRCoordinateTransformation>;
  // A transformation serves one thread at a time, so each takes a copy.
  struct Copies {
    Transformation original;  // Null for WGS84 itself.
    std::vector<Transformation> idle;
  };

  void transform(Copies& copies, std::span<glm::dvec2> points) const;
  bool relateToOwnBody();
  double measurePeriod() const;

  std::unique_ptr<OGRSpatialReference> horizontal_;
  std::string name_, allNames_;
  std::optional<Ellipsoid> otherFigure_;
  VerticalReference vertical_;
  double period_ = 0;
  mutable std::mutex mutex_;
  mutable Copies forward_, inverse_;
};

}  // namespace tellurion
