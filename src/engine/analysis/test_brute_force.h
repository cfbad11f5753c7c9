// One sight line at a time, over a file's own cells. It shares no code with the product: GDAL reads
// and projects, and the line is a chord in space.
#pragma once

#include <gdal.h>
#include <ogr_srs_api.h>
#include <GeographicLib/Geocentric.hpp>
#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace tellurion {

// A raster as GDAL reads it.
class GdalFile {
 public:
  explicit GdalFile(const std::string& path) {
    if (GDALGetDriverCount() == 0) GDALAllRegister();
    dataset_.reset(GDALOpen(path.c_str(), GA_ReadOnly));
    if (!dataset_) throw std::runtime_error(path + " cannot be opened");
    size = {GDALGetRasterXSize(dataset()), GDALGetRasterYSize(dataset())};
    GDALGetGeoTransform(dataset(), affine.data());
    values.resize(static_cast<std::size_t>(size.x) * size.y);
    if (GDALRasterIO(band(), GF_Read, 0, 0, size.x, size.y, values.data(), size.x, size.y,
                     GDT_Float32, 0, 0) != CE_None)
      throw std::runtime_error(path + " cannot be read");
  }

  GDALDatasetH dataset() const { return dataset_.get(); }
  GDALRasterBandH band() const { return GDALGetRasterBand(dataset(), 1); }
  float at(int x, int y) const { return values[static_cast<std::size_t>(y) * size.x + x]; }
  std::string item(const char* name) const {
    const char* value = GDALGetMetadataItem(dataset(), name, nullptr);
    return value != nullptr ? value : "";
  }

  glm::ivec2 size;
  std::array<double, 6> affine{};
  std::vector<float> values;

 private:
  std::unique_ptr<void, decltype(&GDALClose)> dataset_{nullptr, GDALClose};
};

class BruteForce {
 public:
  // All that lies below 0 in the file is taken for the sea's floor.
  explicit BruteForce(const std::string& path) : file_(path) {
    int stated = 0;
    const double nodata = GDALGetRasterNoDataValue(file_.band(), &stated);
    for (float& value : file_.values)
      value = stated != 0 && value == nodata ? NAN : std::max(value, 0.0F);
    OGRSpatialReferenceH degrees = OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG);
    OSRSetAxisMappingStrategy(degrees, OAMS_TRADITIONAL_GIS_ORDER);
    toMap_.reset(OCTNewCoordinateTransformation(degrees, GDALGetSpatialRef(file_.dataset())));
    fromMap_.reset(OCTNewCoordinateTransformation(GDALGetSpatialRef(file_.dataset()), degrees));
    OSRRelease(degrees);
  }

  const GdalFile& file() const { return file_; }

  // Points count cells from the first centre. Places are longitude and latitude.
  glm::dvec2 pointOf(glm::dvec2 place) const {
    OCTTransform(toMap_.get(), 1, &place.x, &place.y, nullptr);
    return (place - corner()) / step() - 0.5;
  }
  glm::dvec2 placeOf(glm::dvec2 point) const {
    const auto roughly = [&](glm::dvec2 at) {
      at = corner() + (at + 0.5) * step();
      OCTTransform(fromMap_.get(), 1, &at.x, &at.y, nullptr);
      return at;
    };
    // A change of datum there and back is out by a millimetre or so.
    return roughly(2.0 * point - pointOf(roughly(point)));
  }

  // 1 if it is visible, 0 if hidden and 255 if unknown. Both heights are above the ground.
  int verdict(glm::dvec2 eyePlace, double eyeHeight, glm::ivec2 cell, double targetHeight,
              double refraction) const {
    const glm::dvec2 start = pointOf(eyePlace), end = cell;
    const glm::dvec3 from(start, groundIn(glm::floor(start), start) + eyeHeight);
    const glm::dvec3 to(end, file_.at(cell.x, cell.y) + targetHeight);
    if (std::isnan(to.z)) return 255;
    const glm::dvec3 eye = inSpace(eyePlace, from.z), target = inSpace(placeOf(end), to.z);
    glm::dvec3 middle = (eye + target) / 2.0;
    GeographicLib::Geocentric::WGS84().Reverse(middle.x, middle.y, middle.z, middle.y, middle.x,
                                               middle.z);
    const double lift = refraction * glm::dot(target - eye, target - eye) / (8 * 6378e3);
    middle = {pointOf(middle), middle.z + lift};
    // The line's point and height, as the parabola through those three.
    const auto lineAt = [&](double t) {
      return glm::mix(from, to, t) + 4 * t * (1 - t) * (middle - (from + to) / 2.0);
    };

    const int legs = 1 + static_cast<int>(glm::distance(start, end) / 8);
    bool unknown = false;
    std::vector<double> cuts;
    for (int leg = 0; leg < legs; ++leg) {
      const glm::dvec2 a = lineAt(1.0 * leg / legs), b = lineAt((leg + 1.0) / legs);
      cuts = {0, 1};
      for (int axis = 0; axis < 2; ++axis) {
        for (int n = static_cast<int>(std::min(a[axis], b[axis])) + 1;
             n < std::max(a[axis], b[axis]); ++n)
          cuts.push_back((n - a[axis]) / (b[axis] - a[axis]));
      }
      std::ranges::sort(cuts);
      for (std::size_t i = 1; i < cuts.size(); ++i) {
        if (cuts[i] - cuts[i - 1] < 1e-7) continue;
        const glm::ivec2 patch = glm::floor(glm::mix(a, b, (cuts[i - 1] + cuts[i]) / 2));
        const auto excess = [&](double share) {
          const double u = glm::mix(cuts[i - 1], cuts[i], share);
          return groundIn(patch, glm::mix(a, b, u)) - lineAt((leg + u) / legs).z;
        };
        const double first = excess(0), half = excess(0.5), last = excess(1);
        const double bend = 2 * (first + last) - 4 * half;
        const double top = bend < 0 ? std::clamp((first + bend - last) / (2 * bend), 0.0, 1.0) : 0;
        unknown = unknown || std::isnan(first);
        if (first > 0 || last > 0 || excess(top) > 0) return 0;
      }
    }
    return unknown ? 255 : 1;
  }

 private:
  glm::dvec2 corner() const { return {file_.affine[0], file_.affine[3]}; }
  glm::dvec2 step() const { return {file_.affine[1], file_.affine[5]}; }

  static glm::dvec3 inSpace(glm::dvec2 place, double height) {
    glm::dvec3 point;
    GeographicLib::Geocentric::WGS84().Forward(place.y, place.x, height, point.x, point.y, point.z);
    return point;
  }

  double groundIn(glm::ivec2 patch, glm::dvec2 point) const {
    if (std::min(patch.x, patch.y) < 0 || patch.x + 1 >= file_.size.x ||
        patch.y + 1 >= file_.size.y)
      return NAN;
    const glm::dvec2 t = point - glm::dvec2(patch);
    const auto along = [&](int y) {
      return (1 - t.x) * file_.at(patch.x, y) + t.x * file_.at(patch.x + 1, y);
    };
    return (1 - t.y) * along(patch.y) + t.y * along(patch.y + 1);
  }

  using Transformation = std::unique_ptr<void, decltype(&OCTDestroyCoordinateTransformation)>;
  GdalFile file_;
  Transformation toMap_{nullptr, OCTDestroyCoordinateTransformation},
      fromMap_{nullptr, OCTDestroyCoordinateTransformation};
};

}  // namespace tellurion
