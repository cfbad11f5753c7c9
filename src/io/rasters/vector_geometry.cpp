#include "io/rasters/vector_geometry.h"

#include <ogr_geometry.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <functional>

#include "vector/world_plane.h"

namespace tellurion {
namespace {

// A straight line of a projection is followed in steps of this many of its metres or feet.
constexpr double kLongestProjectedStep = 2000;
constexpr double kMostSteps = 1000;

// GeoJSON asks for shapes to be cut at the antimeridian, so in degrees a wide box is a wide box.
// Only a step that is far shorter the other way round is taken to cross it.
constexpr double kLongestStepInDegrees = 270;

class Converter {
 public:
  explicit Converter(const Crs& crs) : crs_(crs) {}

  void add(const OGRGeometry& geometry) {
    if (geometry.IsEmpty() != 0) return;
    const OGRwkbGeometryType type = wkbFlatten(geometry.getGeometryType());
    if (type == wkbPoint) {
      put(Shape::kPoints, {{{geometry.toPoint()->getX(), geometry.toPoint()->getY()}}});
    } else if (type == wkbLineString) {
      put(Shape::kLines, {pointsOf(*geometry.toLineString())});
    } else if (OGR_GT_IsSubClassOf(type, wkbPolygon) != 0) {
      std::vector<DegreePath> rings;
      for (const OGRLinearRing* ring : *geometry.toPolygon()) rings.push_back(pointsOf(*ring));
      put(Shape::kArea, std::move(rings));
    } else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
      for (const OGRGeometry* part : *geometry.toGeometryCollection()) add(*part);
    } else if (OGR_GT_IsSubClassOf(type, wkbPolyhedralSurface) != 0) {
      for (const OGRPolygon* face : *geometry.toPolyhedralSurface()) add(*face);
    } else {
      add(*std::unique_ptr<OGRGeometry>(geometry.getLinearGeometry()));
    }
  }

  Shapes shapes;

 private:
  DegreePath pointsOf(const OGRSimpleCurve& curve) const {
    DegreePath path;
    for (int i = 0; i < curve.getNumPoints(); ++i) {
      const glm::dvec2 next(curve.getX(i), curve.getY(i)), last = i > 0 ? path.back() : next;
      const double length = isAngular_ ? 0 : glm::distance(last, next);
      const double steps = std::min(kMostSteps, std::ceil(length / kLongestProjectedStep));
      for (int step = 1; step < steps && std::isfinite(length); ++step) {
        path.push_back(glm::mix(last, next, step / steps));
      }
      path.push_back(next);
    }
    return path;
  }

  void put(Shape shape, std::vector<DegreePath> parts) {
    const auto isPlace = [](glm::dvec2 at) {
      return std::abs(at.x) < 721 && std::abs(at.y) < 90.1;
    };
    for (DegreePath& part : parts) {
      crs_.toWgs84(part);
      shapes.offTheEarth |= std::erase_if(part, std::not_fn(isPlace)) > 0;
    }
    project(shape, std::move(parts), isAngular_ ? kLongestStepInDegrees : 180, shapes[shape]);
  }

  const Crs& crs_;
  bool isAngular_ = crs_.period() > 0 && crs_.period() <= 400;  // Degrees or grads.
};

}  // namespace

Shapes shapesOf(const OGRGeometry& geometry, const Crs& crs) {
  Converter converter(crs);
  converter.add(geometry);
  return std::move(converter.shapes);
}

}  // namespace tellurion
