#include "geo/geodesic.h"
#include "io/exchange/html.h"
#include "io/exchange/read/czml_entity.h"
#include "io/exchange/read/czml_model.h"
#include "io/exchange/read/czml_positions.h"
#include "io/exchange/read/json_features.h"
#include "io/exchange/read/lines.h"
#include "io/exchange/read/pictures.h"
#include "io/tables/text_file.h"

namespace tellurion {
namespace {

using Entities = std::unordered_map<std::string_view, CzmlEntity>;

constexpr int kEllipseVertices = 180;
constexpr int kLongestChain = 8;  // References may run in a circle.

// From the start of the first interval to the end of the last.
std::optional<scene::Period> periodOf(const JsonValue& availability, Importer& importer) {
  std::string_view first = textOf(availability);
  std::string_view last = first;
  forEachIn(availability, [&](const JsonValue& interval) {
    last = textOf(interval);
    if (first.empty()) first = last;
  });
  return statedPeriod(first.substr(0, first.find('/')), last.substr(last.find('/') + 1),
                      [&](const std::string& text) { importer.note(text); });
}

// `rotation` is anticlockwise, and without it the major axis runs east and west, as Cesium has it.
scene::Path ellipseAround(LatLon centre, double major, double minor, Degrees rotation) {
  scene::Path path;
  for (int i = 0; i < kEllipseVertices; ++i) {
    const Degrees angle(360.0 * i / kEllipseVertices);
    const double along = major * std::cos(angle.radians());
    const double across = minor * std::sin(angle.radians());
    const double turn = Degrees::fromRadians(std::atan2(across, along)).degrees + rotation.degrees;
    path.push_back({destination(centre, {std::hypot(along, across), Degrees(90 - turn)})});
  }
  return path;
}

class Reader {
 public:
  Reader(Importer& importer, const Entities& entities)
      : importer_(importer), entities_(entities), pictures_(importer) {}

  void read(const CzmlEntity& entity) {
    entity_ = &entity;
    feature_.clear();
    draft_ = {.trail = scene::Seconds(0)};
    readFacts();
    for (const char* graphic : {"polygon", "polyline", "corridor", "wall", "rectangle"}) {
      if (!entity.has(graphic)) continue;
      if (readShape(graphic)) importer_.place(feature_, std::move(draft_));
      return;
    }
    readPosition(entity, feature_, 0);
    readMarker();
    addCzmlModel(entity, feature_);
    for (const char* graphic : {"ellipse", "cylinder"}) {
      if (entity.has(graphic)) readRound(graphic);
    }
    importer_.place(feature_, std::move(draft_));
  }

 private:
  std::optional<double> number(const char* graphic, const char* part) const {
    return czmlNumber(entity_->find(graphic, part));
  }
  bool is(bool wanted, const char* graphic, const char* part) const {
    return as<bool>(entity_->find(graphic, part)) == wanted;
  }

  void readFacts() {
    scene::Item& item = draft_.item;
    item.name = textOf(entity_->find("name"));
    if (item.name.empty()) item.name = textOf(czmlValue(entity_->find("label", "text"), "string"));
    if (item.name.empty()) item.name = textOf(entity_->find("id"));
    item.visible = as<bool>(entity_->find("show")).value_or(true);
    item.clamped = false;
    if (const auto period = periodOf(entity_->find("availability"), importer_))
      item.shownDuring = *period;
    if (entity_->has("id")) addProperty("id", entity_->find("id"), feature_);
    if (const auto html = as<std::string_view>(czmlValue(entity_->find("description"), "string"))) {
      feature_.add("description", feature_.keep(textOfHtml(*html)));
    }
    if (const auto properties = as<simdjson::dom::object>(entity_->find("properties"))) {
      for (auto [key, value] : *properties) addProperty(key, valueOfElement(value), feature_);
    }
  }

  void follow(std::string_view reference, Geometry& geometry, int depth) const {
    const auto target = entities_.find(reference.substr(0, reference.rfind('#')));
    if (target != entities_.end() && depth < kLongestChain)
      readPosition(target->second, geometry, depth + 1);
  }

  void readPosition(const CzmlEntity& entity, Geometry& geometry, int depth) const {
    if (const std::string_view epoch = textOf(entity.find("position", "epoch"));
        timeOfVertex(epoch) == kUnreadableTime)
      importer_.skip(unreadableTime(epoch));
    if (const auto reference = as<std::string_view>(entity.find("position", "reference"))) {
      follow(*reference, geometry, depth);
      return;
    }
    std::vector<JsonValue> values;
    values.reserve(entity.packets.size());
    for (const JsonValue& packet : entity.packets) values.push_back(packet["position"]);
    readCzmlPosition(values, importer_.settings.time.value_or(scene::Time()), geometry);
  }

