#include <algorithm>
#include <cmath>

#include "assets/table.h"
#include "feeds/cot/reading.h"
#include "geo/geodesic.h"
#include "scene/geometry/label_place.h"

namespace tellurion::feeds::cot {
namespace {

using scene::Drawing;
using scene::Position;

constexpr double kMaxMetres = 2e7;  // Half way round the Earth.
constexpr double kMaxHeight = 1e10;
constexpr std::size_t kMaxRings = 32;
constexpr int kEllipseVertices = 96;

std::optional<Position> positionOf(std::optional<double> lat, std::optional<double> lon,
                                   std::optional<double> hae) {
  if (!lat || !lon || std::abs(*lat) > 90 || std::abs(*lon) > 180) return std::nullopt;
  Position position{latLon(*lat, *lon)};
  if (known(hae) && std::abs(*hae) < kMaxHeight) position.height = {*hae, Datum::kEllipsoid};
  return position;
}

std::optional<double> lengthOf(pugi::xml_node element, const char* name) {
  const auto metres = numberOf(element, name);
  return metres && *metres >= 0 && *metres <= kMaxMetres ? metres : std::nullopt;
}

Degrees angleOf(pugi::xml_node element, const char* name) {
  return Degrees(std::fmod(numberOf(element, name).value_or(0), 360));
}

// The vertices of a drawing or a route, each written "lat,lon" or "lat,lon,hae".
bool readLinks(pugi::xml_node detail, scene::Path& path,
               std::vector<std::string>* names = nullptr) {
  for (const pugi::xml_node link : detail.children("link")) {
    std::string_view text = attributeOf(link, "point");
    if (text.empty()) continue;
    const auto lat = numberIn(takeField(text, ',')), lon = numberIn(takeField(text, ','));
    const auto vertex = positionOf(lat, lon, numberIn(takeField(text, ',')));
    if (!vertex) return false;
    path.push_back(*vertex);
    if (names != nullptr) names->emplace_back(attributeOf(link, "callsign"));
  }
  return true;
}

void addPath(scene::Path path, bool closed, scene::Figure& figure) {
  if (path.size() > 3 && path.front().place == path.back().place) {
    path.pop_back();
    closed = true;
  }
  if (closed && path.size() > 2) {
    figure.areas.push_back({std::move(path), {}});
  } else if (path.size() > 1) {
    figure.lines.push_back(std::move(path));
  } else if (!path.empty()) {
    figure.points.push_back(path[0]);
  }
}

// Each stroke is a whole event, escaped into an attribute. Events inside those are not read.
bool readStrokes(pugi::xml_node detail, scene::Figure& figure) {
  for (const pugi::xml_node link : detail.children("link")) {
    const std::string_view text = attributeOf(link, "line");
    if (text.empty()) continue;
    pugi::xml_document stroke;
    scene::Path path;
    if (!parse(text, stroke) || !readLinks(stroke.first_child().child("detail"), path))
      return false;
    if (path.size() > 1) figure.lines.push_back(std::move(path));
  }
  return true;
}

bool readPolylines(pugi::xml_node shape, scene::Figure& figure) {
  for (const pugi::xml_node line : shape.children("polyline")) {
    scene::Path path;
    for (const pugi::xml_node point : line.children("vertex")) {
      const auto vertex = cot::positionOf(point);
      if (!vertex) return false;
      path.push_back(*vertex);
    }
    addPath(std::move(path), line.attribute("closed").as_bool(true), figure);
  }
  return true;
}

struct Ellipse {
  double major, minor;  // From the centre.
  Degrees bearing;      // Of the major axis.
};

scene::Path outlineOf(const Ellipse& ellipse, LatLon centre) {
  scene::Path path;
  for (int i = 0; i < kEllipseVertices; ++i) {
    const double turn = Degrees(360.0 * i / kEllipseVertices).radians();
    const double along = ellipse.major * std::cos(turn), across = ellipse.minor * std::sin(turn);
    const auto bearing =
        Degrees::fromRadians(ellipse.bearing.radians() + std::atan2(across, along));
    path.push_back({destination(centre, {std::hypot(along, across), bearing})});
  }
  return path;
}

// One circle is a ring. Of several, the largest is the area and the others are lines in it.
void setEllipses(std::vector<Ellipse> ellipses, pugi::xml_node fence, Report& report) {
  std::ranges::sort(ellipses, std::greater(), &Ellipse::major);
  if (ellipses.size() == 1 && ellipses[0].major == ellipses[0].minor) {
    scene::Ring ring{.outerMetres = ellipses[0].major};
    const auto low = known(numberOf(fence, "minElevation")),
               high = known(numberOf(fence, "maxElevation"));
    if (fence.attribute("elevationMonitored").as_bool() && low && high &&
        std::max(std::abs(*low), std::abs(*high)) < kMaxHeight) {
      ring.floor = {*low, Datum::kEllipsoid};
      ring.ceiling = {*high, Datum::kEllipsoid};
    }
    report.shape = scene::Shape(ring);
    return;
  }
  Drawing drawing;
  for (const Ellipse& ellipse : ellipses) {
    scene::Path path = outlineOf(ellipse, report.position->place);
    if (drawing.figure.areas.empty()) {
      drawing.figure.areas.push_back({std::move(path), {}});
    } else {
      path.push_back(path.front());
      drawing.figure.lines.push_back(std::move(path));
    }
  }
  report.shape = scene::Shape(std::move(drawing));
}

bool readEllipses(std::string_view type, pugi::xml_node detail, Report& report) {
  // A drawn ellipse states whole axes. A circle, and the CoT schema's ellipse, state halves.
  const double scale = type == "u-d-c-e" ? 0.5 : 1;
  std::vector<Ellipse> ellipses;
  for (const pugi::xml_node each : detail.child("shape").children("ellipse")) {
    const auto major = lengthOf(each, "major"), minor = lengthOf(each, "minor");
    if (!major || ellipses.size() == kMaxRings) return false;
    ellipses.push_back({*major * scale, minor.value_or(*major) * scale, angleOf(each, "angle")});
  }
  if (!ellipses.empty()) setEllipses(std::move(ellipses), detail.child("__geofence"), report);
  return true;
}

bool readBullseye(pugi::xml_node bullseye, Report& report) {
  const auto radius = lengthOf(bullseye, "distance");
  if (!radius) return false;
  report.shape = scene::Shape(scene::Ring{.outerMetres = *radius});
  report.symbol = "circle-stroked";
  const bool inward = bullseye.attribute("edgeToCenter").as_bool();
  report.style->stroke = inward ? Rgba{255, 0, 0, 255} : Rgba{0, 255, 0, 255};
  return true;
}

void readFieldOfView(pugi::xml_node sensor, Report& report) {
  const auto range = lengthOf(sensor, "range"), sweep = numberOf(sensor, "fov");
  if (!range || !sweep || !numberOf(sensor, "azimuth") || sensor.attribute("hideFov").as_bool())
    return;
  const auto part = [&](const char* name, double usual) {
    return static_cast<std::uint8_t>(
        std::lround(255 * std::clamp(numberOf(sensor, name).value_or(usual), 0.0, 1.0)));
  };
  report.style->fill = {part("fovRed", 1), part("fovGreen", 1), part("fovBlue", 1),
                        part("fovAlpha", 0.3)};
  report.shape = scene::Shape(scene::Ring{.outerMetres = *range,
                                          .bearing = angleOf(sensor, "azimuth"),
                                          .sweep = Degrees(std::clamp(*sweep, 0.0, 360.0))});
}

// The figure stays empty if the event has none.
bool readDrawing(std::string_view type, pugi::xml_node detail, Position point, Drawing& drawing) {
  scene::Path path;
  if (type == "u-rb-a") {
    const auto range = lengthOf(detail.child("range"), "value");
    if (!range || !numberOf(detail.child("bearing"), "value")) return false;
    path = {point, {destination(point.place, {*range, angleOf(detail.child("bearing"), "value")})}};
  } else if (type == "b-m-r") {
    if (!readLinks(detail, path, &drawing.waypointNames) || path.empty()) return false;
    if (path.size() > 1) {
      drawing.kind = Drawing::Kind::kRoute;
      drawing.figure.lines.push_back(std::move(path));
      return true;
    }
    drawing.waypointNames.clear();
  } else if (!readLinks(detail, path) || !readStrokes(detail, drawing.figure)) {
    return false;
  }
  addPath(std::move(path), type == "u-d-r", drawing.figure);
  return readPolylines(detail.child("shape"), drawing.figure);
}

}  // namespace

std::optional<Position> positionOf(pugi::xml_node point) {
  return positionOf(numberOf(point, "lat"), numberOf(point, "lon"), numberOf(point, "hae"));
}

bool readShape(pugi::xml_node event, Report& report) {
  const std::string_view type = attributeOf(event, "type");
  const pugi::xml_node detail = event.child("detail");
  if (type == "u-r-b-bullseye") return readBullseye(detail.child("bullseye"), report);
  readFieldOfView(detail.child("sensor"), report);
  // The shape of a unit is its outline or its uncertainty, and would take the place of its symbol.
  if (type.starts_with("a-")) return true;

  Drawing drawing;
  if (!readDrawing(type, detail, *report.position, drawing)) return false;
  if (const auto middle = scene::labelPositionOf(drawing.figure)) {
    // Routes and freehand drawings put their point at 0, 0.
    report.position = middle;
    report.shape = scene::Shape(std::move(drawing));
    return true;
  }
  return readEllipses(type, detail, report);
}

}  // namespace tellurion::feeds::cot
