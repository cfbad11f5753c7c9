#include "render/drape/shape_list.h"

#include <unordered_map>
#include <utility>

#include "render/drape/image_bins.h"
#include "render/drape/ring_bins.h"
#include "scene/common_ends.h"
#include "scene/figures.h"
#include "scene/motion.h"
#include "scene/paths.h"

namespace tellurion {
namespace {

using Kind = scene::Drawing::Kind;

bool isAloft(const scene::Position& position) {
  return position.height != StatedHeight{0, Datum::kGround};
}

void addDrawing(Outlines& outlines, const scene::Item& item, const scene::Drawing& drawing,
                const Ellipsoid& on) {
  const bool asGiven = drawing.kind == Kind::kPlain || drawing.kind == Kind::kRoute ||
                       drawing.kind == Kind::kBoundary;
  outlines.figure = asGiven ? std::shared_ptr<const scene::Figure>(item.shape, &drawing.figure)
                            : std::make_shared<const scene::Figure>(scene::figureOf(drawing, on));
  const scene::Figure& figure = *outlines.figure;
  if (!figure.areas.empty()) outlines.areas = std::make_unique<ChartedPaths>(figure.areas, on);
  if (!figure.lines.empty()) outlines.lines = std::make_unique<ChartedPaths>(figure.lines, on);
  if (drawing.kind == Kind::kRoute) {
    scene::Path waypoints;
    for (const scene::Path& line : figure.lines)
      waypoints.insert(waypoints.end(), line.begin(), line.end());
    outlines.waypoints = std::make_unique<ChartedPaths>(waypoints, on);
  }
  if (item.clamped) return;
  scene::forEachVertex(figure,
                       [&](const auto& vertex) { outlines.figureAloft |= isAloft(vertex); });
}

std::shared_ptr<const Outlines> outlinesOf(const scene::Item& item, const Ellipsoid& on) {
  auto outlines = std::make_shared<Outlines>();
  if (const auto* drawing = item.as<scene::Drawing>()) addDrawing(*outlines, item, *drawing, on);
  if (const auto* image = item.as<scene::GroundImage>()) {
    outlines->lines = std::make_unique<ChartedPaths>(std::vector{borderOf(*image)}, on);
  }
  if (item.track) {
    outlines->trail = std::make_unique<ChartedPaths>(*item.track, on);
    for (const std::vector<scene::Fix>& fixes : item.track->segments) {
      outlines->trailAloft |=
          !item.clamped && std::ranges::any_of(fixes, isAloft, &scene::Fix::position);
    }
  }
  for (const auto* paths :
       {&outlines->areas, &outlines->lines, &outlines->waypoints, &outlines->trail}) {
    if (!*paths) continue;
    outlines->box = outlines->box.with((*paths)->box());
    outlines->vertices += (*paths)->vertices();
  }
  return outlines;
}

// Cut to the track's own times, so that it stays the same once the track has ended.
std::optional<scene::Period> trailOf(const scene::Track& track, scene::Time time) {
  std::optional<scene::Period> whole;
  for (const std::vector<scene::Fix>& fixes : track.segments) {
    const scene::Period part{fixes.front().time, fixes.back().time};
    whole = {std::min(part.start, whole.value_or(part).start),
             std::max(part.end, whole.value_or(part).end)};
  }
  if (!whole) return std::nullopt;
  const scene::Period trail{
      track.trail ? std::max(whole->start, time - *track.trail) : whole->start,
      std::min(whole->end, time)};
  return trail.start <= trail.end ? std::optional(trail) : std::nullopt;
}

// A fill that is meant to tint a whole ring is too faint for patches of it, so it is made stronger.
SightLook sightLookOf(const scene::Item& item, double opacity, const Picture& picture) {
  constexpr double kStrengthening = 0.6, kProvisionalStrength = 0.7;
  if (!picture.sights) return {};
  const auto found = picture.sights->byRing.find(item.id);
  if (found == picture.sights->byRing.end()) return {};
  const RingSight& sight = found->second;
  const bool filled = item.style.fill.a > 0;
  Rgba colour = filled ? item.style.fill : item.style.stroke;
  const double strength =
      255 * std::pow((filled ? colour.a : scene::Style().fill.a) / 255.0, kStrengthening);
  colour.a = static_cast<std::uint8_t>(
      std::lround(strength * opacity * (sight.provisional ? kProvisionalStrength : 1)));
  return {sight.map, colour, glm::dvec2(opacity, sight.provisional ? 0 : 1)};
}

ShownShape::Look lookOf(const scene::Item& item, double opacity, const Picture& picture) {
  const bool selected = picture.selection && picture.selection->contains(item.id);
  ShownShape::Look look{Paint::of(item, opacity, picture.pixelRatio, selected)};
  if (const auto* ring = item.as<scene::Ring>()) {
    look.centre = scene::positionAt(*picture.scene, item, picture.time);
    if (ring->sensor) look.sight = sightLookOf(item, opacity, picture);
  }
  if (item.track) look.trail = trailOf(*item.track, picture.time);
  if (const auto* image = item.as<scene::GroundImage>()) {
    const auto found = picture.scene->images.find(image->image);
    if (found != picture.scene->images.end()) look.picture = found->second;
  }
  return look;
}

// Whether its look depends on the time or on the rest of the scene.
bool isTimed(const scene::Item& item) {
  const auto* ring = item.as<scene::Ring>();
  return item.track || item.motion || item.orbit || item.shownDuring ||
         (ring && (ring->follows || ring->sensor)) || item.as<scene::GroundImage>();
}

}  // namespace

void ShapeList::update(const Picture& picture, const scene::ItemList& further) {
  const bool restyled = picture.selection != selection_ || picture.pixelRatio != pixelRatio_;
  if (!restyled && picture.scene == scene_ && picture.time == time_ && picture.sights == sights_ &&
      further == further_.items)
    return;
  further_.items = further;
  const bool moved =
      scene_ && picture.scene && scene_->settings.home != picture.scene->settings.home;
  sights_ = picture.sights;
  scene_ = picture.scene;
  selection_ = picture.selection;
  time_ = picture.time;
  pixelRatio_ = picture.pixelRatio;

  std::vector<Shelf> earlier = std::exchange(shelves_, {});
  std::unordered_map<scene::Id, std::size_t> places;
  for (std::size_t i = 0; i < earlier.size() && !moved; ++i) places.emplace(earlier[i].layer, i);
  auto layers = scene_ ? scene::flatLayers(*scene_) : std::vector<scene::FlatLayer>{};
  if (further && !further->empty()) layers.push_back({&further_, true, false, 1});
  bool changed = layers.size() != earlier.size();
  for (const scene::FlatLayer& flat : layers) {
    const auto place = places.extract(flat.layer->id);
    changed |= !place || place.mapped() != shelves_.size();
    Shelf& shelf =
        shelves_.emplace_back(place ? std::move(earlier[place.mapped()]) : Shelf{flat.layer->id});
    const double opacity = flat.visible ? flat.opacity : 0;
    const bool faded = std::exchange(shelf.opacity, opacity) != opacity;
    changed |= faded;
    if (opacity == 0) continue;
    changed |= restock(shelf, flat.layer->items);
    for (Slot& slot : shelf.slots) {
      if (restyled || faded || slot.timed || !slot.settled)
        changed |= refresh(slot, shelf, picture);
    }
  }
  if (changed) relist();
}

// Returns whether any slot came or went.
bool ShapeList::restock(Shelf& shelf, const scene::ItemList& items) {
  if (items == shelf.items) return false;
  const scene::ItemList kept = std::exchange(shelf.items, items);
  const auto& before = *kept;
  const auto& after = *items;
  // Only what lies between a common start and a common end is looked into.
  const auto [start, tail] = scene::commonEnds(before, after);

  std::vector<Slot>& slots = shelf.slots;
  const auto first = std::ranges::lower_bound(slots, start, {}, &Slot::index);
  const auto last = std::ranges::lower_bound(slots, before.size() - tail, {}, &Slot::index);
  std::unordered_map<scene::Id, Slot*> replaced;
  for (Slot& slot : std::span(first, last)) replaced.emplace(before[slot.index]->id, &slot);

  std::vector<Slot> fresh;
  for (std::size_t i = start; i < after.size() - tail; ++i) {
    const scene::Item& item = *after[i];
    if (!item.shape && !item.track) continue;
    Slot slot{};
    if (const auto found = replaced.extract(item.id)) {
      const scene::Item& old = *before[found.mapped()->index];
      if (&old == &item) {
        slot = std::move(*found.mapped());
      } else if (old.shape.get() == item.shape.get() && old.track.get() == item.track.get() &&
                 old.clamped == item.clamped) {
        slot.outlines = found.mapped()->outlines;
      }
    }
    slot.index = i;
    slot.timed = isTimed(item);
    fresh.push_back(std::move(slot));
  }
  const bool changed = first != last || !fresh.empty();
  for (Slot& slot : std::span(last, slots.end())) slot.index += after.size() - before.size();
  if (std::cmp_equal(fresh.size(), last - first)) {
    std::ranges::move(fresh, first);
  } else {
    slots.insert(slots.erase(first, last), std::move_iterator(fresh.begin()),
                 std::move_iterator(fresh.end()));
  }
  return changed;
}

// Returns whether it changed.
bool ShapeList::refresh(Slot& slot, const Shelf& shelf, const Picture& picture) {
  const scene::ItemPtr& item = (*shelf.items)[slot.index];
  slot.settled = true;
  if (!scene::isShown(*item, picture.time)) return std::exchange(slot.shown, nullptr) != nullptr;
  const ShownShape::Look look = lookOf(*item, shelf.opacity, picture);
  if (slot.shown && slot.shown->look == look) return false;

  const Ellipsoid& on = picture.scene->settings.home.ellipsoid;
  if (!slot.outlines) slot.outlines = outlinesOf(*item, on);
  slot.shown = std::make_unique<ShownShape>(ShownShape{item, slot.outlines, look});
  const auto* ring = item->as<scene::Ring>();
  ChartBox box = slot.outlines->box;
  if (ring) box = box.with(boxAround(look.centre.place, ring->outerMetres, on));
  double reach = look.paint.reach();
  if (slot.outlines->waypoints) {
    reach = std::max(look.paint.forDots().reach(), look.paint.forArrowheads().reach());
  }
  slot.entry = {box, static_cast<float>(reach),
                static_cast<float>(slot.outlines->vertices + (ring ? 2 : 0)), ++serials_,
                slot.shown.get()};
  slot.aloft = slot.outlines->figureAloft || slot.outlines->trailAloft ||
               (ring && ring->form != scene::Ring::Form::kDraped);
  return true;
}

void ShapeList::relist() {
  ++version_;
  entries_.clear();
  aloft_.clear();
  for (const Shelf& shelf : shelves_) {
    if (shelf.opacity == 0) continue;
    for (const Slot& slot : shelf.slots) {
      if (!slot.shown) continue;
      if (!slot.entry.box.empty()) entries_.push_back(slot.entry);
      if (slot.aloft) aloft_.push_back(slot.shown.get());
    }
  }
}

}  // namespace tellurion