  std::optional<Rgba> materialOf(const char* graphic) const {
    const JsonValue material = entity_->find(graphic, "material");
    for (const char* kind :
         {"solidColor", "polylineOutline", "polylineGlow", "polylineArrow", "polylineDash"}) {
      if (const auto colour = czmlColour(czmlValue(material, kind)["color"])) return colour;
    }
    return std::nullopt;
  }

  void readLooks(const char* graphic, bool isLine) {
    scene::Style& style = draft_.item.style;
    if (const auto colour = materialOf(graphic)) {
      style.stroke = isLine ? *colour : withOpacity(*colour, 1);
      if (!isLine) style.fill = *colour;
    }
    style.stroke = czmlColour(entity_->find(graphic, "outlineColor")).value_or(style.stroke);
    if (const auto width = number(graphic, isLine ? "width" : "outlineWidth")) {
      style.width = static_cast<float>(std::clamp(*width, 0.0, kWidestStroke));
    }
    if (is(false, graphic, "fill")) style.fill.a = 0;
    if (entity_->find(graphic, "material")["polylineDash"].is_object())
      style.dash = scene::Dash::kDashed;
  }

  void readMarker() {
    scene::Item& item = draft_.item;
    for (const auto& [graphic, part] : {std::pair("label", "fillColor"),
                                        {"billboard", "color"},
                                        {"point", "color"},
                                        {"model", "color"}}) {
      item.style.stroke = czmlColour(entity_->find(graphic, part)).value_or(item.style.stroke);
      const std::string_view reference =
          textOf(czmlValue(entity_->find(graphic, "heightReference"), "heightReference"));
      item.clamped |= reference.starts_with("CLAMP");
      if (reference.starts_with("RELATIVE")) {
        forEachVertex(feature_.figure,
                      [](scene::Position& at) { at.height.datum = Datum::kGround; });
      }
    }
    if (const auto image =
            as<std::string_view>(czmlValue(entity_->find("billboard", "image"), "uri"))) {
      item.symbol = pictures_.symbol(*image);
    }
    if (entity_->has("path") && !is(false, "path", "show")) {
      readLooks("path", true);
      const auto seconds = number("path", "trailTime");
      draft_.trail =
          seconds ? std::optional(scene::Seconds(std::max(*seconds, 0.0))) : std::nullopt;
    }
    if (entity_->has("label") && !entity_->has("billboard") && !entity_->has("point") &&
        !entity_->has("model")) {
      draft_.drawing.kind = scene::Drawing::Kind::kText;
    }
  }

  // An area lies on the ground, unless it has a height or is extruded to one.
  void raise(const char* graphic) {
    const auto extruded = number(graphic, "extrudedHeight");
    const auto height = std::max(extruded, number(graphic, "height"));
    draft_.drawing.extruded = extruded.has_value();
    draft_.item.clamped = !(height > 0) && !is(true, graphic, "perPositionHeight");
    if (height > 0) {
      forEachVertex(feature_.figure, [&](scene::Position& at) {
        at.height = {*height, Datum::kEllipsoid};
      });
    }
  }

  void readRound(const char* graphic) {
    readLooks(graphic, false);
    draft_.drawing.kind = scene::Drawing::Kind::kPlain;
    const auto length = number(graphic, "length");
    const double major = std::max({number(graphic, "semiMajorAxis"), number(graphic, "topRadius"),
                                   number(graphic, "bottomRadius")})
                             .value_or(0);
    const double minor = number(graphic, "semiMinorAxis").value_or(major);
    if (major <= 0) return;
    if (minor != major && feature_.isPoint()) {
      const Degrees rotation = Degrees::fromRadians(number(graphic, "rotation").value_or(0));
      feature_.figure = {
          .areas = {{ellipseAround(feature_.figure.points[0].place, major, minor, rotation)}}};
      raise(graphic);
      return;
    }
    if (minor != major) importer_.note("A moving ellipse becomes a circle.");
    scene::Ring ring{.outerMetres = major};
    if (const auto top = number(graphic, "extrudedHeight"))
      ring.ceiling = StatedHeight{*top, Datum::kEllipsoid};
    if (const auto bottom = number(graphic, "height"); bottom > 0 && ring.ceiling)
      ring.floor = StatedHeight{*bottom, Datum::kEllipsoid};
    if (length && feature_.isPoint()) {
      const StatedHeight middle = feature_.figure.points[0].height;
      ring.floor = StatedHeight{middle.metres - *length / 2, middle.datum};
      ring.ceiling = StatedHeight{middle.metres + *length / 2, middle.datum};
    }
    if (ring.ceiling) ring.form = scene::Ring::Form::kCylinder;
    draft_.item.shape = scene::Shape(ring);
  }

