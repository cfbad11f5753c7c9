#include "scene/handles.h"

#include <algorithm>

#include "geo/geodesic.h"
#include "scene/geometry/footprint.h"
#include "scene/motion.h"
#include "scene/paths.h"

namespace tellurion::scene {
namespace {

using Kind = ShapeHandle::Kind;

constexpr double kLeastMetres = 1;     // Of a dragged range or width.
constexpr double kLeastSweep = 1;      // Degrees.
constexpr double kClosingSweep = 356;  // A sector this wide snaps shut.

std::vector<ShapeHandle> handlesOf(const Ring& ring, LatLon centre, const Ellipsoid& on) {
  const Footprint print(ring, on);
  const double bearing = ring.bearing.degrees, half = print.sweep / 2;
  const auto at = [&](double metres, double degrees) {
    return Position{destination(centre, {metres, Degrees(degrees)}, on)};
  };
  // Without an inner range its handle stands clear of the centre, which moves the ring.
  const double inner = print.inner > 0 ? print.inner : print.outer / 4;
  // That of the range stands clear of the name, which is on the bearing.
  std::vector<ShapeHandle> handles{{Kind::kRadius, at(print.outer, bearing + half / 2)},
                                   {Kind::kInnerRadius, at(inner, bearing)},
                                   {Kind::kSweep, at(print.outer, bearing + half)}};
  if (!print.isWhole()) {
    handles.push_back({Kind::kSweep, at(print.outer, bearing - half), 0, 1});
    handles.push_back({Kind::kBearing, at((inner + print.outer) / 2, bearing)});
  }
  return handles;
}

Ring withHandleAt(Ring ring, Kind kind, Course course, const Ellipsoid& on) {
  const double range = rangeFor(ring, course.metres, on);
  if (kind == Kind::kRadius) ring.outerMetres = std::max(range, ring.innerMetres + kLeastMetres);
  if (kind == Kind::kInnerRadius) {
    const double most = std::max(ring.outerMetres - kLeastMetres, 0.0);
    ring.innerMetres = range < ring.outerMetres / 25 ? 0 : std::min(range, most);
  }
  if (kind == Kind::kBearing) ring.bearing = Degrees(std::fmod(course.bearing.degrees + 360, 360));
  if (kind == Kind::kSweep) {
    const double sweep =
        2 * std::abs(std::remainder(course.bearing.degrees - ring.bearing.degrees, 360));
    ring.sweep = Degrees(sweep > kClosingSweep ? 360 : std::max(sweep, kLeastSweep));
  }
  return ring;
}

// A quarter of the way along the first edge, heading along it. Nothing unless the drawing has a
// width.
std::optional<std::pair<Position, Degrees>> widthBaseOf(const Drawing& drawing,
                                                        const Ellipsoid& on) {
  const auto& lines = drawing.figure.lines;
  const bool wide =
      drawing.kind == Drawing::Kind::kCorridor || drawing.kind == Drawing::Kind::kArrow;
  if (!wide || lines.empty() || lines[0].size() < 2) return std::nullopt;
  const Position base = between(lines[0][0], lines[0][1], 0.25, on);
  return std::pair(base, courseBetween(base.place, lines[0][1].place, on).bearing);
}

std::vector<ShapeHandle> handlesOf(const Drawing& drawing, const Ellipsoid& on) {
  std::vector<ShapeHandle> handles, midpoints;
  if (const auto base = widthBaseOf(drawing, on)) {
    const Course aside{drawing.widthMetres / 2, Degrees(base->second.degrees + 90)};
    handles.push_back(
        {Kind::kWidth, {destination(base->first.place, aside, on), base->first.height}});
  }
  std::size_t number = 0;
  const auto addPath = [&](const Path& path, bool closed) {
    const bool growing = number > 0 && drawing.kind != Drawing::Kind::kSectorGrid;
    for (std::size_t i = 0; i < path.size(); ++i) {
      handles.push_back({Kind::kVertex, path[i], number, i});
      if (!growing || i >= countEdges(path, closed)) continue;
      midpoints.push_back(
          {Kind::kMidpoint, between(path[i], path[(i + 1) % path.size()], 0.5, on), number, i + 1});
    }
    ++number;
  };
  addPath(drawing.figure.points, false);
  forEachPath(drawing.figure, addPath);
  handles.insert(handles.end(), midpoints.begin(), midpoints.end());
  return handles;
}

// Null if there is none.
Path* pathOf(Figure& figure, const ShapeHandle& handle) {
  Path* found = handle.path == 0 ? &figure.points : nullptr;
  std::size_t number = 0;
  forEachPath(figure, [&](Path& path, bool) {
    if (++number == handle.path) found = &path;
  });
  return found && handle.index < found->size() + (handle.kind == Kind::kMidpoint ? 1 : 0) ? found
                                                                                          : nullptr;
}

// The name of the handle's vertex. Nothing if the waypoints have none.
std::optional<std::vector<std::string>::iterator> nameOf(Drawing& drawing,
                                                         const ShapeHandle& handle) {
  const auto& lines = drawing.figure.lines;
  if (handle.path == 0 || handle.path > lines.size()) return std::nullopt;
  std::size_t index = handle.index;
  for (std::size_t i = 0; i + 1 < handle.path; ++i) index += lines[i].size();
  if (index >= drawing.waypointNames.size()) return std::nullopt;
  return drawing.waypointNames.begin() + static_cast<std::ptrdiff_t>(index);
}

Drawing withHandleAt(Drawing drawing, const ShapeHandle& handle, LatLon place,
                     const Ellipsoid& on) {
  if (const auto base = widthBaseOf(drawing, on); base && handle.kind == Kind::kWidth) {
    const Course course = courseBetween(base->first.place, place, on);
    const double aside =
        course.metres * std::sin(course.bearing.radians() - base->second.radians());
    drawing.widthMetres = std::max(2 * std::abs(aside), kLeastMetres);
  }
  Path* path = pathOf(drawing.figure, handle);
  if (path && handle.kind == Kind::kVertex) (*path)[handle.index].place = place;
  if (path && handle.kind == Kind::kMidpoint) {
    if (const auto name = nameOf(drawing, handle)) drawing.waypointNames.emplace(*name);
    const auto at = path->begin() + static_cast<std::ptrdiff_t>(handle.index);
    path->insert(at, {place, handle.position.height});
  }
  return drawing;
}

}  // namespace

std::vector<ShapeHandle> handlesOf(const Scene& scene, const Item& item, Time time) {
  const Ellipsoid& on = scene.settings.home.ellipsoid;
  if (const auto* ring = item.as<Ring>())
    return handlesOf(*ring, positionAt(scene, item, time).place, on);
  std::vector<ShapeHandle> handles;
  if (const auto* image = item.as<GroundImage>()) {
    for (const LatLon corner : image->corners)
      handles.push_back({Kind::kVertex, {corner}, 0, handles.size()});
  }
  if (const auto* drawing = item.as<Drawing>()) handles = handlesOf(*drawing, on);
  for (ShapeHandle& handle : handles) {
    if (item.clamped) handle.position = {handle.position.place};
  }
  return handles;
}

Item withHandleAt(const Scene& scene, Item item, const ShapeHandle& handle, LatLon place,
                  Time time) {
  const Ellipsoid& on = scene.settings.home.ellipsoid;
  if (const auto* ring = item.as<Ring>()) {
    const Course course = courseBetween(positionAt(scene, item, time).place, place, on);
    item.shape = Shape(withHandleAt(*ring, handle.kind, course, on));
  } else if (const auto* drawing = item.as<Drawing>()) {
    item.shape = Shape(withHandleAt(*drawing, handle, place, on));
  } else if (const auto* image = item.as<GroundImage>();
             image && handle.index < image->corners.size()) {
    GroundImage moved = *image;
    moved.corners[handle.index] = place;
    item.shape = Shape(std::move(moved));
  }
  return item;
}

std::optional<Item> withoutVertex(Item item, const ShapeHandle& handle) {
  const auto* original = item.as<Drawing>();
  if (!original || original->kind == Drawing::Kind::kSectorGrid || handle.kind != Kind::kVertex)
    return std::nullopt;
  Drawing drawing = *original;
  Figure& figure = drawing.figure;
  Path* path = pathOf(figure, handle);
  if (!path) return std::nullopt;

  const std::size_t fewest = handle.path == 0 ? 1 : handle.path <= figure.lines.size() ? 2 : 3;
  const bool whole = path->size() <= fewest;
  ShapeHandle first = handle;
  if (whole) first.index = 0;
  for (std::size_t count = whole ? path->size() : 1; count > 0; --count) {
    if (const auto name = nameOf(drawing, first)) drawing.waypointNames.erase(*name);
    path->erase(path->begin() + static_cast<std::ptrdiff_t>(first.index));
  }

  std::erase(figure.lines, Path());
  std::erase_if(figure.areas, [](const Polygon& area) { return area.outer.empty(); });
  for (Polygon& area : figure.areas) std::erase(area.holes, Path());
  if (figure == Figure()) return std::nullopt;
  item.shape = Shape(std::move(drawing));
  return item;
}

}  // namespace tellurion::scene
