#include "render/markers/marker_list.h"

#include <algorithm>

#include "astro/satellites/condition.h"
#include "geo/geodesic.h"
#include "scene/figures.h"
#include "scene/motion.h"
#include "scene/node.h"
#include "scene/orbit.h"

namespace tellurion {
namespace {

using Role = Marker::Role;

Role roleOf(const scene::Item& item) {
  if (!item.visible) return Role::kNone;
  // Lamps, nameless scenery and the parts of things are not entities unless they have symbols.
  if (item.node && !item.shape && item.symbol.empty() &&
      (item.node->parent || !item.node->model || item.name.empty())) {
    return Role::kNone;
  }
  const auto* drawing = item.as<scene::Drawing>();
  if (drawing && drawing->kind == scene::Drawing::Kind::kText) return Role::kText;
  // A figure's points show its symbol.
  const bool hasPoints = drawing && !drawing->figure.points.empty();
  if (!item.shape || (!item.symbol.empty() && !hasPoints)) return Role::kSymbol;
  const bool named = item.style.labelled && !item.name.empty();
  // A grid's middle belongs to a cell's name.
  const bool isGrid = drawing && drawing->kind == scene::Drawing::Kind::kSectorGrid;
  return named && !hasPoints && !isGrid && !item.as<scene::GroundImage>() ? Role::kName
                                                                          : Role::kNone;
}

void moveTo(Marker& marker, const scene::Item& item, const scene::Position& position) {
  marker.up = upAt(position.place);
  marker.height = item.clamped ? scene::Position().height : position.height;
}

// A ring's name stands on its edge, as its centre is mostly taken by an entity.
void place(Marker& marker, const scene::Scene& scene, const scene::Item& item, scene::Time time) {
  const scene::Position position = scene::positionAt(scene, item, time);
  const auto* ring = item.as<scene::Ring>();
  if (ring && marker.role == Role::kName) {
    // Views mostly face north, and so see a whole ring's south best.
    const Degrees bearing = ring->sweep.degrees < 360 ? ring->bearing : Degrees(180);
    moveTo(
        marker, item,
        {destination(position.place, {ring->outerMetres, bearing}, scene.settings.home.ellipsoid)});
  } else {
    moveTo(marker, item, position);
  }
}

}  // namespace

void MarkerList::update(const scene::Scene& scene, const scene::ItemList& items, scene::Time time,
                        MarkerArt& art) {
  if (std::exchange(epoch_, scene.settings.epoch) != epoch_)
    replace(scene, scene::Layer().items, time, art);
  if (items != items_) replace(scene, items, time, art);
  for (Timed& timed : timed_) advance(scene, timed, time);
  if (!satellites_.empty()) advanceSatellites(time);
}

void MarkerList::replace(const scene::Scene& scene, const scene::ItemList& items, scene::Time time,
                         MarkerArt& art) {
  const scene::ItemList earlier = std::exchange(items_, items);
  // Whatever was added or removed is taken to lie before the items that both lists end with.
  const auto tail = static_cast<std::size_t>(
      std::mismatch(earlier->rbegin(), earlier->rend(), items->rbegin(), items->rend()).first -
      earlier->rbegin());
  const std::size_t oldHead = earlier->size() - tail;
  const std::size_t newHead = items->size() - tail;
  const auto at = [&](std::size_t index) {
    return markers_.begin() + static_cast<std::ptrdiff_t>(index);
  };
  if (newHead < oldHead) markers_.erase(at(newHead), at(oldHead));
  if (newHead > oldHead) markers_.insert(at(oldHead), newHead - oldHead, Marker());

  const auto isKept = [&](std::size_t index) {
    return index < std::min(oldHead, newHead) && (*earlier)[index] == (*items)[index];
  };
  const auto renumber = [&](auto& entries) {
    std::erase_if(entries,
                  [&](const auto& entry) { return entry.item < oldHead && !isKept(entry.item); });
    for (auto& entry : entries) {
      if (entry.item >= oldHead)
        entry.item = static_cast<std::uint32_t>(entry.item - oldHead + newHead);
    }
  };
  renumber(parts_);
  renumber(timed_);
  const std::size_t satellites = satellites_.size();
  renumber(satellites_);
  if (satellites_.size() != satellites) catalogue_.reset();
  for (std::uint32_t index = 0; index < newHead; ++index) {
    if (!isKept(index)) describe(scene, index, time, art);
  }
  if (!std::ranges::is_sorted(parts_, {}, &Part::item))
    std::ranges::stable_sort(parts_, {}, &Part::item);
}

void MarkerList::describe(const scene::Scene& scene, std::uint32_t index, scene::Time time,
                          MarkerArt& art) {
  const scene::Item& item = *(*items_)[index];
  Marker& marker = markers_[index];
  marker = {
      .id = item.id, .role = roleOf(item), .named = item.style.labelled && !item.name.empty()};
  marker.staged = item.node && !item.shape;
  if (marker.role == Role::kSymbol) marker.look = &art.lookOf(item);

  if (const auto* drawing = item.as<scene::Drawing>(); drawing && item.visible) {
    for (const scene::Position& point : drawing->figure.points) {
      const bool first = &point == drawing->figure.points.data();
      parts_.push_back({{.look = &art.lookOf(item),
                         .id = item.id,
                         .role = Role::kSymbol,
                         .named = marker.named && first},
                        {},
                        index});
      moveTo(parts_.back().marker, item, point);
    }
    const Role role =
        drawing->kind == scene::Drawing::Kind::kRoute ? Role::kWaypoint : Role::kPartName;
    for (scene::PartName& name : scene::partNamesOf(*drawing, scene.settings.home.ellipsoid)) {
      if (name.text.empty() || !item.style.labelled) continue;
      parts_.push_back({{.id = item.id, .role = role, .named = true}, std::move(name.text), index});
      moveTo(parts_.back().marker, item, name.position);
    }
  }
  if (marker.role == Role::kNone) return;
  if (item.orbit && !item.shape) {
    marker.orbits = true;
    satellites_.push_back(
        {index, marker.role, item.shownDuring != nullptr, item.orbit->elements.epoch});
    catalogue_.reset();
    return;
  }

  place(marker, scene, item, time);
  // What a ring follows may change without the ring changing.
  const auto* ring = item.as<scene::Ring>();
  if (!item.shownDuring && !(ring && ring->follows) && !scene::moves(scene, item)) return;
  Timed& timed = timed_.emplace_back(Timed{index, marker.role});
  if (!item.shownDuring) timed.legs = scene::Legs::of(item, epoch_);
}

void MarkerList::advance(const scene::Scene& scene, Timed& timed, scene::Time time) {
  Marker& marker = markers_[timed.item];
  const scene::Item& item = *(*items_)[timed.item];
  if (timed.legs) {
    marker.up = timed.legs->upAt(scene, item, time);
    return;
  }
  marker.role = scene::isShown(item, time) ? timed.role : Role::kNone;
  place(marker, scene, item, time);
}

void MarkerList::advanceSatellites(scene::Time time) {
  if (!catalogue_) {
    std::vector<astro::Elements> elements;
    elements.reserve(satellites_.size());
    for (const Orbiter& one : satellites_) elements.push_back((*items_)[one.item]->orbit->elements);
    catalogue_.emplace(elements);
    satellitesTime_.reset();
  }
  if (std::exchange(satellitesTime_, time) == time) return;
  const std::span places = catalogue_->placesAt(time);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Orbiter& satellite = satellites_[i];
    const bool shown = !std::isnan(places[i].metres) &&
                       (!satellite.timed || scene::isShown(*(*items_)[satellite.item], time));
    Marker& marker = markers_[satellite.item];
    marker.role = shown ? satellite.role : Role::kNone;
    marker.faded = astro::isOld(satellite.epoch, time);
    marker.up = places[i].up;
    marker.height = {places[i].metres, Datum::kEllipsoid};
  }
}

}  // namespace tellurion
