// KML 2.2, with Google's tracks and quads. Its schema fixes the order of elements.
#include "base/wire.h"
#include "io/exchange/html.h"
#include "io/exchange/number_text.h"
#include "io/exchange/wkt.h"
#include "io/exchange/write/kml_looks.h"

namespace tellurion {
namespace {

using pugi::xml_node;

constexpr const char* kLegendFile = "legend.png";
constexpr std::string_view kOpening =
    R"(<kml xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="http://www.google.com/kml/ext/2.2">)"
    "\n<Document>\n";

class GeometryWriter {
 public:
  explicit GeometryWriter(const Outgoing& feature)
      : feature_(feature),
        absolute_(hasHeights(feature.figure)),
        withHeights_(absolute_ || feature.outline.aloft) {}

  void addTo(xml_node parent) const {
    const scene::Figure& figure = feature_.figure;
    if (!feature_.times.empty()) {
      addTrack(parent);
      return;
    }
    if (figure.points.size() + figure.lines.size() + figure.areas.size() > 1)
      parent = parent.append_child("MultiGeometry");
    for (const scene::Position& point : figure.points)
      addPath(addShape(parent, "Point", false), {&point, 1}, false);
    for (const scene::Path& line : figure.lines)
      addPath(addShape(parent, "LineString", true), line, line.size() == 1);
    for (const scene::Polygon& area : figure.areas) {
      xml_node polygon = addShape(parent, "Polygon", true);
      addPath(polygon.append_child("outerBoundaryIs").append_child("LinearRing"), area.outer, true);
      for (const scene::Path& hole : area.holes) {
        addPath(polygon.append_child("innerBoundaryIs").append_child("LinearRing"), hole, true);
      }
    }
  }

 private:
  xml_node addShape(xml_node parent, const char* name, bool drapes) const {
    const xml_node shape = parent.append_child(name);
    const Outline& outline = feature_.outline;
    if (outline.aloft && outline.extruded) addText(shape, "extrude", "1");
    if (!outline.aloft && drapes) addText(shape, "tessellate", "1");
    if (outline.aloft) addText(shape, "altitudeMode", absolute_ ? "absolute" : "relativeToGround");
    return shape;
  }

  void addPath(xml_node shape, std::span<const scene::Position> path, bool closed) const {
    std::string text;
    for (std::size_t i = 0; i < path.size() + (closed ? 1 : 0); ++i) {
      appendCoordinates(text += i > 0 ? " " : "", path[i % path.size()], ',', withHeights_);
    }
    addText(shape, "coordinates", text);
  }

  void addTrack(xml_node parent) const {
    if (feature_.figure.lines.size() > 1) parent = addShape(parent, "gx:MultiTrack", false);
    auto time = feature_.times.begin();
    for (const scene::Path& line : feature_.figure.lines) {
      const xml_node track = addShape(parent, "gx:Track", false);
      for (std::size_t i = 0; i < line.size(); ++i)
        addText(track, "when", scene::timeText(*time++));
      for (const scene::Position& at : line) {
        std::string text;
        appendCoordinates(text, at, ' ', true);
        addText(track, "gx:coord", text);
      }
    }
  }

  const Outgoing& feature_;
  bool absolute_, withHeights_;
};

// Many programs know only the box.
void addCorners(xml_node overlay, const std::array<LatLon, 4>& corners) {
  const auto& [bottomLeft, bottomRight, topRight, topLeft] = corners;
  if (bottomLeft.lat == bottomRight.lat && topLeft.lat == topRight.lat &&
      bottomLeft.lon == topLeft.lon && bottomRight.lon == topRight.lon &&
      bottomLeft.lat < topLeft.lat && bottomLeft.lon < topRight.lon) {
    const xml_node box = overlay.append_child("LatLonBox");
    addText(box, "north", numberText(topRight.lat.degrees, kPartsInDegree));
    addText(box, "south", numberText(bottomLeft.lat.degrees, kPartsInDegree));
    addText(box, "east", numberText(topRight.lon.degrees, kPartsInDegree));
    addText(box, "west", numberText(bottomLeft.lon.degrees, kPartsInDegree));
    return;
  }
  std::string text;
  for (const LatLon corner : corners)
    appendCoordinates(text += text.empty() ? "" : " ", {corner}, ',', false);
  addText(overlay.append_child("gx:LatLonQuad"), "coordinates", text);
}

void addPeriod(xml_node element, const scene::Period& period) {
  const xml_node span = element.append_child("TimeSpan");
  for (const auto& [name, time] :
       {std::pair("begin", period.start), std::pair("end", period.end)}) {
    if (std::isfinite(time.time_since_epoch().count())) addText(span, name, scene::timeText(time));
  }
}

void addData(xml_node element, const Outgoing& feature) {
  xml_node all;
  for (std::size_t i = 1; i < feature.keys.size(); ++i) {
    if (feature.keys[i] == "description" || isBlank(feature.values[i])) continue;
    if (!all) all = element.append_child("ExtendedData");
    const xml_node data = all.append_child("Data");
    addAttribute(data, "name", htmlOf(feature.keys[i]));
    addText(data, "value", htmlOf(feature.values[i].text));
  }
}

class Writer {
 public:
  Writer(Exporter& exporter, KmlLooks& looks) : exporter_(exporter), looks_(looks) {}

