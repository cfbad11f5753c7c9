// The part of scene/picking.h that relates a place to a figure. It works on the sphere of normals,
// which has no special places.
#include <glm/geometric.hpp>

#include <algorithm>

#include "geo/ellipsoid.h"
#include "geo/geodesic.h"
#include "scene/geometry/footprint.h"
#include "scene/paths.h"
#include "scene/picking.h"

namespace tellurion::scene {
namespace {

// 6 km. An arc of that sphere this long strays from the geodesic by under a centimetre.
constexpr double kShortArc = 1e-3;

struct Vertex {
  explicit Vertex(LatLon at) : place(at), up(upAt(at)) {}
  LatLon place;
  glm::dvec3 up;
};

// Visits the edge as arcs, which are the shorter the nearer they come to `target`.
template <class Visit>
void visitArcs(const Vertex& from, const Vertex& to, const glm::dvec3& target, const Visit& visit,
               const Ellipsoid& on) {
  const double length = glm::distance(from.up, to.up);
  if (length < kShortArc || glm::distance(from.up, target) > 2 * length)
    return visit(from.up, to.up);
  const Vertex middle(between({from.place}, {to.place}, 0.5, on).place);
  visitArcs(from, middle, target, visit, on);
  visitArcs(middle, to, target, visit, on);
}

template <class Visit>
void forEachArc(const Path& path, bool closed, const glm::dvec3& target, const Visit& visit,
                const Ellipsoid& on) {
  if (path.empty()) return;
  Vertex from((closed ? path.back() : path.front()).place);
  for (const Position& position : path) {
    const Vertex to(position.place);
    visitArcs(from, to, target, visit, on);
    from = to;
  }
}

// The triangles from the place's antipode to each edge add up to the side of the loop that the
// place is not on. The area of one is from Van Oosterom and Strackee, "The solid angle of a plane
// triangle", 1983.
bool encloses(const Path& loop, LatLon place, const Ellipsoid& on) {
  const glm::dvec3 up = upAt(place);
  double area = 0;
  forEachArc(
      loop, true, up,
      [&](const glm::dvec3& from, const glm::dvec3& to) {
        area += 2 * std::atan2(glm::dot(up, glm::cross(from - up, to - up)),
                               glm::dot(from - up, to - up));
      },
      on);
  return std::abs(area) > 2 * std::numbers::pi;
}

}  // namespace

bool contains(const Polygon& area, LatLon place, const Ellipsoid& on) {
  return encloses(area.outer, place, on) && std::ranges::none_of(area.holes, [&](const Path& hole) {
           return encloses(hole, place, on);
         });
}

bool contains(const Figure& figure, LatLon place, const Ellipsoid& on) {
  return std::ranges::any_of(figure.areas,
                             [&](const Polygon& area) { return contains(area, place, on); });
}

bool contains(const Ring& ring, LatLon centre, LatLon place, const Ellipsoid& on) {
  const Footprint print(ring, on);
  const Course course = courseBetween(centre, place, on);
  return course.metres >= print.inner && course.metres <= print.outer &&
         print.spans(course.bearing);
}

double metresTo(const Path& path, bool closed, LatLon place, const Ellipsoid& on) {
  const glm::dvec3 up = upAt(place);
  glm::dvec3 nearest(0);
  double least = HUGE_VAL;
  forEachArc(
      path, closed, up,
      [&](const glm::dvec3& from, const glm::dvec3& to) {
        const glm::dvec3 chord = to - from;
        const double share = glm::dot(up - from, chord) / std::max(glm::dot(chord, chord), 1e-30);
        const glm::dvec3 point = glm::normalize(from + chord * std::clamp(share, 0.0, 1.0));
        if (const double distance = glm::distance(point, up); distance < least) {
          least = distance;
          nearest = point;
        }
      },
      on);
  return path.empty() ? HUGE_VAL : courseBetween(placeWithNormal(nearest), place, on).metres;
}

}  // namespace tellurion::scene
