// The properties of rings and drawings.
#include <QStringList>

#include "apps/viewer/inspector/property_forms.h"
#include "scene/measure.h"
#include "scene/motion.h"
#include "scene/validity.h"

namespace tellurion::viewer {
namespace {

using scene::Drawing;
using scene::Item;
using scene::Ring;
using Names = std::vector<std::string>;
using MaybeHeight = std::optional<StatedHeight>;

constexpr StatedHeight kFirstExtrusion{100, Datum::kGround};
constexpr const char* kLengthTip = "1500, 1.5 km, 5000 ft or 3 nm";
constexpr const char* kLevelTip =
    "Above the ground at the centre (agl), sea level (msl) or the ellipsoid (hae)";

template <class Shape, class Value>
void setMember(Item& item, Value Shape::*member, const Value& value) {
  Shape shape = *item.as<Shape>();
  shape.*member = value;
  item.shape = scene::Shape(std::move(shape));
}

bool isRing(Now /*now*/, const Item& item) {
  return item.as<Ring>();
}

bool isSolid(Now /*now*/, const Item& item) {
  return item.as<Ring>() && item.as<Ring>()->form != Ring::Form::kDraped;
}

bool isOfKind(const Item& item, Drawing::Kind kind) {
  return item.as<Drawing>() && item.as<Drawing>()->kind == kind;
}

bool hasFigure(Now /*now*/, const Item& item) {
  return item.as<Drawing>() && !isOfKind(item, Drawing::Kind::kText);
}

bool isWide(Now /*now*/, const Item& item) {
  return isOfKind(item, Drawing::Kind::kCorridor) || isOfKind(item, Drawing::Kind::kArrow);
}

bool isRoute(Now /*now*/, const Item& item) {
  return isOfKind(item, Drawing::Kind::kRoute);
}

bool isGrid(Now /*now*/, const Item& item) {
  return isOfKind(item, Drawing::Kind::kSectorGrid);
}

bool encloses(Now now, const Item& item) {
  return isRing(now, item) || isWide(now, item) ||
         (hasFigure(now, item) && !item.as<Drawing>()->figure.areas.empty());
}

Result<scene::Id> entityNamed(Now now, const std::string& typed) {
  const std::string_view name = trimmed(typed);
  if (name.empty()) return scene::Id{};
  std::vector<scene::Id> found;
  for (const scene::FlatLayer& flat : flatLayers(*now.scene)) {
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (!item->shape && trimmed(item->name) == name) found.push_back(item->id);
    }
  }
  if (found.size() == 1) return found.front();
  if (found.empty()) return fail(ErrorKind::kUsage, "No entity is named '{}'.", name);
  return fail(ErrorKind::kUsage, "{} entities are named '{}'. Rename the one to follow.",
              found.size(), name);
}

std::string nameFollowed(Now now, scene::Id id) {
  const scene::ItemPtr entity = findItem(*now.scene, id);
  return !entity ? "" : entity->name.empty() ? "(an entity with no name)" : entity->name;
}

std::string joinedNames(Now /*now*/, const Names& names) {
  std::string text;
  for (const std::string& name : names) text += name + "; ";
  return text.substr(0, text.find_last_not_of("; ") + 1);
}

// One for each vertex of the route, or none.
Result<Names> waypointNamesIn(Now now, const std::string& typed) {
  Names names;
  if (trimmed(typed).empty()) return names;
  for (const QString& name : QString::fromStdString(typed).split(';')) {
    names.push_back(name.trimmed().toStdString());
  }
  std::size_t vertices = 0;
  for (const auto& line : now.first->as<Drawing>()->figure.lines) vertices += line.size();
  if (names.size() > vertices) {
    return fail(ErrorKind::kUsage, "These are {} names, and the route has {} waypoints.",
                names.size(), vertices);
  }
  names.resize(vertices);
  return names;
}

// Nothing if they differ.
MaybeHeight heightOfVertices(const Item& item) {
  MaybeHeight common;
  bool level = true;
  forEachVertex(item.as<Drawing>()->figure, [&](const scene::Position& vertex) {
    level = level && (!common || common == vertex.height);
    common = vertex.height;
  });
  return level ? common : std::nullopt;
}

void raiseVertices(Item& item, StatedHeight height) {
  Drawing drawing = *item.as<Drawing>();
  forEachVertex(drawing.figure, [&](scene::Position& vertex) { vertex.height = height; });
  item.shape = scene::Shape(std::move(drawing));
  item.clamped = height == scene::Position{}.height;
}

std::vector<Property> ringProperties() {
  const Form<double> distance = numberForm(metresText, parseDistance);
  return {
      editable(
          {.label = "Form", .applies = isRing}, choiceForm({"On the ground", "Cylinder", "Dome"}),
          [](Now, const Item& item) { return static_cast<int>(item.as<Ring>()->form); },
          [](Now, Item& item, const int& form) {
            setMember(item, &Ring::form, static_cast<Ring::Form>(form));
          }),
      editable(
          {.label = "Range", .tip = kLengthTip, .applies = isRing}, distance,
          [](Now, const Item& item) { return item.as<Ring>()->outerMetres; },
          [](Now, Item& item, const double& range) { setMember(item, &Ring::outerMetres, range); }),
      editable(
          {.label = "Inner range", .tip = kLengthTip, .applies = isRing}, distance,
          [](Now, const Item& item) { return item.as<Ring>()->innerMetres; },
          [](Now, Item& item, const double& range) { setMember(item, &Ring::innerMetres, range); }),
      editable(
          {.label = "Bearing",
           .tip = "Of the sector's middle, in degrees clockwise from true north",
           .applies = isRing},
          numberForm(degreesText, parseBearing),
          [](Now, const Item& item) { return item.as<Ring>()->bearing.degrees; },
          [](Now, Item& item, const double& bearing) {
            setMember(item, &Ring::bearing, Degrees(bearing));
          }),
      editable(
          {.label = "Sweep", .tip = "360° is a whole ring", .applies = isRing},
          rangeForm("°", 0.1, 360),
          [](Now, const Item& item) { return item.as<Ring>()->sweep.degrees; },
          [](Now, Item& item, const double& sweep) {
            setMember(item, &Ring::sweep, Degrees(sweep));
          }),
      editable(
          {.label = "Floor", .tip = kLevelTip, .whenEmpty = "The terrain", .applies = isSolid},
          heightForm(), [](Now, const Item& item) { return item.as<Ring>()->floor; },
          [](Now, Item& item, const MaybeHeight& floor) { setMember(item, &Ring::floor, floor); }),
      editable(
          {.label = "Ceiling",
           .tip = kLevelTip,
           .whenEmpty = "As high as its range",
           .applies = isSolid},
          heightForm(), [](Now, const Item& item) { return item.as<Ring>()->ceiling; },
          [](Now, Item& item, const MaybeHeight& top) { setMember(item, &Ring::ceiling, top); }),
      editable(
          {.label = "Follows",
           .tip = "The name of an entity to stay centred on",
           .whenEmpty = "Nothing",
           .applies = isRing},
          Form<scene::Id>{nameFollowed, entityNamed},
          [](Now, const Item& item) { return item.as<Ring>()->follows; },
          [](Now now, Item& item, const scene::Id& entity) {
            // Let go, it stays where it is.
            if (!entity) item.position.place = positionAt(*now.scene, item, now.time).place;
            setMember(item, &Ring::follows, entity);
          })};
}

std::vector<Property> drawingProperties() {
  const Form<int> cells = countForm(1, scene::kMaxGridSide);
  return {
      editable(
          {.label = "Width", .tip = kLengthTip, .applies = isWide},
          numberForm(metresText, parseDistance),
          [](Now, const Item& item) { return item.as<Drawing>()->widthMetres; },
          [](Now, Item& item, const double& width) {
            setMember(item, &Drawing::widthMetres, width);
          }),
      editable(
          {.label = "Waypoints",
           .tip = "Their names, in order, with semicolons between: Start; Ford; Summit",
           .whenEmpty = "No names",
           .forOneOnly = true,
           .applies = isRoute},
          Form<Names>{joinedNames, waypointNamesIn},
          [](Now, const Item& item) { return item.as<Drawing>()->waypointNames; },
          [](Now, Item& item, const Names& names) {
            setMember(item, &Drawing::waypointNames, names);
          }),
      editable(
          {.label = "Rows", .applies = isGrid}, cells,
          [](Now, const Item& item) { return item.as<Drawing>()->rows; },
          [](Now, Item& item, const int& rows) { setMember(item, &Drawing::rows, rows); }),
      editable(
          {.label = "Columns", .applies = isGrid}, cells,
          [](Now, const Item& item) { return item.as<Drawing>()->columns; },
          [](Now, Item& item, const int& columns) { setMember(item, &Drawing::columns, columns); }),
      editable(
          {.label = "Height",
           .tip = "Of every vertex: above the ground (agl), sea level (msl) or the ellipsoid (hae)",
           .whenEmpty = "Varies",
           .applies = hasFigure},
          heightForm(), [](Now, const Item& item) { return heightOfVertices(item); },
          [](Now, Item& item, const MaybeHeight& height) {
            if (height) raiseVertices(item, *height);
          }),
      editable(
          {.label = "Clamp to the ground",
           .tip = "It lies on the ground, and its heights are only kept",
           .applies = hasFigure},
          flagForm(), [](Now, const Item& item) { return item.clamped; },
          [](Now, Item& item, const bool& on) { item.clamped = on; }),
      editable(
          {.label = "Extrude",
           .tip = "Walls run from its height down to the ground",
           .applies = hasFigure},
          flagForm(), [](Now, const Item& item) { return item.as<Drawing>()->extruded; },
          [](Now, Item& item, const bool& on) {
            setMember(item, &Drawing::extruded, on);
            if (!on) return;
            // Walls of no height would not show.
            if (heightOfVertices(item) == scene::Position{}.height) {
              raiseVertices(item, kFirstExtrusion);
            }
            item.clamped = false;
          })};
}

// It is the attribute `alert`, as feeds/alerts.h reads it.
std::vector<Property> alertProperties() {
  static constexpr std::array<std::string_view, 4> kValues{"", "entry", "exit", "both"};
  return {editable(
      {.label = "Alert on",
       .tip = "Tell when a live or moving entity crosses its border",
       .applies = encloses},
      choiceForm({"Nothing", "Entry", "Exit", "Entry and exit"}),
      [](Now, const Item& item) {
        const auto value = item.attributes.find("alert");
        const auto* found =
            std::ranges::find(kValues, value ? lowerCase(trimmed(value->text)) : "");
        return found == kValues.end() ? 0 : static_cast<int>(found - kValues.begin());
      },
      [](Now, Item& item, const int& when) {
        when == 0 ? item.attributes.erase("alert")
                  : item.attributes.set("alert", {kValues.at(when)});
      })};
}

std::vector<Property> measurements() {
  return {fact(
              "Length",
              [](Now now, const Item& item) {
                return hasFigure(now, item) && !item.as<Drawing>()->figure.lines.empty();
              },
              [](Now now, const Item& item) {
                return metresText(measuresOf(*now.scene, item, now.time).length);
              }),
          fact("Area", encloses,
               [](Now now, const Item& item) {
                 return areaText(measuresOf(*now.scene, item, now.time).area);
               }),
          fact("Perimeter", encloses, [](Now now, const Item& item) {
            return metresText(measuresOf(*now.scene, item, now.time).perimeter);
          })};
}

}  // namespace

std::vector<Property> shapeProperties() {
  std::vector<Property> all = ringProperties();
  for (const auto& more : {drawingProperties(), alertProperties(), measurements()}) {
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

}  // namespace tellurion::viewer
