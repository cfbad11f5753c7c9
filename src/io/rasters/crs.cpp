#include "io/rasters/crs.h"

#include <fmt/format.h>
#include <ogr_spatialref.h>

#include <array>
#include <cmath>

#include "base/text.h"

namespace tellurion {
namespace {

VerticalReference verticalOf(const OGRSpatialReference& crs) {
  VerticalReference vertical;
  if (crs.IsCompound() != 0) {
    const char* datum = crs.GetAttrValue("VERT_DATUM");
    const char* system = crs.GetAttrValue("VERT_CS");
    const std::string names =
        lowerCase(std::string(datum != nullptr ? datum : "") + (system != nullptr ? system : ""));
    // Levelled and geoid-based datums all lie within about a metre of EGM96.
    if (names.find("ellipsoid") != std::string::npos) {
      vertical.datum = Datum::kEllipsoid;
    } else if (names.find("unknown") == std::string::npos) {
      vertical.datum = Datum::kSeaLevel;
    }
  } else if (crs.GetAxesCount() == 3) {
    vertical.datum = Datum::kEllipsoid;
  } else {
    return vertical;
  }
  OGRAxisOrientation direction = OAO_Up;
  double metres = 0;
  crs.GetAxis(nullptr, 2, &direction, &metres);
  vertical.depths = direction == OAO_Down;
  if (metres > 0) vertical.metresPerUnit = metres;
  return vertical;
}

// Nothing for any of the Earth's ellipsoids and spheres.
std::optional<Ellipsoid> otherFigureOf(const OGRSpatialReference& crs) {
  OGRErr error = OGRERR_NONE;
  const double radius = crs.GetSemiMajor(&error);
  if (error != OGRERR_NONE || !(radius > 0) ||
      std::abs(radius / kWgs84.equatorialRadius - 1) < 0.005)
    return std::nullopt;
  return Ellipsoid{radius, 1 - crs.GetSemiMinor() / radius};
}

}  // namespace

Crs::Crs() : horizontal_(std::make_unique<OGRSpatialReference>()) {}
Crs::~Crs() = default;

std::shared_ptr<const Crs> Crs::create(const std::string& definition) {
  auto crs = std::make_shared<Crs>();
  OGRSpatialReference& system = *crs->horizontal_;
  const std::string text = numberIn<int>(definition) ? "EPSG:" + definition : definition;
  if (system.SetFromUserInput(text.c_str()) != OGRERR_NONE) return nullptr;
  crs->otherFigure_ = otherFigureOf(system);
  // GDAL counts planetocentric degrees as neither kind.
  if (system.IsGeographic() == 0 && system.IsProjected() == 0 &&
      (!crs->otherFigure_ || wktOf(system).find("CS[spherical") == std::string::npos))
    return nullptr;
  crs->name_ = system.GetName() != nullptr ? system.GetName() : "unnamed";
  if (const int zone = system.GetUTMZone(); zone != 0 && crs->name_ == "unnamed") {
    crs->name_ = "UTM zone " + std::to_string(zone);
  }
  crs->vertical_ = verticalOf(system);
  if (system.GetAxesCount() == 3) system.DemoteTo2D(nullptr);
  system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);

  OGRSpatialReference wgs84;
  wgs84.SetWellKnownGeogCS("WGS84");
  wgs84.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  if (crs->otherFigure_) {
    if (!crs->relateToOwnBody()) return nullptr;
  } else if (system.IsSame(&wgs84) == 0) {
    crs->forward_.original.reset(OGRCreateCoordinateTransformation(&wgs84, &system));
    crs->inverse_.original.reset(OGRCreateCoordinateTransformation(&system, &wgs84));
    if (!crs->forward_.original || !crs->inverse_.original) return nullptr;
  }
  crs->period_ = crs->measurePeriod();
  return crs;
}