  void readRectangle() {
    const JsonValue box = entity_->find("rectangle", "coordinates");
    const bool inRadians = czmlValue(box, "wsen").is_array();
    const auto side = [&](std::size_t i) {
      return as<double>(czmlValue(box, inRadians ? "wsen" : "wsenDegrees").at(i)).value_or(NAN) /
             (inRadians ? kRadiansPerDegree : 1);
    };
    feature_.figure.areas = {{{{latLon(side(1), side(0))},
                               {latLon(side(1), side(2))},
                               {latLon(side(3), side(2))},
                               {latLon(side(3), side(0))}}}};
    if (placeOnEarth(feature_)) followStraightEdges(feature_.figure);
  }

  bool readShape(const char* graphic) {
    const std::string_view kind = graphic;
    const JsonValue positions = entity_->find(graphic, "positions");
    Geometry vertices{{.points = czmlPath(positions)}};
    forEachIn(positions["references"], [&](const JsonValue& reference) {
      Geometry target;
      follow(textOf(reference), target, 0);
      if (target.isPoint()) vertices.figure.points.push_back(target.figure.points[0]);
      if (!target.times.empty()) vertices.times = target.times;
    });
    if (!vertices.times.empty()) {
      importer_.skip("Its vertices move, and those of a drawing cannot.", draft_.item.name);
      return false;
    }
    readLooks(graphic, kind == "polyline");
    draft_.item.visible &= !is(false, graphic, "show");
    if (kind == "rectangle") readRectangle();
    if (kind == "polygon") {
      scene::Polygon& area =
          feature_.figure.areas.emplace_back(scene::Polygon{vertices.figure.points});
      for (const char* form : {"cartesian", "cartographicDegrees", "cartographicRadians"}) {
        forEachIn(entity_->find(graphic, "holes")[form],
                  [&](const JsonValue& hole) { area.holes.push_back(czmlPath(hole, form)); });
      }
    }
    if (feature_.empty()) feature_.figure.lines.push_back(std::move(vertices.figure.points));
    if (kind == "corridor") {
      draft_.drawing = {.kind = scene::Drawing::Kind::kCorridor,
                        .widthMetres = number(graphic, "width").value_or(0)};
    }
    if (kind == "polyline" || kind == "wall") {
      draft_.item.clamped = is(true, graphic, "clampToGround");
      draft_.drawing.extruded = kind == "wall";
    } else {
      raise(graphic);
    }
    return true;
  }

  Importer& importer_;
  const Entities& entities_;
  Pictures pictures_;
  const CzmlEntity* entity_ = nullptr;
  Feature feature_;
  Draft draft_;
};

}  // namespace

Result<> readCzml(Importer& importer) {
  const auto text = readText(importer.file, importer.options.encoding);
  if (!text) return failure(text);
  simdjson::dom::parser parser;
  const auto root = parseJson(parser, *text, importer.name);
  if (!root) return failure(root);
  if (!root->is_array()) {
    return fail(ErrorKind::kInvalid,
                "{}: it is JSON, but not a list of CZML packets. Export it again.", importer.name);
  }
  Entities named;
  std::deque<CzmlEntity> nameless;
  std::vector<const CzmlEntity*> entities;
  std::unordered_set<std::string_view> parents;
  std::size_t index = 0;
  forEachIn(*root, [&](const JsonValue& packet) {
    const std::string_view id = textOf(packet["id"]);
    CzmlEntity& entity = id.empty() ? nameless.emplace_back() : named[id];
    if (entity.packets.empty()) entity.index = index;
    if (entity.packets.empty() && id != "document") entities.push_back(&entity);
    entity.packets.push_back(packet);
    if (packet["parent"].is_string()) parents.insert(textOf(packet["parent"]));
    ++index;
  });
  importer.settings.time = scene::timeIn(textOf(named["document"].find("clock", "currentTime")));
  importer.line = LineOfElement{importer, *text, "", index};
  const std::size_t total = index;
  Reader reader(importer, named);
  for (const CzmlEntity* entity : entities) {
    index = entity->index;
    if (!importer.proceed(index, total)) break;
    const bool isGroup = parents.contains(textOf(entity->find("id"))) && !entity->has("position") &&
                         !entity->has("polygon") && !entity->has("polyline");
    if (!isGroup && !entity->has("delete")) reader.read(*entity);
  }
  return {};
}

}  // namespace tellurion
