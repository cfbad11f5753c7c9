#include "io/exchange/recipe.h"

#include <algorithm>

#include "io/exchange/json.h"
#include "io/exchange/json_values.h"
#include "io/exchange/number_text.h"
#include "io/exchange/projection.h"
#include "io/exchange/wkt.h"
#include "scene/validity.h"

namespace tellurion {
namespace {

using scene::Drawing;
using scene::Ring;

// In the order of their enumerations.
constexpr std::array<std::string_view, 7> kKinds{"plain",    "route", "corridor", "arrow",
                                                 "boundary", "text",  "grid"};
constexpr std::array<std::string_view, 3> kForms{"draped", "cylinder", "dome"};
constexpr std::array<std::string_view, 3> kDashes{"solid", "dashed", "dotted"};
constexpr std::array<std::string_view, 3> kDatums{"msl", "hae", "agl"};
constexpr std::string_view kDatumLetters = "seg";

constexpr double kWidestMetres = 2e6;

// Sums that stay the same when another program rounds an outline, reverses it or starts it
// elsewhere, and change when it is moved, turned, scaled or reshaped.
using Fingerprint = std::array<double, 5>;

Fingerprint fingerprintOf(const scene::Figure& figure) {
  Fingerprint sums{};
  forEachVertex(figure, [&](const scene::Position& at) {
    sums[0] += 1;
    sums[1] += at.place.lon.degrees;
    sums[2] += at.place.lat.degrees;
  });
  forEachPath(figure, [&](const scene::Path& path, bool closed) {
    for (std::size_t i = 0; i < countEdges(path, closed); ++i) {
      const LatLon from = path[i].place;
      const LatLon to = path[(i + 1) % path.size()].place;
      sums[3] += std::abs(to.lon.degrees - from.lon.degrees);
      sums[4] += std::abs(to.lat.degrees - from.lat.degrees);
    }
  });
  return sums;
}

bool matches(const JsonValue& stated, const scene::Figure& outline) {
  const Fingerprint sums = fingerprintOf(outline);
  // Seven times the standard deviation that rounding to six decimals gives a sum.
  const double tolerance = 2e-6 * std::sqrt(sums[0]);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (!(std::abs(as<double>(stated.at(i)).value_or(NAN) - sums[i]) <= tolerance)) return false;
  }
  return true;
}

class Members {
 public:
  void raw(std::string_view key, std::string_view json) {
    text_ += fmt::format("{}\"{}\":{}", text_.empty() ? '{' : ',', key, json);
  }
  void number(std::string_view key, double value) { raw(key, numberText(value)); }
  void text(std::string_view key, std::string_view value) {
    raw(key, "");
    appendJsonString(text_, value);
  }
  template <class Choice, std::size_t N>
  void choice(std::string_view key, Choice value, const std::array<std::string_view, N>& names) {
    if (value != Choice{}) text(key, names[static_cast<std::size_t>(value)]);
  }
  void height(std::string_view key, const std::optional<StatedHeight>& value) {
    if (!value) return;
    raw(key, fmt::format("[{},\"{}\"]", numberText(value->metres),
                         kDatums[static_cast<int>(value->datum)]));
  }
  void time(std::string_view key, scene::Time value) {
    if (std::isfinite(value.time_since_epoch().count())) text(key, scene::timeText(value));
  }
  template <class Items, class Append>
  void list(std::string_view key, const Items& items, Append append) {
    raw(key, "[");
    for (const auto& item : items) append(text_ += text_.ends_with('[') ? "" : ",", item);
    text_ += ']';
  }

  std::string whole() && { return text_.empty() ? "" : std::move(text_ += '}'); }

 private:
  std::string text_;
};

void addSource(Members& members, const scene::Figure& source, const scene::Figure& outline) {
  std::string datums;
  bool onGround = true;
  forEachVertex(source, [&](const scene::Position& at) {
    datums += kDatumLetters[static_cast<int>(at.height.datum)];
    onGround &= at.height == scene::Position().height;
  });
  members.text("figure", wktOf({source}, !onGround));
  const bool alike = datums.find_first_not_of(datums[0]) == std::string::npos;
  if (!onGround) members.text("datums", alike ? datums.substr(0, 1) : datums);
  members.list("outline", fingerprintOf(outline),
               [](std::string& text, double sum) { appendNumber(text, sum, 1e7); });
}

// Its heights above ground are properties of the feature.
void addSensor(Members& members, const scene::Sensor& sensor) {
  const scene::Sensor usual;
  if (sensor.target.datum != Datum::kGround) members.height("target", sensor.target);
  if (sensor.refraction != usual.refraction) members.number("refraction", sensor.refraction);
  if (sensor.lowestElevation != usual.lowestElevation)
    members.number("lowest", sensor.lowestElevation.degrees);
  if (sensor.highestElevation != usual.highestElevation)
    members.number("highest", sensor.highestElevation.degrees);
}

std::optional<scene::Figure> sourceIn(const JsonValue& json) {
  Geometry source;
  if (!parseWkt(textOf(json["figure"]), Datum::kGround, source) || !placeOnEarth(source)) return {};
  const std::string_view datums = textOf(json["datums"]);
  std::size_t index = 0;
  forEachVertex(source.figure, [&](scene::Position& at) {
    if (datums.empty()) return;
    const std::size_t datum = kDatumLetters.find(datums[index++ % datums.size()]);
    if (datum != std::string_view::npos) at.height.datum = static_cast<Datum>(datum);
  });
  return std::move(source.figure);
}

template <class Choice, std::size_t N>
Choice choiceIn(const JsonValue& value, const std::array<std::string_view, N>& names) {
  return static_cast<Choice>((std::ranges::find(names, textOf(value)) - names.begin()) % N);
}

std::optional<StatedHeight> heightIn(const JsonValue& value) {
  const auto metres = as<double>(value.at(0));
  if (!metres) return std::nullopt;
  return StatedHeight{*metres, choiceIn<Datum>(value.at(1), kDatums)};
}

scene::Sensor sensorIn(const JsonValue& json) {
  scene::Sensor sensor;
  const auto read = [&](const char* key, double least, double most, double& value) {
    value = std::clamp(as<double>(json[key]).value_or(value), least, most);
  };
  sensor.target = heightIn(json["target"]).value_or(sensor.target);
  read("refraction", -1, 1, sensor.refraction);
  read("highest", -90, 90, sensor.highestElevation.degrees);
  read("lowest", -90, sensor.highestElevation.degrees, sensor.lowestElevation.degrees);
  return sensor;
}

void readLooks(const JsonValue& json, scene::Item& item) {
  item.style.dash = choiceIn<scene::Dash>(json["dash"], kDashes);
  item.style.labelled = as<bool>(json["label"]).value_or(item.style.labelled);
  item.visible = as<bool>(json["visible"]).value_or(item.visible);
  item.style.priority =
      static_cast<std::int8_t>(std::clamp(as<double>(json["priority"]).value_or(0), -128.0, 127.0));
  if (const auto scale = as<double>(json["scale"])) {
    item.style.symbolScale = static_cast<float>(std::clamp(*scale, 0.1, 10.0));
  }
  if (const auto period = periodBetween(textOf(json["from"]), textOf(json["until"])))
    item.shownDuring = *period;
}

}  // namespace

