#include "apps/viewer/tools/grips.h"

#include <glm/geometric.hpp>

#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/tools/selected.h"
#include "scene/measure.h"
#include "scene/motion.h"

namespace tellurion::viewer {
namespace {

using Kind = scene::ShapeHandle::Kind;

constexpr double kReach = 9;          // Points.
constexpr double kMidpointRoom = 16;  // Points.
constexpr std::size_t kMostShown = 500;
constexpr std::size_t kMostInMotion = 2000;  // More are laid out only when the camera rests.

scene::ItemPtr shapeToGrip(const Plan& plan) {
  if (plan.selection()->size() != 1) return nullptr;
  const Selected selected = selectedIn(*plan.scene(), *plan.selection());
  if (selected.unlocked.empty() || !selected.items.front()->shape) return nullptr;
  const bool layerShown = std::ranges::any_of(flatLayers(*plan.scene()), [&](const auto& flat) {
    return flat.layer == selected.layers.front() && flat.visible;
  });
  return layerShown && isShown(*selected.items.front(), plan.time()) ? selected.items.front()
                                                                     : nullptr;
}

}  // namespace

void Grips::update() {
  const scene::ItemPtr before = std::exchange(item_, shapeToGrip(canvas_.plan()));
  if (item_ == before && !(item_ && (item_->as<scene::Ring>() || moves(canvas_.scene(), *item_)))) {
    return;
  }
  all_.clear();
  if (item_) all_ = handlesOf(canvas_.scene(), *item_, canvas_.plan().time());
  shown_.clear();
  crowded_ = false;
  laidOutOn_ = nullptr;
  layOut();
}

bool Grips::layOut() {
  const Navigator& navigator = canvas_.map().navigator();
  const bool moving = navigator.moving() || navigator.dragging();
  if (all_.empty() || (moving && all_.size() > kMostInMotion)) return false;
  if (std::exchange(laidOutOn_, navigator.stage().surface) == navigator.stage().surface) {
    return false;
  }
  const glm::dvec2 size = navigator.stage().size;
  shown_.clear();
  crowded_ = false;
  for (const scene::ShapeHandle& handle : all_) {
    const auto pixel = canvas_.pixelOf(handle.position);
    // With a margin, so that those at the edge are ready when the view moves.
    if (!pixel || glm::distance(*pixel, size / 2.0) > 0.6 * glm::length(size)) continue;
    if (handle.kind == Kind::kMidpoint && std::ranges::any_of(shown_, [&](const Shown& other) {
          return glm::distance(other.pixel, *pixel) < canvas_.pixels(kMidpointRoom);
        })) {
      continue;
    }
    if (handle.kind != Kind::kMidpoint && shown_.size() == kMostShown) {
      shown_.clear();
      crowded_ = true;
      break;
    }
    shown_.push_back({handle, *pixel});
  }
  return true;
}

std::optional<scene::ShapeHandle> Grips::at(glm::dvec2 pixel) const {
  std::optional<scene::ShapeHandle> nearest;
  double least = canvas_.pixels(kReach);
  for (const Shown& shown : shown_) {
    const auto now = canvas_.pixelOf(shown.handle.position);
    if (!now || glm::distance(*now, pixel) >= least) continue;
    least = glm::distance(*now, pixel);
    nearest = shown.handle;
  }
  return nearest;
}

std::vector<Handle> Grips::drawn(const std::optional<scene::ShapeHandle>& active) const {
  std::vector<Handle> handles;
  for (const auto& [handle, pixel] : shown_) {
    const bool isActive = active && handle.kind == active->kind && handle.path == active->path &&
                          handle.index == active->index;
    handles.push_back({handle.position, isActive                         ? Handle::Look::kActive
                                        : handle.kind == Kind::kMidpoint ? Handle::Look::kMidpoint
                                                                         : Handle::Look::kVertex});
  }
  return handles;
}

scene::Item reshaped(const Canvas& canvas, const scene::Item& item,
                     const scene::ShapeHandle& handle, LatLon place) {
  scene::Item result = withHandleAt(canvas.scene(), item, handle, place, canvas.plan().time());
  const auto rounded = [&](double metres) {
    return roundedOff(metres, canvas.metresPerPoint(place));
  };
  if (result.as<scene::Ring>()) {
    scene::Ring ring = *result.as<scene::Ring>();
    if (handle.kind == Kind::kRadius) {
      ring.outerMetres = std::max(rounded(ring.outerMetres), ring.innerMetres);
    }
    if (handle.kind == Kind::kInnerRadius) {
      ring.innerMetres = std::min(rounded(ring.innerMetres), ring.outerMetres);
    }
    if (handle.kind == Kind::kBearing) ring.bearing = Degrees(std::round(ring.bearing.degrees));
    if (handle.kind == Kind::kSweep) ring.sweep = Degrees(std::ceil(ring.sweep.degrees));
    if (ring.outerMetres > 0) result.shape = scene::Shape(ring);
  } else if (handle.kind == Kind::kWidth) {
    scene::Drawing drawing = *result.as<scene::Drawing>();
    drawing.widthMetres = rounded(drawing.widthMetres);
    if (drawing.widthMetres > 0) result.shape = scene::Shape(std::move(drawing));
  }
  return result;
}

std::string figuresOf(const Canvas& canvas, const scene::Item& item, Kind kind) {
  const auto* ring = item.as<scene::Ring>();
  switch (kind) {
    case Kind::kRadius:
      return "Range " + metresText(ring->outerMetres);
    case Kind::kInnerRadius:
      return "Inner range " + metresText(ring->innerMetres);
    case Kind::kBearing:
      return "Bearing " + degreesText(ring->bearing.degrees) + " true";
    case Kind::kSweep:
      return "Sweep " + degreesText(ring->sweep.degrees);
    case Kind::kWidth:
      return "Width " + metresText(item.as<scene::Drawing>()->widthMetres);
    case Kind::kVertex:
    case Kind::kMidpoint:
      break;
  }
  const scene::Measures measures = measuresOf(canvas.scene(), item, canvas.plan().time());
  if (measures.length > 0) return "Length " + metresText(measures.length);
  return measures.area > 0 ? "Area " + areaText(measures.area) : "";
}

}  // namespace tellurion::viewer
