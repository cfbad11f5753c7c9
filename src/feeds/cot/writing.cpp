#include "feeds/cot/writing.h"

#include <algorithm>
#include <cmath>

#include "feeds/cot/event.h"
#include "feeds/cot/types.h"
#include "feeds/cot/xml.h"
#include "feeds/live_layer.h"
#include "feeds/xml_writing.h"
#include "geo/geoid.h"
#include "scene/figures.h"
#include "scene/paths.h"

namespace tellurion::feeds::cot {
namespace {

using scene::Position;

constexpr scene::Seconds kUsualLife{60};

double rounded(double number, double partsInOne) {
  return std::round(number * partsInOne) / partsInOne + 0.0;
}

std::string degreesText(double degrees) {
  return decimalText(rounded(std::remainder(degrees, 360), 1e9));
}

// A height above the ground is unknown to TAK, which then draws the thing on its own terrain.
std::optional<double> haeOf(const Position& at) {
  if (at.height.datum == Datum::kEllipsoid) return rounded(at.height.metres, 1e3);
  static const Result<Geoid> kGeoid = Geoid::egm96();
  if (at.height.datum == Datum::kGround || !kGeoid) return std::nullopt;
  return rounded(kGeoid->toEllipsoid(MslHeight(at.height.metres), at.place).metres, 1e3);
}

std::string vertexText(const Position& at) {
  const std::string text =
      degreesText(at.place.lat.degrees) + ',' + degreesText(at.place.lon.degrees);
  const auto hae = haeOf(at);
  return hae ? text + ',' + decimalText(*hae) : text;
}

std::string argbText(Rgba colour) {
  return std::to_string(static_cast<std::int32_t>(std::uint32_t{colour.a} << 24 | colour.r << 16 |
                                                  colour.g << 8 | colour.b));
}

struct Heading {
  std::string_view uid, type, how;
  scene::Time time, start, stale;
  Position point;
  double errorMetres = kUnknown;
};

// Gives its <detail>.
pugi::xml_node addEvent(pugi::xml_document& document, const Heading& heading,
                        const Writing& writing) {
  pugi::xml_node event = document.append_child("event");
  addAttribute(event, "version", "2.0");
  addAttribute(event, "uid", heading.uid);
  addAttribute(event, "type", heading.type);
  addAttribute(event, "how", heading.how);
  addTime(event, "time", heading.time);
  addTime(event, "start", heading.start);
  addTime(event, "stale", heading.stale);
  const pugi::xml_node point = event.append_child("point");
  addAttribute(point, "lat", degreesText(heading.point.place.lat.degrees));
  addAttribute(point, "lon", degreesText(heading.point.place.lon.degrees));
  addNumber(point, "hae", haeOf(heading.point).value_or(kUnknown));
  addNumber(point, "ce", heading.errorMetres);
  addNumber(point, "le", kUnknown);
  pugi::xml_node detail = event.append_child("detail");
  if (writing.tagged)
    addTime(detail.append_child("_flow-tags_"), ownFlowTag().c_str(), heading.time);
  return detail;
}

class Writer {
 public:
  Writer(const Report& report, const Writing& writing)
      : report_(report), writing_(writing), style_(report.style.value_or(scene::Style())) {}

  std::vector<Written> write() && {
    const auto* ring = std::get_if<scene::Ring>(report_.shape.get());
    const auto* drawing = std::get_if<scene::Drawing>(report_.shape.get());
    if (drawing != nullptr && drawing->kind == scene::Drawing::Kind::kRoute) {
      std::size_t vertex = 0;
      for (const scene::Path& line : drawing->figure.lines) addRoute(line, *drawing, vertex);
    } else if (drawing != nullptr && drawing->kind != scene::Drawing::Kind::kText) {
      for (scene::PartName& cell : scene::partNamesOf(*drawing))
        cells_.push_back(std::move(cell.text));
      addFigure(scene::figureOf(*drawing));
    } else if (report_.position && ring != nullptr) {
      addRing(*ring, *report_.position);
    } else if (report_.position) {
      addMarker(*report_.position, drawing != nullptr);
    }
    return std::move(written_);
  }

 private:
  std::string_view attribute(std::string_view key) const {
    return report_.attributes.find(key).value_or(scene::Attributes::Value()).text;
  }

  // TAK shows no attributes but remarks, so the others are listed there.
  std::string remarks() const {
    std::string text(attribute(kRemarksKey));
    if (!attribute(kTypeKey).empty()) return text;
    const auto values = report_.attributes.values();
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::string& key = report_.attributes.key(i);
      if (key == kRemarksKey || key == kUidKey || values[i].text.empty()) continue;
      if (!text.empty()) text += '\n';
      text.append(key == "description" ? "" : key + ": ").append(values[i].text);
    }
    return text;
  }

