#include "io/rasters/placement.h"

#include <gdal_alg.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "geo/ellipsoid.h"

namespace tellurion {
namespace {

double turnNearest(double x, double to, double period) {
  return period > 0 ? x - period * std::round((x - to) / period) : x;
}

// The same fit as gdalwarp's.
std::shared_ptr<void> fitPolynomial(const std::vector<ControlPoint>& points, double period) {
  std::string unnamed;
  std::vector<GDAL_GCP> gcps;
  gcps.reserve(points.size());
  for (const auto& [cell, map] : points) {
    gcps.push_back({unnamed.data(), unnamed.data(), cell.x, cell.y,
                    turnNearest(map.x, points[0].map.x, period), map.y, 0});
  }
  void* fit = GDALCreateGCPTransformer(static_cast<int>(gcps.size()), gcps.data(), 0, FALSE);
  if (fit == nullptr) return nullptr;
  return {fit, GDALDestroyGCPTransformer};
}

// Dense along the edges, where the extremes lie, and sparse within.
std::vector<glm::dvec2> outlineAndInterior(glm::dvec2 size) {
  std::vector<glm::dvec2> cells;
  for (int i = 0; i <= 128; ++i) {
    const double t = i / 128.0;
    cells.insert(cells.end(), {size * glm::dvec2(t, 0), size * glm::dvec2(t, 1),
                               size * glm::dvec2(0, t), size * glm::dvec2(1, t)});
  }
  for (int y = 1; y < 8; ++y) {
    for (int x = 1; x < 8; ++x) cells.push_back(size * glm::dvec2(x, y) / 8.0);
  }
  return cells;
}

}  // namespace

std::optional<Affine> inverted(Affine affine) {
  Affine inverse{};
  if (GDALInvGeoTransform(affine.data(), inverse.data()) == 0) return std::nullopt;
  return inverse;
}

Result<Placement> Placement::create(const RasterFile& file, glm::ivec2 corner, glm::ivec2 size,
                                    std::shared_ptr<const Crs> crs) {
  Placement placement;
  placement.crs_ = std::move(crs);
  placement.layout_ = {size.x, size.y};
  const double period = placement.crs_->period();
  bool usable = false;
  if (file.affine) {
    Affine& affine = placement.mapFromCell_ = *file.affine;
    const glm::dvec2 origin = applied(affine, -corner);
    affine[0] = origin.x;
    affine[3] = origin.y;
    const auto inverse = inverted(affine);
    usable = inverse.has_value();
    placement.cellFromMap_ = inverse.value_or(Affine{});
    placement.layout_.wrapsAround = period > 0 && affine[2] == 0 && affine[4] == 0 &&
                                    std::abs(period / std::abs(affine[1]) - size.x) < 0.1;
  } else {
    placement.controlPoints_ = file.controlPoints;
    placement.polynomial_ = fitPolynomial(file.controlPoints, period);
    usable = placement.polynomial_ != nullptr;
  }
  if (!usable) {
    return fail(ErrorKind::kInvalid,
                "{}: its recorded position gives the cells no area. Georeference it again.",
                file.source.name);
  }
  glm::dvec2 middle = glm::dvec2(size) / 2.0;
  placement.convert(false, {&middle, 1});
  placement.middleX_ = middle.x;
  if (!placement.measureCells()) {
    return fail(ErrorKind::kInvalid,
                "{}: its coordinates, around {:.7g}, {:.7g}, are off the Earth in {}. {}",
                file.source.name, middle.x, middle.y, placement.crs_->name(),
                file.crs.empty() ? "Give the right system with --crs."
                                 : "Correct the file with: gdal_edit.py -a_srs EPSG:<code>");
  }
  placement.measureBounds();
  return placement;
}

GridMapping Placement::mapping() const {
  return {crs_->wkt(), polynomial_ ? std::nullopt : std::optional(mapFromCell_), controlPoints_};
}

void Placement::convert(bool toCells, std::span<glm::dvec2> points) const {
  for (glm::dvec2& point : points) {
    if (!polynomial_) {
      point = applied(toCells ? cellFromMap_ : mapFromCell_, point);
      continue;
    }
    double z = 0;
    int done = 0;
    GDALGCPTransform(polynomial_.get(), toCells ? 1 : 0, 1, &point.x, &point.y, &z, &done);
    if (done == 0) point = glm::dvec2(NAN);
  }
}

void Placement::locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const {
  for (std::size_t i = 0; i < places.size(); ++i) {
    cells[i] = {turnNearest(places[i].lon.degrees, 0, 360), places[i].lat.degrees};
  }
  cells = cells.first(places.size());
  crs_->fromWgs84(cells);
  for (glm::dvec2& map : cells) map.x = turnNearest(map.x, middleX_, crs_->period());
  convert(true, cells);
  // Far from its control points, a polynomial may fold back onto the grid.
  if (!polynomial_) return;
  const Bounds& b = layout_.bounds;
  const double margin = std::max(b.east - b.west, b.north - b.south);
  const Bounds near =
      Bounds::between(b.west - margin, b.south - margin, b.east + margin, b.north + margin);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (!near.contains(places[i])) cells[i] = glm::dvec2(NAN);
  }
}

std::vector<LatLon> Placement::placesOf(std::vector<glm::dvec2> cells) const {
  convert(false, cells);
  crs_->toWgs84(cells);
  std::vector<LatLon> places;
  places.reserve(cells.size());
  for (const glm::dvec2& point : cells) places.push_back(latLon(point.y, point.x));
  return places;
}

bool Placement::measureCells() {
  const glm::dvec2 middle = glm::dvec2(layout_.width, layout_.height) / 2.0;
  const double step = 0.01;
  std::vector<Ecef> corners;
  for (const LatLon place :
       placesOf({middle, middle + glm::dvec2(step, 0), middle + glm::dvec2(0, step)})) {
    if (!(std::abs(place.lat.degrees) <= 90 && std::abs(place.lon.degrees) <= 720)) return false;
    corners.push_back(kWgs84.toEcef({place}));
  }
  layout_.cellMetres =
      (glm::distance(corners[0], corners[1]) + glm::distance(corners[0], corners[2])) / (2 * step);
  return layout_.cellMetres > 0;
}

void Placement::measureBounds() {
  const glm::dvec2 size(layout_.width, layout_.height);
  const double middle = placesOf({size / 2.0})[0].lon.degrees;
  Bounds box{middle, 90, middle, -90};
  for (const auto& [lat, lon] : placesOf(outlineAndInterior(size))) {
    // Only a map of a hemisphere or more has cells that are nowhere.
    if (std::isnan(lat.degrees)) return;
    const double x = turnNearest(lon.degrees, middle, 360);
    const double y = std::clamp(lat.degrees, -90.0, 90.0);
    box = {std::min(box.west, x), std::min(box.south, y), std::max(box.east, x),
           std::max(box.north, y)};
  }
  bool allAround = box.east - box.west > 355;
  for (const double lat : {-90.0, 90.0}) {
    const LatLon pole = latLon(lat, middle);
    glm::dvec2 cell;
    locate({&pole, 1}, {&cell, 1});
    if (crs_->period() == 0 && cell.x > 0 && cell.y > 0 && cell.x < size.x && cell.y < size.y) {
      allAround = true;
      (lat < 0 ? box.south : box.north) = lat;
    }
  }
  layout_.bounds =
      Bounds::between(box.west, box.south, allAround ? box.west + 361 : box.east, box.north);
}

}  // namespace tellurion
