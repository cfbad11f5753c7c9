#include "scene/picking.h"

#include <algorithm>

#include "geo/geodesic.h"
#include "scene/figures.h"
#include "scene/geometry/footprint.h"
#include "scene/motion.h"
#include "scene/paths.h"

namespace tellurion::scene {
namespace {

enum class Hit : std::uint8_t { kNone, kFill, kLine };

struct Probe {
  LatLon place;
  double tolerance;
  Ellipsoid body;

  bool touches(const Path& path, bool closed) const {
    return metresTo(path, closed, place, body) <= tolerance;
  }

  bool touches(const Figure& figure) const {
    bool found = std::ranges::any_of(
        figure.points, [&](const Position& point) { return touches({point}, false); });
    forEachPath(figure,
                [&](const Path& path, bool closed) { found = found || touches(path, closed); });
    return found;
  }

  Hit on(const Figure& figure) const {
    if (touches(figure)) return Hit::kLine;
    return contains(figure, place, body) ? Hit::kFill : Hit::kNone;
  }

  Hit on(const Drawing& drawing) const {
    if (drawing.kind != Drawing::Kind::kSectorGrid && drawing.widthMetres == 0)
      return on(drawing.figure);
    // Working out the true figure takes far longer than ruling it out.
    const Probe wide{place, tolerance + 2 * drawing.widthMetres, body};
    return wide.on(drawing.figure) == Hit::kNone ? Hit::kNone : on(figureOf(drawing, body));
  }

  Hit on(const Ring& ring, LatLon centre) const {
    const Footprint print(ring, body);
    const double reach = print.outer + tolerance;
    const double leastRadius = body.polarRadius() * (1 - body.flattening);  // Of a meridian.
    if (std::abs(centre.lat.radians() - place.lat.radians()) * leastRadius > reach)
      return Hit::kNone;
    const Course course = courseBetween(centre, place, body);
    if (course.metres > reach) return Hit::kNone;

    const auto onArc = [&](double radius) {
      return radius > 0 && std::abs(course.metres - radius) <= tolerance &&
             print.spans(course.bearing);
    };
    const auto onSpoke = [&](double bearing) {
      const auto at = [&](double metres) {
        return Position{destination(centre, {metres, Degrees(bearing)}, body)};
      };
      return !print.isWhole() && touches({at(print.inner), at(print.outer)}, false);
    };
    if (onArc(print.inner) || onArc(print.outer) || onSpoke(print.start) ||
        onSpoke(print.start + print.sweep)) {
      return Hit::kLine;
    }
    return contains(ring, centre, place, body) ? Hit::kFill : Hit::kNone;
  }

  Hit on(const Scene& scene, const Item& item, Time time) const {
    if (item.track && touches(Figure{.lines = trailAt(*item.track, time, body)})) return Hit::kLine;
    if (const auto* ring = item.as<Ring>()) return on(*ring, positionAt(scene, item, time).place);
    if (const auto* image = item.as<GroundImage>())
      return on(Figure{.areas = {{loopOf(image->corners)}}});
    const auto* drawing = item.as<Drawing>();
    if (!drawing) return Hit::kNone;
    return drawing->kind == Drawing::Kind::kText
               ? on(Figure{.points = {positionAt(scene, item, time)}})
               : on(*drawing);
  }
};

bool isPickable(const FlatLayer& flat) {
  return flat.visible && !flat.locked && flat.opacity > 0;
}

}  // namespace

ItemPtr pickOverlay(const Scene& scene, LatLon place, double toleranceMetres, Time time) {
  const Probe probe{place, toleranceMetres, scene.settings.home.ellipsoid};
  const auto layers = flatLayers(scene);
  ItemPtr filled;
  // NOLINTNEXTLINE(modernize-loop-convert): Clang 14 cannot compile std::views::reverse.
  for (auto flat = layers.rbegin(); flat != layers.rend(); ++flat) {
    if (!isPickable(*flat)) continue;
    for (auto each = flat->layer->items->rbegin(); each != flat->layer->items->rend(); ++each) {
      const Item& item = **each;
      const Hit hit = (item.shape || item.track) && isShown(item, time)
                          ? probe.on(scene, item, time)
                          : Hit::kNone;
      if (hit == Hit::kLine) return *each;
      if (hit == Hit::kNone) continue;
      const auto* image = item.as<GroundImage>();
      const double alpha = flat->opacity * (image ? image->tint.a : item.style.fill.a);
      if (!filled && alpha > 0) filled = *each;
      if (alpha == 255) return filled;  // Nothing shows through it.
    }
  }
  return filled;
}

std::vector<Id> selectItems(const Scene& scene, Time time,
                            const std::function<bool(const Position&)>& test, Among among) {
  std::vector<Id> selected;
  for (const FlatLayer& flat : flatLayers(scene)) {
    if (!isPickable(flat)) continue;
    for (const ItemPtr& item : *flat.layer->items) {
      if ((among == Among::kOverlays && !item->shape) || !isShown(*item, time)) continue;
      bool passes = test(positionAt(scene, *item, time));
      if (const auto* drawing = item->as<Drawing>()) {
        forEachVertex(drawing->figure, [&](const Position& vertex) {
          passes = passes || test(item->clamped ? Position{vertex.place} : vertex);
        });
      }
      if (passes) selected.push_back(item->id);
    }
  }
  return selected;
}

}  // namespace tellurion::scene