  pugi::xml_node begin(std::string type, const Position& point) {
    Written& next = written_.emplace_back(Written{report_.uid, std::move(type)});
    if (written_.size() > 1) next.uid += '.' + std::to_string(written_.size());
    document_.reset();
    return addEvent(
        document_,
        {next.uid, next.type, writing_.planned ? "h-e" : "m-g", report_.time,
         report_.start.value_or(report_.time), report_.stale.value_or(report_.time + kUsualLife),
         point, numberIn(attribute("accuracy_m")).value_or(kUnknown)},
        writing_);
  }

  void end(pugi::xml_node detail, std::string_view part = {}) {
    std::string name = report_.name.value_or(report_.uid);
    if (!part.empty()) name.append(name.empty() ? "" : " ").append(part);
    addAttribute(detail.append_child("contact"), "callsign", name);
    if (written_.size() == 1) addText(detail, "remarks", remarks());
    if (!style_.labelled) detail.append_child("hideLabel");
    if (writing_.archived) detail.append_child("archive");
    written_.back().xml = printed(document_.first_child());
  }

  void addStroke(pugi::xml_node detail, Rgba fill) const {
    const auto add = [&](const char* name, std::string_view value) {
      addAttribute(detail.append_child(name), "value", value);
    };
    add("strokeColor", argbText(style_.stroke));
    add("strokeWeight", decimalText(rounded(style_.width, 10)));
    add("fillColor", argbText(fill));
    if (style_.dash != scene::Dash::kSolid)
      add("strokeStyle", style_.dash == scene::Dash::kDashed ? "dashed" : "dotted");
    add("labels_on", "false");
  }

  void addFence(pugi::xml_node detail) const {
    const std::string alert = lowerCase(attribute(kAlertKey));
    if (alert != "entry" && alert != "exit" && alert != "both") return;
    const pugi::xml_node fence = detail.append_child("__geofence");
    addAttribute(fence, "trigger", alert == "entry" ? "Entry" : alert == "exit" ? "Exit" : "Both");
    addAttribute(fence, "monitor", "All");
    addAttribute(fence, "tracking", "true");
    addAttribute(fence, "boundingSphere", "75000");
    const auto* ring = std::get_if<scene::Ring>(report_.shape.get());
    const bool hasLimits = ring != nullptr && ring->floor && ring->ceiling;
    const auto low = hasLimits ? haeOf({report_.position->place, *ring->floor}) : std::nullopt;
    const auto high = hasLimits ? haeOf({report_.position->place, *ring->ceiling}) : std::nullopt;
    addAttribute(fence, "elevationMonitored", low && high ? "true" : "false");
    if (!low || !high) return;
    addNumber(fence, "minElevation", *low);
    addNumber(fence, "maxElevation", *high);
  }

  std::string markerType(const std::string& symbol) const {
    const std::string_view stated = attribute(kTypeKey);
    // A civil symbol says less than the type that it came with, and a military one may be newer.
    std::string type = typeOfSymbol(symbol);
    const bool isMilitary = symbol.size() >= 10 && symbol[0] < 'a';
    if ((stated.starts_with("a-") || stated.starts_with("b-")) && !report_.shape &&
        (!isMilitary || symbolOfType(stated) == symbol)) {
      return std::string(stated);
    }
    if (!type.empty()) return type;
    if (writing_.planned) return std::string(kSpotType);
    if (report_.uid.starts_with("mmsi:")) return "a-n-S-X";
    return report_.aloft || report_.uid.starts_with("icao:") ? "a-u-A" : "a-u-G";
  }

  void addMarker(const Position& at, bool isText) {
    std::string symbol = report_.symbol.value_or("");
    if (symbol.starts_with(scene::kImageSymbol)) symbol.clear();
    const std::string type = isText ? std::string(kSpotType) : markerType(symbol);
    pugi::xml_node detail = begin(type, at);
    if (report_.metresPerSecond || report_.course) {
      const pugi::xml_node track = detail.append_child("track");
      const double course = report_.course ? report_.course->degrees : 0;
      const auto& speed = report_.metresPerSecond;
      addNumber(track, "speed",
                speed ? rounded(*speed / playSpeedOf(report_.attributes), 1e3) : kUnknown);
      addNumber(track, "course",
                report_.course ? rounded(course - 360 * std::floor(course / 360), 1e3) : kUnknown);
    }
    // TAK tints a unit's symbol with this.
    if (!type.starts_with("a-"))
      addAttribute(detail.append_child("color"), "argb", argbText(style_.stroke));
    if (type == kSpotType) {
      addAttribute(detail.append_child("usericon"), "iconsetpath",
                   "COT_MAPPING_SPOTMAP/b-m-p-s-m/" + (isText ? "LABEL" : argbText(style_.stroke)));
    }
    if (!attribute(kTeamKey).empty() && !attribute(kRoleKey).empty() &&
        colourOfTeam(attribute(kTeamKey))) {
      const pugi::xml_node group = detail.append_child("__group");
      addAttribute(group, "name", attribute(kTeamKey));
      addAttribute(group, "role", attribute(kRoleKey));
    }
    if (!symbol.empty() && symbol != symbolOfType(type)) {
      const bool isMilitary = symbol.size() >= 10 && symbol[0] < 'a';
      const pugi::xml_node own = detail.append_child(isMilitary ? "__milsym" : "__tellurion");
      addAttribute(own, "id", symbol);
      if (!isMilitary) addAttribute(own, "argb", argbText(style_.stroke));
    }
    end(detail);
  }