// PROJ relates no two systems unless it can tell that they are on one body, so the steps are given.
bool Crs::relateToOwnBody() {
  const OGRSpatialReference& system = *horizontal_;
  allNames_ = name_;
  for (const char* node : {"GEOGCS", "DATUM", "SPHEROID"}) {
    if (const char* name = system.GetAttrValue(node)) allNames_ += std::string(" ") + name;
  }
  const std::string lower = lowerCase(allNames_);
  const auto mentions = [&](const char* word) { return lower.find(word) != std::string::npos; };
  const bool projected = system.IsProjected() != 0;
  std::string steps;
  // Many maps name an ellipsoid and hold planetocentric latitudes, so only the name is trusted.
  if (mentions("/ ographic") || mentions("planetographic") ||
      (projected && mentions("/ ocentric"))) {
    steps = fmt::format(" +step +inv +proj=geoc +a={} +b={}", otherFigure_->equatorialRadius,
                        otherFigure_->polarRadius());
  }
  if (projected) {
    char* text = nullptr;
    system.exportToProj4(&text);
    const std::string projection = text != nullptr ? text : "";
    CPLFree(text);
    if (projection.empty()) return false;
    steps += " +step " + projection;
  } else {
    OGRAxisOrientation first = OAO_Other, second = OAO_Other;
    system.GetAxis(nullptr, 0, &first);
    system.GetAxis(nullptr, 1, &second);
    const bool westward = first == OAO_West || second == OAO_West;
    if (steps.empty() && !westward) return true;
    steps += " +step +proj=unitconvert +xy_in=rad +xy_out=deg";
    if (westward) steps += " +step +proj=axisswap +order=-1,2";
  }
  const std::string pipeline =
      "+proj=pipeline +step +proj=unitconvert +xy_in=deg +xy_out=rad" + steps;
  for (Copies* copies : {&forward_, &inverse_}) {
    OGRCoordinateTransformationOptions options;
    options.SetCoordinateOperation(pipeline.c_str(), copies == &inverse_);
    copies->original.reset(OGRCreateCoordinateTransformation(nullptr, nullptr, options));
  }
  return forward_.original && inverse_.original;
}

std::string wktOf(const OGRSpatialReference& crs) {
  char* text = nullptr;
  const char* const options[] = {"FORMAT=WKT2_2019", "MULTILINE=NO", nullptr};
  crs.exportToWkt(&text, options);
  std::string wkt = text != nullptr ? text : "";
  CPLFree(text);
  return wkt;
}

std::string Crs::wkt() const {
  const std::lock_guard lock(mutex_);
  return wktOf(*horizontal_);
}

bool Crs::isSame(const Crs& other) const {
  return vertical_ == other.vertical_ && horizontal_->IsSame(other.horizontal_.get()) != 0;
}

double Crs::measurePeriod() const {
  if (otherFigure_ && horizontal_->IsProjected() == 0) return 360;
  if (horizontal_->IsGeographic() != 0) {
    return std::round(2 * std::numbers::pi / horizontal_->GetAngularUnits());
  }
  // On a cylinder, a degree of longitude is the same step in x at every latitude.
  std::array<glm::dvec2, 4> points{{{11, 0}, {12, 0}, {11, 50}, {12, 50}}};
  fromWgs84(points);
  const double step = points[1].x - points[0].x;
  return std::abs(points[3].x - points[2].x - step) < 1e-9 * step ? 360 * step : 0;
}

void Crs::transform(Copies& copies, std::span<glm::dvec2> points) const {
  if (!copies.original || points.empty()) return;
  std::unique_lock lock(mutex_);
  if (copies.idle.empty()) copies.idle.emplace_back(copies.original->Clone());
  Transformation mine = std::move(copies.idle.back());
  copies.idle.pop_back();
  lock.unlock();

  std::vector<double> x(points.size());
  std::vector<double> y(points.size());
  std::vector<int> done(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    x[i] = points[i].x;
    y[i] = points[i].y;
  }
  mine->Transform(static_cast<int>(points.size()), x.data(), y.data(), nullptr, done.data());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const bool good = done[i] != 0 && std::isfinite(x[i] + y[i]);
    points[i] = good ? glm::dvec2(x[i], y[i]) : glm::dvec2(NAN);
  }

  lock.lock();
  copies.idle.push_back(std::move(mine));
}

}  // namespace tellurion
