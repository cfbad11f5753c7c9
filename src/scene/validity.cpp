#include "scene/validity.h"

#include <algorithm>

#include "scene/animation.h"
#include "scene/fields.h"
#include "scene/film.h"
#include "scene/item_index.h"
#include "scene/node.h"
#include "scene/orbit.h"
#include "scene/paths.h"

namespace tellurion::scene {
namespace {

// Each of these is false for NaN.
bool within(double value, double least, double most = kLargest) {
  return value >= least && value <= most;
}
bool isNumber(double value) {
  return within(value, -kLargest);
}
bool isTime(Time time) {
  return isNumber(time.time_since_epoch().count());
}

const char* faultOf(const Position& position) {
  if (!within(position.place.lat.degrees, -90, 90)) return "a latitude is not between -90 and 90";
  if (!within(position.place.lon.degrees, -720, 720)) return "a longitude is out of range";
  return isNumber(position.height.metres) ? nullptr : "a height is out of range";
}

const char* faultOf(const Track& track) {
  if (track.trail && !within(track.trail->count(), 0)) return "its trail's length is out of range";
  for (const std::vector<Fix>& fixes : track.segments) {
    if (fixes.empty()) return "a segment of its track is empty";
    for (const Fix& fix : fixes) {
      if (!isTime(fix.time)) return "a time of its track is out of range";
      if (const char* fault = faultOf(fix.position)) return fault;
    }
    if (!std::ranges::is_sorted(fixes, {}, &Fix::time)) return "its track goes back in time";
  }
  return nullptr;
}

const char* faultOf(const Orbit& orbit) {
  if (!within(orbit.footprintElevation.degrees, 0, 90))
    return "its footprint's elevation is not between 0 and 90";
  return astro::faultOf(orbit.elements);
}

const char* faultOf(const Sensor& sensor) {
  if (!within(sensor.eyeMetres, 0)) return "its sensor's height is negative or too large";
  if (!within(sensor.target.metres, sensor.target.datum == Datum::kGround ? 0 : -kLargest))
    return "its sensor's target is under the ground or too high";
  if (!within(sensor.refraction, -1, 1)) return "its sensor's refraction is not between -1 and 1";
  if (!within(sensor.highestElevation.degrees, -90, 90) ||
      !within(sensor.lowestElevation.degrees, -90, sensor.highestElevation.degrees)) {
    return "its sensor's elevations are not in order between -90 and 90";
  }
  return nullptr;
}

const char* faultOf(const Ring& ring) {
  if (!within(ring.outerMetres, 0)) return "its range is negative or too large";
  if (!within(ring.innerMetres, 0, ring.outerMetres))
    return "its inner range is not between 0 and its outer range";
  if (!isNumber(ring.bearing.degrees)) return "its bearing is out of range";
  if (!within(ring.sweep.degrees, 0, 360)) return "its sweep is not between 0 and 360";
  for (const auto& height : {ring.floor, ring.ceiling}) {
    if (height && !isNumber(height->metres)) return "its floor or ceiling is out of range";
  }
  return ring.sensor ? faultOf(*ring.sensor) : nullptr;
}

const char* faultOf(const Drawing& drawing) {
  if (!within(drawing.widthMetres, 0)) return "its width is negative or too large";
  static_assert(kMaxGridSide == 200);
  if (!within(drawing.rows, 1, kMaxGridSide) || !within(drawing.columns, 1, kMaxGridSide)) {
    return "its rows or columns are not between 1 and 200";
  }
  const auto& areas = drawing.figure.areas;
  if (drawing.kind == Drawing::Kind::kSectorGrid &&
      (areas.size() != 1 || areas[0].outer.size() != 4)) {
    return "a sector grid needs one area of four corners";
  }
  const char* fault = nullptr;
  forEachVertex(drawing.figure, [&](const Position& vertex) {
    if (!fault) fault = faultOf(vertex);
  });
  return fault;
}

const char* faultOf(const GroundImage& image) {
  for (const LatLon corner : image.corners) {
    if (const char* fault = faultOf(Position{corner})) return fault;
  }
  return nullptr;
}

int depthOf(const std::vector<Layer>& layers) {
  int depth = 0;
  for (const Layer& layer : layers) depth = std::max(depth, 1 + depthOf(layer.children));
  return depth;
}

std::string clause(std::string_view kind, const std::string& name, std::string_view fault) {
  return fmt::format("{} is not valid: {}", mention(kind, name), fault);
}

const char* faultOfPlanItem(const Item& item) {
  if (!item.id) return "it has no id";
  if (!within(item.style.width, 0) || !within(item.style.symbolScale, 0)) {
    return "its line width or symbol size is negative or too large";
  }
  if (const Motion* motion = item.motion.get()) {
    if (!isNumber(motion->metresPerSecond) || !isNumber(motion->course.degrees) ||
        !isTime(motion->since.value_or(Time()))) {
      return "its speed, course or starting time is out of range";
    }
  }
  if (const Period* period = item.shownDuring.get()) {
    if (std::isunordered(period->start.time_since_epoch().count(),
                         period->end.time_since_epoch().count())) {
      return "the time in which it is shown is not a number";
    }
  }
  const char* fault = faultOf(item.position);
  if (!fault && item.track) fault = faultOf(*item.track);
  if (!fault && item.orbit) fault = faultOf(*item.orbit);
  if (!fault && item.shape)
    fault = std::visit([](const auto& shape) { return faultOf(shape); }, *item.shape);
  return fault;
}

std::optional<std::string> faultOf(const Node& node, Id own) {
  if (node.parent == own) return "its node is its own parent";
  if (node.model && node.model->file.empty()) return "its model names no file";
  if (node.sound && node.sound->file.empty()) return "its sound names no file";
  return faultOfLimits(node);
}

// Rules that join several properties are tried at each keyframe.
std::optional<std::string> faultOfKeyed(Item item) {
  const Shared<Animation> animation = std::exchange(item.animation, {});
  if (auto fault = faultOf(*animation, itemFields())) return fault;
  item.track = {};
  for (const Channel& channel : animation->channels) {
    for (const Keyframe& key : channel.keys) {
      animate(item, *animation, key.at);
      if (const auto fault = scene::faultOf(item))
        return fmt::format("at its keyframe at {} s, {}", key.at.count(), *fault);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> faultOf(const Item& item) {
  if (const char* fault = faultOfPlanItem(item)) return fault;
  if (auto fault = item.node ? faultOf(*item.node, item.id) : std::nullopt) return fault;
  return item.animation ? faultOfKeyed(item) : std::nullopt;
}

const char* faultOf(const Layer& layer) {
  if (!layer.id) return "it has no id";
  if (!layer.map.empty() && !(layer.items->empty() && layer.children.empty())) {
    return "a map cannot hold items or layers";
  }
  return within(layer.opacity, 0, 1) ? nullptr : "its opacity is not between 0 and 1";
}

const char* faultOf(const Camera& camera) {
  if (!isNumber(camera.heading.degrees) || !isNumber(camera.pitch.degrees) ||
      !isNumber(camera.roll.degrees)) {
    return "an angle of its camera is out of range";
  }
  if (!(camera.fov.degrees > 0 && camera.fov.degrees < 180))
    return "its field of view is not between 0 and 180";
  return faultOf(Position{camera.position.place, {camera.position.height.metres}});
}

std::optional<std::string> faultOf(const Settings& settings) {
  if (!within(settings.aids.contourMetres.value_or(1), 1e-3))
    return "its contour interval is not above 0";
  if (const char* fault = settings.film ? faultOf(*settings.film) : nullptr) return fault;
  const auto& [name, figure] = settings.home;
  if (name.empty() || !within(figure.equatorialRadius, 1, 1e13) ||
      !within(figure.flattening, 0, 0.9))
    return "its home needs a name, a radius of at least 1 m and a flattening from 0 to 0.9";
  if (!isTime(settings.epoch) || !isTime(settings.time.value_or(Time())))
    return "its time is out of range";
  if (const char* fault = settings.camera ? faultOf(*settings.camera) : nullptr) return fault;
  if (!within(settings.exaggeration, 0, kMaxExaggeration))
    return fmt::format("its exaggeration is not between 0 and {}", kMaxExaggeration);
  if (auto fault = settings.environment ? faultOfLimits(*settings.environment) : std::nullopt)
    return fault;
  return settings.animation ? faultOf(*settings.animation, environmentFields()) : std::nullopt;
}

std::string mention(std::string_view kind, const std::string& name) {
  return name.empty() ? fmt::format("an unnamed {}", kind)
                      : fmt::format("the {} \"{}\"", kind, name);
}

std::optional<std::string> faultOfItems(const std::vector<ItemPtr>& items) {
  for (const ItemPtr& item : items) {
    if (const auto fault = faultOf(*item)) return clause("item", item->name, *fault);
  }
  return std::nullopt;
}

std::optional<std::string> faultOfStructure(const Scene& scene) {
  if (depthOf(scene.layers) > kMaxLayerDepth) {
    return fmt::format("layers are nested past the limit of {} deep", kMaxLayerDepth);
  }
  if (countItems(scene) > kMaxItems)
    return fmt::format("a scene is limited to {} items", kMaxItems);
  if (const auto fault = faultOf(scene.settings))
    return fmt::format("the scene is not valid: {}", *fault);

  const auto layers = flatLayers(scene);
  constexpr const char* kTaken = "its id is missing or in use";
  IdSet ids;
  for (const FlatLayer& flat : layers) {
    const char* fault = ids.insert(flat.layer->id).second ? faultOf(*flat.layer) : kTaken;
    if (fault) return clause("layer", flat.layer->name, fault);
  }
  for (const Bookmark& bookmark : scene.bookmarks) {
    const char* fault =
        bookmark.id && ids.insert(bookmark.id).second ? faultOf(bookmark.camera) : kTaken;
    if (fault) return clause("bookmark", bookmark.name, fault);
  }
  if (const Id repeated = ItemIndex(layers).repeatedId()) {
    return fmt::format("two items have the id {:x}", repeated.value);
  }
  return std::nullopt;
}

}  // namespace tellurion::scene