std::string recipeOf(const scene::Item& item, const Geometry& outline, const RecipeNeeds& needs,
                     scene::Time epoch) {
  Members members;
  if (const Ring* ring = item.as<Ring>()) {
    members.choice("form", ring->form, kForms);
    members.height("floor", ring->floor);
    members.height("ceiling", ring->ceiling);
    if (ring->sensor) addSensor(members, *ring->sensor);
  } else if (const Drawing* drawing = item.as<Drawing>()) {
    members.choice("kind", drawing->kind, kKinds);
    if (drawing->widthMetres != 0) members.number("width", drawing->widthMetres);
    if (drawing->rows != 1) members.number("rows", drawing->rows);
    if (drawing->columns != 1) members.number("columns", drawing->columns);
    if (drawing->extruded) members.raw("extruded", "true");
    if (!drawing->waypointNames.empty())
      members.list("waypoints", drawing->waypointNames, appendJsonString);
  }
  if (needs.source != nullptr) addSource(members, *needs.source, outline.figure);
  if (needs.measuredTimes && !outline.times.empty()) members.raw("timed", "true");
  if (item.track && item.track->trail) members.number("trail", item.track->trail->count());
  if (item.motion && item.motion->since.value_or(epoch) != scene::Time()) {
    members.time("since", item.motion->since.value_or(epoch));
  }
  members.choice("dash", item.style.dash, kDashes);
  if (item.style.priority != 0) members.number("priority", item.style.priority);
  // A column of heights above ground would otherwise lift it.
  const bool raised =
      item.position.height.datum == Datum::kGround && item.position.height.metres != 0;
  if (needs.stated ? needs.source != nullptr || (raised && item.clamped)
                   : raised || !item.clamped) {
    members.raw("clamped", item.clamped ? "true" : "false");
  }
  if (!needs.stated) {
    if (!item.style.labelled) members.raw("label", "false");
    if (!item.visible) members.raw("visible", "false");
    if (item.style.symbolScale != 1) members.number("scale", item.style.symbolScale);
    if (item.shownDuring) members.time("from", item.shownDuring->start);
    if (item.shownDuring) members.time("until", item.shownDuring->end);
  }
  return std::move(members).whole();
}

std::optional<Recipe> readRecipe(std::string_view text, const Geometry& outline,
                                 scene::Item& item) {
  thread_local simdjson::dom::parser parser;
  const JsonValue json = parser.parse(text.data(), text.size());
  if (!json.is_object()) return std::nullopt;
  readLooks(json, item);
  const auto within = [&](const char* key, double least, double most) {
    return std::clamp(as<double>(json[key]).value_or(least), least, most);
  };
  Recipe recipe{.isLabel = json["part"].is_bool(),
                .measuredTimes = json["timed"].is_bool(),
                .clamped = as<bool>(json["clamped"]),
                .since = scene::timeIn(textOf(json["since"])),
                .ring = {.form = choiceIn<Ring::Form>(json["form"], kForms),
                         .floor = heightIn(json["floor"]),
                         .ceiling = heightIn(json["ceiling"])},
                .sensor = sensorIn(json),
                .drawing = {.kind = choiceIn<Drawing::Kind>(json["kind"], kKinds),
                            .widthMetres = within("width", 0, kWidestMetres),
                            .rows = static_cast<int>(within("rows", 1, scene::kMaxGridSide)),
                            .columns = static_cast<int>(within("columns", 1, scene::kMaxGridSide)),
                            .extruded = json["extruded"].is_bool()}};
  if (json["trail"].is_number()) recipe.trail = scene::Seconds(within("trail", 0, 1e12));
  forEachIn(json["waypoints"], [&](const JsonValue& name) {
    recipe.drawing.waypointNames.emplace_back(textOf(name));
  });
  if (json["outline"].is_array() && matches(json["outline"], outline.figure))
    recipe.source = sourceIn(json);
  return recipe;
}

}  // namespace tellurion