  void addRing(const scene::Ring& ring, const Position& centre) {
    if (ring.sweep.degrees < 360 || ring.innerMetres > 0) {
      addFigure(scene::figureOf(ring, centre.place, std::max(0.5, ring.outerMetres / 2000)));
    } else {
      pugi::xml_node detail = begin("u-d-c-c", centre);
      const pugi::xml_node circle = detail.append_child("shape").append_child("ellipse");
      addNumber(circle, "major", ring.outerMetres);
      addNumber(circle, "minor", ring.outerMetres);
      addNumber(circle, "angle", 360);
      addStroke(detail, style_.fill);
      addFence(detail);
      end(detail);
    }
    if (!report_.symbol.value_or("").empty()) addMarker(centre, false);
  }

  void addPath(const scene::Path& path, bool closed, bool filled, bool fenced,
               std::string_view part = {}) {
    if (path.size() < 2) return;
    pugi::xml_node detail =
        begin("u-d-f", closed ? Position{scene::middleOf(path)} : path[path.size() / 2]);
    for (std::size_t i = 0; i < path.size() + (closed ? 1 : 0); ++i)
      addAttribute(detail.append_child("link"), "point", vertexText(path[i % path.size()]));
    addStroke(detail, filled ? style_.fill : Rgba{});
    if (fenced) addFence(detail);
    end(detail, part);
  }

  // TAK's areas have no holes, so one with any is sent as outlines.
  void addFigure(const scene::Figure& figure) {
    for (std::size_t i = 0; i < figure.areas.size(); ++i) {
      const scene::Polygon& area = figure.areas[i];
      addPath(area.outer, true, area.holes.empty(), true, i < cells_.size() ? cells_[i] : "");
      for (const scene::Path& hole : area.holes) addPath(hole, true, false, false);
    }
    for (const scene::Path& line : figure.lines) addPath(line, false, false, false);
    for (const Position& point : figure.points) addMarker(point, false);
  }

  void addRoute(const scene::Path& line, const scene::Drawing& drawing, std::size_t& vertex) {
    if (line.empty()) return;
    pugi::xml_node detail = begin("b-m-r", line[0]);
    for (std::size_t i = 0; i < line.size(); ++i, ++vertex) {
      const std::string name =
          vertex < drawing.waypointNames.size() ? drawing.waypointNames[vertex] : "";
      const bool isWaypoint = !name.empty() || i == 0 || i + 1 == line.size();
      const pugi::xml_node link = detail.append_child("link");
      addAttribute(link, "uid", written_.back().uid + ".p" + std::to_string(i));
      addAttribute(link, "callsign", name);
      addAttribute(link, "type", isWaypoint ? "b-m-p-w" : "b-m-p-c");
      addAttribute(link, "point", vertexText(line[i]));
      addAttribute(link, "remarks", "");
      addAttribute(link, "relation", "c");
    }
    const pugi::xml_node manner = detail.append_child("link_attr");
    addAttribute(manner, "color", argbText(style_.stroke));
    for (const auto& [name, value] : {std::pair{"method", "Walking"},
                                      {"direction", "Infil"},
                                      {"prefix", "CP"},
                                      {"routetype", "Primary"},
                                      {"order", "Ascending Check Points"}}) {
      addAttribute(manner, name, value);
    }
    addStroke(detail, {});
    end(detail);
  }

  const Report& report_;
  const Writing& writing_;
  scene::Style style_;
  std::vector<std::string> cells_;  // The names of a sector grid's areas.
  pugi::xml_document document_;
  std::vector<Written> written_;
};

}  // namespace

std::vector<Written> eventsOf(const Report& report, const Writing& writing) {
  return Writer(report, writing).write();
}

std::string deletionOf(std::string_view uid, std::string_view type, bool forced, scene::Time now,
                       const Writing& writing) {
  pugi::xml_document document;
  pugi::xml_node detail = addEvent(
      document, {std::string(uid) + ".gone", kDeletionType, "m-g", now, now, now + kUsualLife},
      writing);
  const pugi::xml_node link = detail.append_child("link");
  addAttribute(link, "uid", uid);
  addAttribute(link, "relation", forced ? "none" : "p-p");
  addAttribute(link, "type", type.empty() ? "none" : type);
  if (forced) detail.append_child("__forcedelete");
  return printed(document.first_child());
}

std::string controlEvent(std::string_view uid, std::string_view type, std::string_view detailXml,
                         scene::Time now) {
  pugi::xml_document document;
  addEvent(document, {uid, type, "m-g", now, now, now + kUsualLife}, {})
      .append_buffer(detailXml.data(), detailXml.size());
  return printed(document.first_child());
}

}  // namespace tellurion::feeds::cot
