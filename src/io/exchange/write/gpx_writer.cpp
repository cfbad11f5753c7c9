// GPX 1.1. Its schema fixes the order of elements, and receivers insist on it.
#include <algorithm>

#include "base/wire.h"
#include "feeds/xml_writing.h"
#include "io/exchange/colours.h"
#include "io/exchange/number_text.h"
#include "io/exchange/write/exporter.h"

namespace tellurion {
namespace {

using pugi::xml_node;

constexpr std::string_view kOpening =
    R"(<gpx version="1.1" creator="Tellurion" xmlns="http://www.topografix.com/GPX/1/1")"
    R"( xmlns:gpx_style="http://www.topografix.com/GPX/gpx_style/0/2")"
    R"( xmlns:gpxx="http://www.garmin.com/xmlschemas/GpxExtensions/v3")"
    R"( xmlns:tellurion="urn:tellurion:gpx:1">)"
    "\n";

xml_node addPoint(xml_node parent, const char* name, const scene::Position& at) {
  xml_node point = parent.append_child(name);
  addAttribute(point, "lat", numberText(at.place.lat.degrees, kPartsInDegree));
  // The schema leaves out 180 itself.
  addAttribute(
      point, "lon",
      numberText(std::min(at.place.lon.degrees, 180 - 1 / kPartsInDegree), kPartsInDegree));
  if (at.height.datum != Datum::kGround)
    addText(point, "ele", numberText(at.height.metres, kPartsInMetre));
  return point;
}

void addColour(xml_node extensions, const scene::Style& style, bool isRoute) {
  xml_node line = extensions.append_child("gpx_style:line");
  addText(line, "gpx_style:color", hexOf(style.stroke));
  xml_node garmin =
      extensions.append_child(isRoute ? "gpxx:RouteExtension" : "gpxx:TrackExtension");
  if (isRoute) addText(garmin, "gpxx:IsAutoNamed", "false");
  addText(garmin, "gpxx:DisplayColor", garminNameOf(style.stroke));
}

// Gives the element's extensions, which may be empty.
xml_node addFacts(xml_node element, const Outgoing& feature) {
  std::vector<bool> written(feature.keys.size());
  const auto addOwn = [&](std::string_view key, const char* name) {
    const std::size_t at = std::ranges::find(feature.keys, key) - feature.keys.begin();
    if (at == written.size() || isBlank(feature.values[at])) return;
    const auto time = key == "time" ? scene::timeIn(feature.values[at].text) : std::nullopt;
    if (key == "time" && !time) return;
    addText(element, name, time ? scene::timeText(*time) : feature.values[at].text);
    written[at] = true;
  };
  if (feature.isPoint()) addOwn("time", "time");
  addOwn("name", "name");
  addOwn("comment", "cmt");
  addOwn("description", "desc");
  if (feature.isPoint()) addOwn("sym", "sym");
  addOwn("type", "type");
  xml_node extensions = element.append_child("extensions");
  for (std::size_t i = 0; i < written.size(); ++i) {
    if (written[i] || isBlank(feature.values[i])) continue;
    const xml_node property = addText(extensions, "tellurion:property", feature.values[i].text);
    addAttribute(property, "name", feature.keys[i]);
    if (feature.values[i].kind == PropertyKind::kJson) addAttribute(property, "json", "true");
  }
  return extensions;
}

class Writer {
 public:
  void add(const Outgoing& feature) {
    if (feature.isPoint()) {
      xml_node point = addPoint(document_, "wpt", feature.figure.points[0]);
      if (const xml_node extensions = addFacts(point, feature); !extensions.first_child())
        point.remove_child(extensions);
      moveToText(point, waypoints_);
    } else if (isGpsRoute(*feature.item)) {
      addRoute(feature);
    } else {
      addTrack(feature);
    }
  }

  std::string finish() const {
    return fmt::format("{}{}{}{}{}</gpx>\n", kXmlDeclaration, kOpening, waypoints_, routes_,
                       tracks_);
  }

 private:
  void addRoute(const Outgoing& feature) {
    const xml_node route = document_.append_child("rte");
    addColour(addFacts(route, feature), feature.item->style, true);
    const std::vector<std::string>& names = feature.item->as<scene::Drawing>()->waypointNames;
    for (std::size_t i = 0; const scene::Position& at : feature.figure.lines[0]) {
      const xml_node point = addPoint(route, "rtept", at);
      if (i < names.size() && !names[i].empty()) addText(point, "name", names[i]);
      ++i;
    }
    moveToText(route, routes_);
  }

  void addTrack(const Outgoing& feature) {
    xml_node track = document_.append_child("trk");
    addColour(addFacts(track, feature), feature.item->style, false);
    auto time = feature.times.begin();
    for (const scene::Path& line : feature.figure.lines) {
      const xml_node segment = track.append_child("trkseg");
      for (const scene::Position& at : line) {
        const xml_node point = addPoint(segment, "trkpt", at);
        if (time != feature.times.end()) addText(point, "time", scene::timeText(*time++));
      }
    }
    moveToText(track, tracks_);
  }

  pugi::xml_document document_;
  std::string waypoints_, routes_, tracks_;
};

}  // namespace

Result<> writeGpx(Exporter& exporter) {
  Writer writer;
  exporter.forEach({.someHeights = true, .mixtures = false, .forGps = true},
                   [&](const Outgoing& feature) { writer.add(feature); });
  return exporter.write(bytesIn(writer.finish()));
}

}  // namespace tellurion
