#include "render/satellites/satellite_shapes.h"

#include <algorithm>
#include <cmath>

#include "astro/satellites/condition.h"
#include "render/satellites/fading.h"
#include "scene/common_ends.h"
#include "scene/motion.h"
#include "scene/orbit.h"

namespace tellurion {
namespace {

constexpr std::size_t kMostSelectedWithLines = 64, kMostSelectedWithAll = 3;
// A ground track is made anew this often in an orbit.
constexpr double kTrackStages = 128;

bool asksForShapes(const scene::Item& item) {
  const scene::Orbit* orbit = item.orbit.get();
  return orbit != nullptr &&
         (orbit->showsOrbit || orbit->showsGroundTrack || orbit->showsFootprint);
}

// In the satellite's colours, with an id of its own.
scene::Item partOf(const scene::Item& satellite, std::uint64_t part, double opacity) {
  scene::Item item{.id = {satellite.id.value ^ (part << 56)}, .style = satellite.style};
  for (Rgba* colour : {&item.style.stroke, &item.style.fill})
    colour->a = static_cast<std::uint8_t>(std::lround(colour->a * opacity));
  return item;
}

}  // namespace

// Reaching an item is slow, so only those are looked at that are new in their place.
void SatelliteShapes::Shelf::restock(const scene::ItemList& newer) {
  if (newer == items) return;
  const scene::ItemList kept = std::exchange(items, newer);
  const auto& before = *kept;
  const auto& after = *newer;
  const auto [head, tail] = scene::commonEnds(before, after);
  const std::vector<std::size_t> asked = std::exchange(asking, {});
  asking.assign(asked.begin(), std::ranges::lower_bound(asked, head));
  for (std::size_t i = head; i < after.size() - tail; ++i) {
    const bool same = i < before.size() && before[i] == after[i];
    if (same ? std::ranges::binary_search(asked, i) : asksForShapes(*after[i])) asking.push_back(i);
  }
  for (auto i = std::ranges::lower_bound(asked, before.size() - tail); i != asked.end(); ++i)
    asking.push_back(*i + after.size() - before.size());
}

void SatelliteShapes::update(const Picture& picture, bool flat) {
  const auto now =
      std::tie(picture.scene, picture.selection, picture.time, picture.pixelRatio, flat);
  auto last = std::tie(scene_, selection_, time_, pixelRatio_, flat_);
  if (now == last) return;
  last = now;
  lines_.clear();
  earlierTracks_ = std::exchange(tracks_, {});
  auto earlier = std::exchange(shelves_, {});

  std::vector<std::pair<scene::ItemPtr, const scene::Layer*>> selected;
  if (scene_ && selection_ && selection_->size() <= kMostSelectedWithLines) {
    for (const scene::Id id : *selection_) {
      const scene::ItemPtr& item = findItem(*scene_, id);
      if (item && item->orbit) selected.emplace_back(item, layerOf(*scene_, id));
    }
    std::ranges::sort(selected, {}, [](const auto& entry) { return entry.first->id.value; });
  }
  const bool inFull = selected.size() <= kMostSelectedWithAll;

  for (const auto& layer : scene_ ? flatLayers(*scene_) : std::vector<scene::FlatLayer>()) {
    shelves_.insert(earlier.extract(layer.layer->id));
    if (!layer.visible || layer.opacity <= 0) continue;
    Shelf& shelf = shelves_[layer.layer->id];
    shelf.restock(layer.layer->items);
    for (const std::size_t index : shelf.asking) {
      const scene::ItemPtr& item = (*shelf.items)[index];
      if (!selected.empty() && selection_->contains(item->id)) continue;
      add(item,
          {item->orbit->showsOrbit, item->orbit->showsGroundTrack, item->orbit->showsFootprint},
          layer.opacity, picture);
    }
    for (const auto& [item, home] : selected) {
      if (home != layer.layer) continue;
      add(item,
          {true, inFull || item->orbit->showsGroundTrack, inFull || item->orbit->showsFootprint},
          layer.opacity, picture);
    }
  }
  if (gathered_ != *draped_)
    draped_ = std::make_shared<const std::vector<scene::ItemPtr>>(gathered_);
  gathered_.clear();
}

void SatelliteShapes::add(const scene::ItemPtr& satellite, Parts parts, double opacity,
                          const Picture& picture) {
  if (!scene::isShown(*satellite, picture.time)) return;
  if (astro::isOld(satellite->orbit->elements.epoch, picture.time)) opacity *= kOldOpacity;
  if (parts.line && !flat_) {
    const bool selected = picture.selection && picture.selection->contains(satellite->id);
    lines_.push_back({satellite, Paint::of(*satellite, opacity, picture.pixelRatio, selected)});
  }
  if (parts.groundTrack || (parts.line && flat_))
    gathered_.push_back(trackOf(satellite, opacity, picture.time));
  if (parts.footprint) {
    const scene::Position at = scene::positionAt(*picture.scene, *satellite, picture.time);
    scene::Item ring = partOf(*satellite, 1, opacity);
    ring.position = {at.place};
    ring.style.width = std::min(ring.style.width, 1.0F);
    ring.shape = scene::Shape(footprintOf(*satellite->orbit, at.height.metres));
    gathered_.push_back(std::make_shared<const scene::Item>(std::move(ring)));
  }
}

// It runs from a quarter of an orbit behind to a whole one ahead.
scene::ItemPtr SatelliteShapes::trackOf(const scene::ItemPtr& satellite, double opacity,
                                        scene::Time time) {
  const scene::Seconds period = satellite->orbit->elements.period();
  const double stage = std::floor(time.time_since_epoch() / period * kTrackStages);
  tracks_.insert(earlierTracks_.extract(satellite->id));
  Track& track = tracks_[satellite->id];
  if (track.satellite == satellite && track.stage == stage && track.opacity == opacity)
    return track.item;
  const scene::Time from(period * stage / kTrackStages);
  scene::Item item = partOf(*satellite, 2, opacity);
  item.style.dash = scene::Dash::kDashed;
  scene::Drawing drawing;
  if (auto path = groundTrackOf(*satellite->orbit, {from - period / 4, from + period});
      path.size() > 1)
    drawing.figure.lines.push_back(std::move(path));
  item.shape = scene::Shape(std::move(drawing));
  track = {satellite, std::make_shared<const scene::Item>(std::move(item)), stage, opacity};
  return track.item;
}

}  // namespace tellurion
