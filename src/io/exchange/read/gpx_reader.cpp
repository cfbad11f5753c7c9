// GPX 1.0 and 1.1. Heights are above sea level, and things lie on the ground.
#include "io/exchange/colours.h"
#include "io/exchange/json.h"
#include "io/exchange/read/lines.h"
#include "io/exchange/read/xml.h"
#include "io/tables/cells.h"
#include "io/tables/text_file.h"

namespace tellurion {
namespace {

bool endsTwice(const scene::Path& path) {
  return path.back().place == path[path.size() - 2].place;
}

class Reader {
 public:
  Reader(Importer& importer, XmlFile& xml) : importer_(importer), xml_(xml) {}

  void read(XmlNode element) {
    const std::string_view kind = localName(element);
    if (kind != "wpt" && kind != "rte" && kind != "trk") return;
    feature_.clear();
    Draft draft;
    readFacts(element, draft.item);
    if (kind == "wpt") {
      if (!readPoint(element, feature_.figure.points)) return;
    } else if (kind == "rte") {
      readRoute(element, draft.drawing);
    } else {
      for (const XmlNode segment : element) {
        if (localName(segment) == "trkseg") readSegment(segment);
      }
    }
    xml_.visit(element);
    importer_.place(feature_, std::move(draft));
  }

 private:
  bool readPoint(XmlNode point, scene::Path& path) {
    const auto lat = numberIn(point.attribute("lat").value());
    const auto lon = numberIn(point.attribute("lon").value());
    if (!lat || !lon || std::abs(*lat) > 90 || std::abs(*lon) > 360) {
      xml_.visit(point);
      importer_.skip(fmt::format("lat=\"{}\" lon=\"{}\" is not a position.",
                                 point.attribute("lat").value(), point.attribute("lon").value()));
      return false;
    }
    path.push_back({latLon(*lat, *lon)});
    const std::string_view height = textOf(point, "ele");
    if (height.empty()) return true;
    // Some programs write it with the decimal comma of their language.
    if (const auto metres = numberInCell(height, DecimalMark::kUnknown)) {
      path.back().height = {*metres, Datum::kSeaLevel};
    } else if (lowerCase(height) != "nan") {
      xml_.visit(point);
      importer_.note(fmt::format("The height '{}' is left out. Write metres, as 650.5.", height));
    }
    return true;
  }

  void readRoute(XmlNode route, scene::Drawing& drawing) {
    drawing.kind = scene::Drawing::Kind::kRoute;
    scene::Path& path = feature_.figure.lines.emplace_back();
    bool named = false;
    bool described = false;
    for (const XmlNode point : route) {
      if (localName(point) != "rtept" || !readPoint(point, path)) continue;
      // A shape's last point is often the next route point.
      if (drawing.waypointNames.size() + 1 < path.size() && endsTwice(path))
        path.erase(path.end() - 2);
      drawing.waypointNames.resize(path.size() - 1);
      named |= !drawing.waypointNames.emplace_back(textOf(point, "name")).empty();
      described |= !textOf(point, "desc").empty() || !textOf(point, "cmt").empty() ||
                   !childOf(point, "link").empty();
      readShape(point, path);
    }
    drawing.waypointNames.resize(named ? path.size() : 0);
    if (!described) return;
    xml_.visit(route);
    importer_.note("The descriptions, comments and links of a route's points are left out.");
  }

  // Garmin keeps the way from a route point to the next in an extension of the first.
  void readShape(XmlNode point, scene::Path& path) {
    for (const XmlNode bend : childOf(childOf(point, "extensions"), "RoutePointExtension")) {
      if (localName(bend) == "rpt" && readPoint(bend, path) && endsTwice(path)) path.pop_back();
    }
  }

  void readSegment(XmlNode segment) {
    scene::Path& path = feature_.figure.lines.emplace_back();
    for (const XmlNode point : segment) {
      if (localName(point) != "trkpt" || !readPoint(point, path)) continue;
      feature_.times.push_back(timeOfVertex(textOf(point, "time")));
    }
  }

  void readFacts(XmlNode element, scene::Item& item) {
    for (const XmlNode child : element) {
      const std::string_view key = localName(child);
      const std::string_view text = trimmed(child.text().get());
      if (key == "name") {
        item.name = text;
      } else if (key == "link") {
        feature_.add(key, child.attribute("href").value());
      } else if (key == "extensions") {
        readExtensions(child, item);
      } else if (!text.empty() && !key.empty() && key != "ele") {
        feature_.add(key == "desc" ? "description" : key == "cmt" ? "comment" : key, text);
      }
    }
  }

  // Garmin's DisplayColor, TopoGrafix's and OsmAnd's color, our own properties, and any other text.
  void readExtensions(XmlNode parent, scene::Item& item) {
    for (const XmlNode child : parent) {
      const std::string_view key = localName(child);
      const std::string_view text = trimmed(child.text().get());
      const bool isColour = key == "color" || key == "DisplayColor";
      // OsmAnd puts the alpha first.
      const auto colour =
          isColour ? colourIn(text.starts_with('#') && text.size() == 9 ? text.substr(3) : text)
                   : std::nullopt;
      if (colour) {
        if (key == "color" || item.style.stroke == scene::Style().stroke)
          item.style.stroke = *colour;
      } else if (key == "property") {
        const bool isJson = !child.attribute("json").empty() && isJsonValue(text);
        feature_.add(child.attribute("name").value(), child.text().get(),
                     isJson ? PropertyKind::kJson : PropertyKind::kText);
      } else if (text.empty()) {
        readExtensions(child, item);
      } else if (localName(parent) != "line" && !key.empty()) {
        feature_.add(key, text);
      }
    }
  }

  Importer& importer_;
  XmlFile& xml_;
  Feature feature_;
};

}  // namespace

Result<> readGpx(Importer& importer) {
  XmlFile xml(importer);
  const auto root = readDocument(importer.file).and_then([&](std::string&& bytes) {
    return xml.parse(std::move(bytes));
  });
  if (!root) return failure(root);
  if (localName(*root) != "gpx") {
    return fail(ErrorKind::kInvalid,
                "{}: it is XML, but not GPX. Give it the extension of its format.", importer.name);
  }
  Reader reader(importer, xml);
  for (XmlNode element = root->first_child(); !element.empty() && xml.visit(element);
       element = element.next_sibling()) {
    reader.read(element);
  }
  return {};
}

}  // namespace tellurion
