#include "io/exchange/read/item_maker.h"

#include <algorithm>

#include "assets/symbols.h"
#include "base/text.h"
#include "io/exchange/colours.h"
#include "io/exchange/read/lines.h"
#include "io/length_units.h"
#include "scene/node.h"

namespace tellurion {
namespace {

using scene::Drawing;
using scene::Item;

constexpr double kLongestRadius = 20'000'000;
constexpr double kTallestMast = 1e6;
constexpr double kFastest = 1e5;
constexpr double kHighest = 1e10;
constexpr double kSimpleStyleFillOpacity = 0.6;

// Another program may have changed the feature since its recipe was written.
bool suits(const Drawing& drawing, const Geometry& geometry, bool restored) {
  const scene::Figure& figure = geometry.figure;
  const bool onlyLines = figure.points.empty() && figure.areas.empty();
  switch (drawing.kind) {
    case Drawing::Kind::kCorridor:
    case Drawing::Kind::kArrow:
      return restored && onlyLines && drawing.widthMetres > 0;
    case Drawing::Kind::kSectorGrid:
      return restored && figure.areas.size() == 1 && figure.areas[0].outer.size() == 4;
    case Drawing::Kind::kRoute:
      return onlyLines;
    case Drawing::Kind::kText:
      return geometry.isPoint();
    default:
      return restored || drawing != Drawing();
  }
}

}  // namespace

// A Shapefile holds a long one in several fields.
std::optional<Recipe> ItemMaker::takeRecipe(const Feature& feature, Item& item) {
  std::string text;
  properties_.take(Role::kRecipe, [&](std::string_view part, const RoleColumn&) {
    text += part;
    return false;
  });
  if (text.empty()) return std::nullopt;
  auto recipe = readRecipe(text, feature, item);
  if (recipe) properties_.takeAll(Role::kRecipe);
  return recipe;
}

// A length may state its own unit.
std::optional<double> ItemMaker::number(std::string_view text, const RoleColumn& column,
                                        bool isLength) const {
  if (properties_.isJson(column)) {
    const auto value = numberIn(text);
    return value ? std::optional(*value * column.unit) : std::nullopt;
  }
  const std::size_t end = text.find_last_of("0123456789") + 1;
  const std::string_view suffix = trimmed(text.substr(end));
  const auto unit = suffix.empty() || suffix == "°" ? column.unit
                    : isLength                      ? metresPerUnit(suffix)
                                                    : std::nullopt;
  const auto value = numberInCell(text.substr(0, end), conventions.mark);
  return value && unit ? std::optional(*value * *unit) : std::nullopt;
}

std::optional<double> ItemMaker::takeNumber(Role role, double least, double most) {
  std::optional<double> value;
  properties_.take(role, [&](std::string_view text, const RoleColumn& column) {
    value = number(text, column,
                   role == Role::kRadius || role == Role::kInnerRadius ||
                       role == Role::kSensorHeight || role == Role::kTargetHeight);
    if (value && *value >= least && *value <= most) return true;
    value.reset();
    note_(fmt::format(
        "{} '{}' is not one clear number from {:.0f} to {:.0f}, so it is only an attribute.",
        properties_.keyOf(column), text, least, most));
    return false;
  });
  return value;
}

void ItemMaker::takeSymbol(Item& item) {
  properties_.take(Role::kSymbol, [&](std::string_view text, const RoleColumn& column) {
    const auto [known, isNew] = symbols_.try_emplace(std::string(trimmed(text)));
    if (isNew) {
      // Garmin's "Flag, Blue" is our "flag".
      std::string civil = lowerCase(known->first.substr(0, known->first.find(',')));
      std::ranges::replace(civil, ' ', '-');
      known->second = meaningOf(known->first) ? known->first : meaningOf(civil) ? civil : "";
      const std::string key = lowerCase(properties_.keyOf(column));
      if (known->second.empty() && (key == "symbol" || key == "sidc")) {
        note_(fmt::format("'{}' is not a known symbol, so it is only an attribute.", text));
      }
    }
    if (!known->second.empty()) item.symbol = known->second;
    return !known->second.empty();
  });
}

void ItemMaker::takeStyle(Item& item, bool isMarker) {
  scene::Style& style = item.style;
  const auto takeColour = [&](Role role, Rgba& colour) {
    return properties_.take(role, [&](std::string_view text, const RoleColumn&) {
      const auto read = colourIn(text);
      colour = read.value_or(colour);
      return read.has_value();
    });
  };
  if (takeColour(isMarker ? Role::kMarkerColour : Role::kStroke, style.stroke) ||
      takeColour(Role::kColour, style.stroke) ||
      takeColour(isMarker ? Role::kStroke : Role::kMarkerColour, style.stroke)) {
    style.fill = {style.stroke.r, style.stroke.g, style.stroke.b, style.fill.a};
  }
  if (takeColour(Role::kFill, style.fill) && style.fill.a == 255) {
    style.fill = withOpacity(style.fill, kSimpleStyleFillOpacity);
  }
  if (const auto share = takeNumber(Role::kStrokeOpacity, 0, 1))
    style.stroke = withOpacity(style.stroke, *share);
  if (const auto share = takeNumber(Role::kFillOpacity, 0, 1))
    style.fill = withOpacity(style.fill, *share);
  if (const auto width = takeNumber(Role::kStrokeWidth, 0, kWidestStroke))
    style.width = static_cast<float>(*width);
  properties_.take(Role::kMarkerSize, [&](std::string_view size, const RoleColumn&) {
    if (size == "small") style.symbolScale = 0.75F;
    if (size == "large") style.symbolScale = 1.5F;
    return size == "small" || size == "medium" || size == "large";
  });
}

void ItemMaker::takeHeight(Item& item) {
  const bool known = item.position.height != scene::Position().height;
  properties_.take(Role::kHeight, [&](std::string_view text, const RoleColumn& column) {
    // The geometry's own height outranks it.
    if (known) return false;
    const auto metres = number(text, column, true);
    if (!metres || std::abs(*metres) > kHighest) return false;
    item.position.height = {*metres, column.datum};
    item.clamped = !column.aloft;
    return true;
  });
}

std::optional<scene::Sensor> ItemMaker::takeSensor(scene::Sensor sensor) {
  bool shown = false;
  properties_.take(Role::kCoverage, [&](std::string_view text, const RoleColumn& column) {
    const std::string word = lowerCase(trimmed(text));
    shown = word == "true" || word == "yes" || word == "1";
    if (shown || word == "false" || word == "no" || word == "0") return true;
    note_(fmt::format("{} '{}' is neither true nor false, so it is only an attribute.",
                      properties_.keyOf(column), text));
    return false;
  });
  if (!shown) return std::nullopt;
  sensor.eyeMetres = takeNumber(Role::kSensorHeight, 0, kTallestMast).value_or(sensor.eyeMetres);
  if (const auto metres = takeNumber(Role::kTargetHeight, 0, kTallestMast))
    sensor.target = {*metres, Datum::kGround};
  return sensor;
}

void ItemMaker::takeRing(Item& item, const std::optional<Recipe>& recipe) {
  scene::Ring ring = recipe ? recipe->ring : scene::Ring();
  ring.outerMetres = takeNumber(Role::kRadius, 0, kLongestRadius).value_or(0);
  if (ring.outerMetres == 0) return;
  ring.innerMetres =
      takeNumber(Role::kInnerRadius, 0, std::nextafter(ring.outerMetres, 0)).value_or(0);
  if (const auto sweep = takeNumber(Role::kSweep, 0, 360); sweep > 0) ring.sweep = Degrees(*sweep);
  ring.bearing = Degrees(takeNumber(Role::kBearing, -360, 360).value_or(0));
  ring.sensor = takeSensor(recipe ? recipe->sensor : scene::Sensor());
  item.shape = scene::Shape(ring);
}

void ItemMaker::takeMotion(Item& item, std::optional<scene::Time> since) {
  if (!properties_.has(Role::kSpeed) || !properties_.has(Role::kCourse)) return;
  const auto speed = takeNumber(Role::kSpeed, 0, kFastest);
  const auto course = speed ? takeNumber(Role::kCourse, -360, 360) : std::nullopt;
  if (course) {
    item.motion = scene::Motion{*speed, Degrees(*course), since};
  } else {
    properties_.giveBack(Role::kSpeed);
  }
}

void ItemMaker::takeModel(Item& item) {
  std::string file;
  properties_.take(Role::kModel, [&](std::string_view link, const RoleColumn&) {
    file = models.fileOf(trimmed(link));
    return !file.empty();
  });
  if (file.empty()) return;
  scene::Node node{.model = scene::ModelUse{.file = std::move(file)}};
  node.heading = Degrees(takeNumber(Role::kHeading, -360, 360).value_or(0));
  node.pitch = Degrees(takeNumber(Role::kPitch, -360, 360).value_or(0));
  node.roll = Degrees(takeNumber(Role::kRoll, -360, 360).value_or(0));
  // One number, or one for each axis.
  properties_.take(Role::kScale, [&](std::string_view text, const RoleColumn& column) {
    std::vector<double> factors;
    for (std::string_view rest = trimmed(text); !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find(' '));
      factors.push_back(number(word, column, false).value_or(0));
      rest = trimmed(rest.substr(word.size()));
    }
    if (factors.size() == 1) factors.resize(3, double{factors[0]});
    if (factors.size() == 3 && std::ranges::all_of(factors, [](double f) {
          return std::abs(f) >= 1e-6 && std::abs(f) <= 1e6;
        })) {
      node.scale = {factors[0], factors[1], factors[2]};
      return true;
    }
    note_(fmt::format("{} '{}' is not one factor or three, so it is only an attribute.",
                      properties_.keyOf(column), text));
    return false;
  });
  item.node = std::move(node);
}

