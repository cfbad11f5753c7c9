// RFC 7946, one feature a line. A track's times are in coordTimes, as togeojson has them.
#include "base/wire.h"
#include "io/exchange/json.h"
#include "io/exchange/wkt.h"
#include "io/exchange/write/exporter.h"

namespace tellurion {
namespace {

class Writer {
 public:
  explicit Writer(std::size_t likelyBytes) { text_.reserve(likelyBytes); }

  void add(const Outgoing& feature) {
    text_ += text_.ends_with('[') ? "\n" : ",\n";
    text_ += R"({"type":"Feature","properties":{)";
    for (std::size_t i = 0; i < feature.keys.size(); ++i) {
      if (!feature.times.empty() && feature.keys[i] == "coordTimes") continue;
      separate();
      appendJsonString(text_, feature.keys[i]);
      text_ += ':';
      if (feature.values[i].kind == PropertyKind::kJson) {
        text_ += feature.values[i].text;
      } else {
        appendJsonString(text_, feature.values[i].text);
      }
    }
    if (!feature.times.empty()) addTimes(feature);
    text_ += R"(},"geometry":)";
    addGeometry(feature);
    text_ += '}';
  }

  const std::string& finish() { return text_ += "\n]}\n"; }

 private:
  void separate() {
    if (const char last = text_.back(); last != '[' && last != '{' && last != ':') text_ += ',';
  }

  template <class Parts, class Add>
  void list(const Parts& parts, Add add, bool bracketed = true) {
    separate();
    if (bracketed) text_ += '[';
    for (const auto& part : parts) add(part);
    if (bracketed) text_ += ']';
  }

  void addVertex(const scene::Position& at) {
    separate();
    appendCoordinates(text_ += '[', at, ',', at.height.datum != Datum::kGround);
    text_ += ']';
  }

  void addPath(const scene::Path& path, bool closed) {
    list(path, [&](const scene::Position& at) {
      addVertex(at);
      if (&at == &path.back() && (closed || path.size() == 1)) addVertex(path[0]);
    });
  }

  template <class Part, class Add>
  void addParts(std::string_view type, const std::vector<Part>& parts, Add add) {
    if (parts.empty()) return;
    separate();
    text_ += parts.size() > 1 ? R"({"type":"Multi)" : R"({"type":")";
    text_.append(type) += R"(","coordinates":)";
    list(parts, add, parts.size() > 1);
    text_ += '}';
  }

  void addGeometry(const Geometry& geometry) {
    if (geometry.isMixture()) text_ += R"({"type":"GeometryCollection","geometries":[)";
    addParts("Point", geometry.figure.points, [&](const scene::Position& at) { addVertex(at); });
    addParts("LineString", geometry.figure.lines,
             [&](const scene::Path& line) { addPath(line, false); });
    addParts("Polygon", geometry.figure.areas, [&](const scene::Polygon& area) {
      separate();
      text_ += '[';
      addPath(area.outer, true);
      for (const scene::Path& hole : area.holes) addPath(hole, true);
      text_ += ']';
    });
    if (geometry.isMixture()) text_ += "]}";
  }

  void addTimes(const Geometry& track) {
    text_ += R"(,"coordTimes":)";
    auto time = track.times.begin();
    const auto addLine = [&](const scene::Path& line) {
      list(line, [&](const scene::Position&) {
        const std::string quoted = '"' + scene::timeText(*time++) + '"';
        separate();
        text_ += line.size() == 1 ? quoted + ',' + quoted : quoted;
      });
    };
    list(track.figure.lines, addLine, track.figure.lines.size() > 1);
  }

  std::string text_ = R"({"type":"FeatureCollection","features":[)";
};

}  // namespace

Result<> writeGeoJson(Exporter& exporter) {
  Writer writer(exporter.likelyBytes());
  exporter.forEach({.datum = Datum::kEllipsoid, .someHeights = true},
                   [&](const Outgoing& feature) { writer.add(feature); });
  return exporter.write(bytesIn(writer.finish()));
}

}  // namespace tellurion
