// The part of scene/figures.h that finds bounds.
#include <algorithm>

#include "geo/ellipsoid.h"
#include "geo/geodesic.h"
#include "scene/figures.h"
#include "scene/geometry/footprint.h"
#include "scene/motion.h"
#include "scene/paths.h"
#include "scene/picking.h"

namespace tellurion::scene {
namespace {

constexpr double kToleranceMetres = 10;

class Extent {
 public:
  explicit Extent(const Scene& scene) : on_(scene.settings.home.ellipsoid) {}

  const std::optional<Bounds>& bounds() const { return bounds_; }

  void add(const Scene& scene, const Item& item, Time time) {
    if (item.track) {
      for (const std::vector<Fix>& fixes : item.track->segments) {
        for (const Fix& fix : fixes) add(fix.position.place);
      }
    }
    if (const auto* image = item.as<GroundImage>())
      return add(Figure{.areas = {{loopOf(image->corners)}}});
    if (const auto* drawing = item.as<Drawing>(); drawing && drawing->figure != Figure()) {
      return drawing->widthMetres > 0 ? add(figureOf(*drawing, on_)) : add(drawing->figure);
    }
    const LatLon place = positionAt(scene, item, time).place;
    add(place);
    if (const auto* ring = item.as<Ring>()) add(*ring, place);
  }

 private:
  void add(const Bounds& box) { bounds_ = bounds_ ? united(*bounds_, box) : box; }

  void add(LatLon place) {
    if (bounds_ && bounds_->contains(place)) return;
    add(Bounds::between(place.lon.degrees, place.lat.degrees, place.lon.degrees,
                        place.lat.degrees));
  }

  // Each edge adds its own box, so that the whole never closes the other way round the globe.
  void add(const Path& path, bool closed) {
    const Path dense = densified(path, closed, kToleranceMetres, on_);
    for (std::size_t i = 0; i < dense.size(); ++i) {
      const LatLon from = dense[i].place;
      const LatLon to = i < countEdges(dense, closed) ? dense[(i + 1) % dense.size()].place : from;
      const double east = std::remainder(to.lon.degrees - from.lon.degrees, 360);
      const auto [south, north] = std::minmax(from.lat.degrees, to.lat.degrees);
      add(Bounds::between(from.lon.degrees + std::min(east, 0.0), south,
                          from.lon.degrees + std::max(east, 0.0), north));
    }
  }

  void add(const Figure& figure) {
    for (const Position& point : figure.points) add(point.place);
    forEachPath(figure, [&](const Path& path, bool closed) { add(path, closed); });
    // Only an outline that goes right round can hold a pole.
    if (!bounds_ || bounds_->east - bounds_->west < 359) return;
    for (const double pole : {-90, 90}) {
      if (contains(figure, latLon(pole, 0), on_)) add(Bounds{-180, pole, 180, pole});
    }
  }

  void add(const Ring& ring, LatLon centre) {
    const Footprint print(ring, on_);
    if (!print.isWhole())
      return add(figureOf(ring, centre, std::max(print.outer / 2000, 0.5), on_));
    const auto towards = [&](double pole) {
      const Course course = courseBetween(centre, latLon(pole, centre.lon.degrees), on_);
      return course.metres <= print.outer
                 ? pole
                 : destination(centre, {print.outer, course.bearing}, on_).lat.degrees;
    };
    const double south = towards(-90), north = towards(90);
    // On the sphere inside the ellipsoid, which overstates it by up to 0.7%.
    const double sine = std::sin(print.outer / on_.polarRadius()) / std::cos(centre.lat.radians());
    const bool round = south == -90 || north == 90 || sine >= 1;
    const double half = round ? 180 : Degrees::fromRadians(std::asin(sine)).degrees;
    add(Bounds::between(centre.lon.degrees - half, south,
                        centre.lon.degrees + half + (round ? 1 : 0), north));
  }

  Ellipsoid on_;
  std::optional<Bounds> bounds_;
};

void addLayers(const Scene& scene, std::span<const Layer> layers, Time time, Extent& extent) {
  for (const Layer& layer : layers) {
    for (const ItemPtr& item : *layer.items) extent.add(scene, *item, time);
    addLayers(scene, layer.children, time, extent);
  }
}

}  // namespace

Bounds boundsOf(const Scene& scene, const Item& item, Time time) {
  Extent extent(scene);
  extent.add(scene, item, time);
  if (!extent.bounds()) extent.add(scene, Item{.position = positionAt(scene, item, time)}, time);
  return *extent.bounds();
}

std::optional<Bounds> boundsOf(const Scene& scene, std::span<const Layer> layers, Time time) {
  Extent extent(scene);
  addLayers(scene, layers, time, extent);
  return extent.bounds();
}

}  // namespace tellurion::scene