void ItemMaker::takeGeometry(Feature& feature, Draft& draft, std::optional<Recipe>& recipe) {
  Item& item = draft.item;
  Drawing& drawing = draft.drawing;
  if (conventions.measures && !(recipe && recipe->measuredTimes)) feature.times.clear();
  const bool restored = recipe && recipe->source;
  if (restored) {
    feature.figure = std::move(*recipe->source);
    if (draft.centre && feature.isPoint()) feature.figure.points[0].place = *draft.centre;
  }
  if (recipe && suits(recipe->drawing, feature, restored)) {
    if (!drawing.waypointNames.empty() && !restored)
      recipe->drawing.waypointNames = drawing.waypointNames;
    drawing = std::move(recipe->drawing);
  }

  if (auto track = trackOf(feature, note_)) {
    item.position = track->segments[0][0].position;
    track->trail = recipe ? recipe->trail : draft.trail;
    item.track = std::move(*track);
    return;
  }
  dropLoneVertices(feature.figure);
  if (feature.isPoint()) {
    item.position = feature.figure.points[0];
    takeHeight(item);
    if (drawing.kind == Drawing::Kind::kText) item.shape = scene::Shape(std::move(drawing));
    if (!item.shape) takeRing(item, recipe);
    takeMotion(item, recipe ? recipe->since : std::nullopt);
  } else if (!item.shape) {
    drawing.figure = std::move(feature.figure);
    if (conventions.straightInDegrees && !restored) followStraightEdges(drawing.figure);
    if (drawing.waypointNames.size() != countVertices(drawing.figure.lines))
      drawing.waypointNames.clear();
    item.shape = scene::Shape(std::move(drawing));
  }
}

std::optional<MadeItem> ItemMaker::make(Feature& feature, Draft&& draft) {
  properties_.start(feature);
  Item& item = draft.item;
  std::optional<Recipe> recipe = takeRecipe(feature, item);
  if (recipe && recipe->isLabel) return std::nullopt;
  takeGeometry(feature, draft, recipe);
  if (recipe) item.clamped = recipe->clamped.value_or(item.clamped);
  if (item.name.empty()) {
    properties_.take(Role::kName, [&](std::string_view name, const RoleColumn&) {
      item.name = name;
      return true;
    });
  }
  if (!item.as<Drawing>()) takeModel(item);
  takeSymbol(item);
  takeStyle(item, !item.shape && !item.track);
  std::string_view layer;
  // OpenStreetMap numbers the layers of bridges and tunnels.
  properties_.take(Role::kLayer, [&](std::string_view name, const RoleColumn&) {
    if (!numberIn(name)) layer = name;
    return !layer.empty();
  });
  item.attributes = properties_.rest();
  return MadeItem{std::move(item), layer};
}

}  // namespace tellurion
