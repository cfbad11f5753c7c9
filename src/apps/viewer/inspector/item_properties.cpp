// The properties that entities and overlays share.
#include "apps/viewer/analysis/coverage_rings.h"
#include "apps/viewer/inspector/property_forms.h"
#include "apps/viewer/space/orbit_properties.h"
#include "apps/viewer/tools/selected.h"
#include "geo/positions.h"
#include "scene/measure.h"
#include "scene/motion.h"
#include "scene/node.h"

namespace tellurion::viewer {
namespace {

using scene::Drawing;
using scene::Item;
using scene::Motion;
using scene::Ring;

bool takesSymbol(Now /*now*/, const Item& item) {
  return !item.shape || !item.symbol.empty();
}

// Its parent places it.
bool isAttached(Now now, const Item& item) {
  return item.node && item.node->parent && !item.shape && findItem(*now.scene, item.node->parent);
}

bool hasPlace(Now now, const Item& item) {
  return (!item.shape || item.as<Ring>() || isText(item)) && !isAttached(now, item);
}

bool placesItself(Now now, const Item& item) {
  const Ring* ring = item.as<Ring>();
  const bool follows = ring && ring->follows && findItem(*now.scene, ring->follows);
  return hasPlace(now, item) && !item.track && !item.orbit && !follows;
}

bool canRise(Now now, const Item& item) {
  return !isAttached(now, item) && !item.track && !item.orbit && (!item.shape || isText(item));
}

bool canMove(Now now, const Item& item) {
  return !isAttached(now, item) && !item.track && !item.orbit && (!item.shape || item.motion);
}

bool hasTrack(Now /*now*/, const Item& item) {
  return item.track && !item.track->segments.empty();
}

bool isColoured(Now /*now*/, const Item& item) {
  return !item.as<scene::GroundImage>();
}

bool hasLines(Now /*now*/, const Item& item) {
  return item.track || item.as<Ring>() || (item.as<Drawing>() && !isText(item));
}

bool isFilled(Now /*now*/, const Item& item) {
  const Drawing* drawing = item.as<Drawing>();
  return item.as<Ring>() || (drawing && (!drawing->figure.areas.empty() || drawing->extruded ||
                                         drawing->kind == Drawing::Kind::kCorridor ||
                                         drawing->kind == Drawing::Kind::kArrow));
}

Rgba opaque(Rgba colour) {
  return {colour.r, colour.g, colour.b, 255};
}

void tint(Rgba& colour, Rgba hue) {
  colour = {hue.r, hue.g, hue.b, colour.a};
}

std::uint8_t alphaOf(double percent) {
  return static_cast<std::uint8_t>(std::lround(percent * 2.55));
}

// It sets out afresh from where it is, so that a new speed or course does not make it leap.
Motion restarted(Now now, Item& item) {
  item.position.place = positionAt(*now.scene, item, now.time).place;
  Motion motion = item.motion ? *item.motion : Motion{};
  motion.since = now.time;
  return motion;
}

std::vector<Property> identity() {
  return {editable(
              {.label = "Name", .applies = anyItem}, textForm(),
              [](Now, const Item& item) { return item.name; },
              [](Now, Item& item, const std::string& name) { item.name = name; }),
          editable(
              {.label = "Symbol", .applies = takesSymbol}, textForm(Property::Kind::kSymbol),
              [](Now, const Item& item) { return item.symbol; },
              [](Now, Item& item, const std::string& code) { item.symbol = code; })};
}

std::vector<Property> location() {
  const Form<LatLon> placeForm{[](Now now, LatLon place) { return now.positionText(place); },
                               [](Now, const std::string& typed) { return parsePosition(typed); }};
  return {
      editable(
          {.label = "Position",
           .tip = "Degrees (latitude first), degrees-minutes-seconds, MGRS, UTM, a British grid "
                  "reference or a Maidenhead locator",
           .forOneOnly = true,
           .applies = placesItself},
          placeForm,
          [](Now now, const Item& item) { return positionAt(*now.scene, item, now.time).place; },
          [](Now now, Item& item, const LatLon& place) {
            if (item.motion) item.motion = restarted(now, item);
            item.position.place = place;
          }),
      fact(
          "Position",
          [](Now now, const Item& item) { return hasPlace(now, item) && !placesItself(now, item); },
          [](Now now, const Item& item) {
            return now.positionText(positionAt(*now.scene, item, now.time).place);
          }),
      editable(
          {.label = "Height",
           .tip =
               "Above the ground (agl), sea level (msl) or the ellipsoid (hae): 120, 9000 ft msl",
           .applies = canRise},
          heightForm(), [](Now, const Item& item) { return std::optional(item.position.height); },
          [](Now, Item& item, const std::optional<StatedHeight>& height) {
            item.position.height = height.value_or(scene::Position{}.height);
            item.clamped = item.position.height == scene::Position{}.height;
          }),
      editable(
          {.label = "Clamp to the ground",
           .tip = "It lies on the ground, and its heights are only kept",
           .applies =
               [](Now now, const Item& item) {
                 return (!item.shape || isText(item)) && !item.orbit && !isAttached(now, item);
               }},
          flagForm(), [](Now, const Item& item) { return item.clamped; },
          [](Now, Item& item, const bool& on) { item.clamped = on; })};
}

std::vector<Property> appearance() {
  const Form<double> percent = rangeForm(" %", 0, 100);
  return {editable(
              {.label = "Colour", .applies = isColoured}, colourForm(),
              [](Now, const Item& item) { return opaque(item.style.stroke); },
              [](Now, Item& item, const Rgba& colour) {
                // A fill that matched goes on matching.
                if (opaque(item.style.fill) == opaque(item.style.stroke)) {
                  tint(item.style.fill, colour);
                }
                tint(item.style.stroke, colour);
              }),
          editable(
              {.label = "Line width", .applies = hasLines}, rangeForm(" px", 0, 64),
              [](Now, const Item& item) { return double{item.style.width}; },
              [](Now, Item& item, const double& width) {
                item.style.width = static_cast<float>(width);
              }),
          editable(
              {.label = "Line", .applies = hasLines}, choiceForm({"Solid", "Dashed", "Dotted"}),
              [](Now, const Item& item) { return static_cast<int>(item.style.dash); },
              [](Now, Item& item, const int& dash) {
                item.style.dash = static_cast<scene::Dash>(dash);
              }),
          editable(
              {.label = "Fill", .applies = isFilled}, colourForm(),
              [](Now, const Item& item) { return opaque(item.style.fill); },
              [](Now, Item& item, const Rgba& colour) { tint(item.style.fill, colour); }),
          editable(
              {.label = "Fill opacity", .applies = isFilled}, percent,
              [](Now, const Item& item) { return std::round(item.style.fill.a / 2.55); },
              [](Now, Item& item, const double& share) { item.style.fill.a = alphaOf(share); }),
          editable(
              {.label = "Opacity",
               .applies = [](Now now, const Item& item) { return !isColoured(now, item); }},
              percent,
              [](Now, const Item& item) {
                return std::round(item.as<scene::GroundImage>()->tint.a / 2.55);
              },
              [](Now, Item& item, const double& share) {
                scene::GroundImage image = *item.as<scene::GroundImage>();
                image.tint.a = alphaOf(share);
                item.shape = scene::Shape(image);
              }),
          editable(
              {.label = "Size",
               .applies = [](Now now,
                             const Item& item) { return takesSymbol(now, item) || isText(item); }},
              rangeForm(" %", 10, 800),
              [](Now, const Item& item) { return item.style.symbolScale * 100.0; },
              [](Now, Item& item, const double& size) {
                item.style.symbolScale = static_cast<float>(size / 100);
              }),
          editable(
              {.label = "Priority",
               .tip = "Where labels compete for room, the highest shows: -100 to 100",
               .applies = anyItem},
              countForm(-100, 100), [](Now, const Item& item) { return int{item.style.priority}; },
              [](Now, Item& item, const int& priority) {
                item.style.priority = static_cast<std::int8_t>(priority);
              }),
          editable(
              {.label = "Show the label", .applies = anyItem}, flagForm(),
              [](Now, const Item& item) { return item.style.labelled; },
              [](Now, Item& item, const bool& on) { item.style.labelled = on; }),
          editable(
              {.label = "Show on the map", .applies = anyItem}, flagForm(),
              [](Now, const Item& item) { return item.visible; },
              [](Now, Item& item, const bool& on) { item.visible = on; })};
}

std::vector<Property> movement() {
  using Trail = std::optional<scene::Seconds>;
  const Form<Trail> trailForm{
      [](Now, const Trail& trail) { return trail ? durationText(trail->count()) : ""; },
      [](Now, const std::string& typed) -> Result<Trail> {
        if (trimmed(typed).empty()) return std::nullopt;
        return parseDuration(typed).map([](double seconds) { return Trail(seconds); });
      }};
  return {
      editable(
          {.label = "Speed", .tip = "12 m/s, 40 km/h, 25 mph or 8 kn", .applies = canMove},
          numberForm(speedText, parseSpeed),
          [](Now, const Item& item) { return item.motion ? item.motion->metresPerSecond : 0.0; },
          [](Now now, Item& item, const double& speed) {
            Motion motion = restarted(now, item);
            motion.metresPerSecond = speed;
            item.motion = speed > 0 ? scene::Shared(motion) : scene::Shared<Motion>();
          }),
      editable(
          {.label = "Course",
           .tip = "Degrees clockwise from true north",
           .applies = [](Now, const Item& item) { return item.motion && !item.track; }},
          numberForm(degreesText, parseBearing),
          [](Now, const Item& item) { return item.motion->course.degrees; },
          [](Now now, Item& item, const double& course) {
            Motion motion = restarted(now, item);
            motion.course = Degrees(course);
            item.motion = motion;
          }),
      editable(
          {.label = "Trail",
           .tip = "How far back the track is drawn: 90 s, 10 min, 2 h",
           .whenEmpty = "The whole track",
           .applies = hasTrack},
          trailForm, [](Now, const Item& item) { return item.track->trail; },
          [](Now, Item& item, const Trail& trail) {
            item.track = scene::Track{item.track->segments, trail};
          }),
      fact("Starts", hasTrack,
           [](Now, const Item& item) {
             return scene::timeText(item.track->segments.front().front().time);
           }),
      fact("Ends", hasTrack,
           [](Now, const Item& item) {
             return scene::timeText(item.track->segments.back().back().time);
           }),
      fact("Track", hasTrack, [](Now now, const Item& item) {
        std::size_t fixes = 0;
        for (const auto& segment : item.track->segments) fixes += segment.size();
        return fmt::format("{}, {} fix{}",
                           metresText(measuresOf(*now.scene, item, now.time).length), fixes,
                           fixes == 1 ? "" : "es");
      })};
}

}  // namespace

const std::vector<Property>& itemProperties() {
  static const std::vector<Property> kAll = [] {
    std::vector<Property> all;
    for (const auto& [section, properties] : {std::pair("", identity()),
                                              {"Location", location()},
                                              {"Orbit", orbitProperties()},
                                              {"Shape", shapeProperties()},
                                              {"Coverage", coverageProperties()},
                                              {"Appearance", appearance()},
                                              {"Movement", movement()}}) {
      for (const Property& property : properties) all.emplace_back(property).section = section;
    }
    return all;
  }();
  return kAll;
}

}  // namespace tellurion::viewer