  std::string text() {
    std::string head = fmt::format("{}{}", kXmlDeclaration, kOpening);
    const scene::Layer& root = exporter_.root();
    if (!root.name.empty()) moveToText(addText(document_, "name", htmlOf(root.name)), head);
    body_.reserve(exporter_.likelyBytes());
    if (const std::string& about = exporter_.options.description; !about.empty())
      moveToText(addText(document_, "description", htmlOf(about)), head);
    if (!exporter_.options.legendPng.empty()) addLegend();
    addContents(root);
    return std::move(body_.insert(0, head + looks_.styles()) += "</Document>\n</kml>\n");
  }

 private:
  void addLegend() {
    xml_node overlay = document_.append_child("ScreenOverlay");
    addText(overlay, "name", "Legend");
    addText(overlay.append_child("Icon"), "href", kLegendFile);
    // Its top left corner lies a little inside the screen's.
    for (const auto& [name, inset] : {std::pair("overlayXY", "0"), std::pair("screenXY", "12")}) {
      const xml_node point = overlay.append_child(name);
      addAttribute(point, "x", inset);
      addAttribute(point, "y", inset);
      addAttribute(point, "xunits", "pixels");
      addAttribute(point, "yunits", "insetPixels");
    }
    moveToText(overlay, body_);
  }

  void addContents(const scene::Layer& layer) {
    exporter_.forEachOf(layer, {.forEarth = true}, [&](const Outgoing& feature) { add(feature); });
    for (const scene::Layer& child : layer.children) {
      if (!holdsItems(child)) continue;
      moveToText(addText(document_, "name", htmlOf(child.name)), body_ += "<Folder>");
      if (!child.visible) body_ += "<visibility>0</visibility>\n";
      addContents(child);
      body_ += "</Folder>\n";
    }
  }

  void add(const Outgoing& feature) {
    const scene::Item& item = *feature.item;
    const auto* ground = item.as<scene::GroundImage>();
    xml_node element = document_.append_child(ground != nullptr ? "GroundOverlay" : "Placemark");
    if (!item.name.empty()) addText(element, "name", htmlOf(item.name));
    if (!item.visible) addText(element, "visibility", "0");
    if (const auto text = item.attributes.find("description"); text && !isBlank(*text)) {
      addText(element, "description", htmlOf(text->text));
    }
    if (item.shownDuring) addPeriod(element, *item.shownDuring);
    if (ground == nullptr) addText(element, "styleUrl", looks_.styleUrlOf(feature));
    addData(element, feature);
    if (ground != nullptr) {
      addText(element, "color", kmlColourOf(ground->tint));
      addText(element.append_child("Icon"), "href", looks_.linkTo(ground->image));
      addCorners(element, ground->corners);
    } else {
      GeometryWriter(feature).addTo(element);
    }
    moveToText(element, body_);
  }

  Exporter& exporter_;
  KmlLooks& looks_;
  pugi::xml_document document_;
  std::string body_;
};

}  // namespace

Result<> writeKml(Exporter& exporter) {
  const bool isKmz = extensionOf(exporter.file) == ".kmz";
  KmlLooks looks(exporter.scene.images, isKmz);
  const std::string text = Writer(exporter, looks).text();
  if (!isKmz) return exporter.write(bytesIn(text));
  std::vector<ZipEntry> entries = looks.pictures();
  entries.insert(entries.begin(), {"doc.kml", bytesIn(text)});
  if (const Bytes& png = exporter.options.legendPng; !png.empty())
    entries.push_back({kLegendFile, png});
  return exporter.writeZip(entries);
}

}  // namespace tellurion
