// RFC 7946, and the `crs` member of GeoJSON 2008. Heights are above the ellipsoid.
#include "base/text.h"
#include "io/exchange/read/json_features.h"
#include "io/exchange/read/lines.h"
#include "io/tables/text_file.h"

namespace tellurion {
namespace {

using simdjson::dom::object;

// Some programs quote their numbers.
std::optional<double> numberOf(const JsonValue& value) {
  return value.is_string() ? numberIn(textOf(value)) : as<double>(value);
}

template <class Read>
bool all(const JsonValue& list, Read read) {
  bool good = list.is_array();
  forEachIn(list, [&](const JsonValue& part) { good = good && read(part); });
  return good;
}

bool readVertex(const JsonValue& numbers, scene::Path& path) {
  std::array<std::optional<double>, 3> xyz;
  std::size_t count = 0;
  forEachIn(numbers, [&](const JsonValue& number) {
    if (count < xyz.size()) xyz[count++] = numberOf(number);
  });
  if (!xyz[0] || !xyz[1]) return false;
  path.push_back({latLon(*xyz[1], *xyz[0])});
  if (xyz[2]) path.back().height = {*xyz[2], Datum::kEllipsoid};
  return true;
}

bool readPath(const JsonValue& list, scene::Path& path) {
  return all(list, [&](const JsonValue& numbers) { return readVertex(numbers, path); });
}

bool readGeometry(const JsonValue& geometry, scene::Figure& figure) {
  const std::string_view type = textOf(geometry["type"]);
  const JsonValue coordinates = geometry["coordinates"];
  const auto line = [&](const JsonValue& list) {
    return readPath(list, figure.lines.emplace_back());
  };
  const auto area = [&](const JsonValue& loops) {
    scene::Polygon& polygon = figure.areas.emplace_back();
    return all(loops, [&](const JsonValue& loop) {
      return readPath(loop, polygon.outer.empty() ? polygon.outer : polygon.holes.emplace_back());
    });
  };
  if (type == "Point") return readVertex(coordinates, figure.points);
  if (type == "MultiPoint") return readPath(coordinates, figure.points);
  if (type == "LineString") return line(coordinates);
  if (type == "MultiLineString") return all(coordinates, line);
  if (type == "Polygon") return area(coordinates);
  if (type == "MultiPolygon") return all(coordinates, area);
  return type == "GeometryCollection" && all(geometry["geometries"], [&](const JsonValue& part) {
           return part.is_null() || readGeometry(part, figure);
         });
}

void readTimes(const JsonValue& value, std::vector<scene::Time>& times) {
  if (value.is_array()) {
    forEachIn(value, [&](const JsonValue& part) { readTimes(part, times); });
  } else if (const auto count = as<double>(value)) {
    // As seconds, a count this large would lie thousands of years ahead.
    times.emplace_back(scene::Seconds(std::abs(*count) > 1e11 ? *count / 1000 : *count));
  } else {
    times.push_back(timeOfVertex(textOf(value)));
  }
}

// Says whether the property is one that gives each vertex a time, and nothing else.
bool takeTimes(std::string_view key, const JsonValue& value, Feature& feature) {
  if (feature.figure.lines.empty() || !feature.times.empty()) return false;
  if (key == "coordinateProperties" && value["times"].is_array()) {
    readTimes(value["times"], feature.times);
    return as<object>(value)->size() == 1;
  }
  if (!value.is_array() ||
      (key != "coordTimes" && key != "times" && key != "timestamps" && key != "time")) {
    return false;
  }
  readTimes(value, feature.times);
  if (feature.times.size() == countVertices(feature.figure.lines)) return true;
  feature.times.clear();
  return false;
}

// Only a code is passed on: GDAL would open a name that is a path or a link.
std::string statedCrs(const JsonValue& root) {
  const JsonValue properties = root["crs"]["properties"];
  if (const auto code = numberOf(properties["code"])) return fmt::format("EPSG:{}", *code);
  const std::string_view name = textOf(properties["name"]);
  const std::size_t last = name.find_last_of(":/");
  if (last == std::string_view::npos || !numberIn<int>(name.substr(last + 1))) return "";
  const bool isEsri = lowerCase(name).find("esri") != std::string::npos;
  return fmt::format("{}:{}", isEsri ? "ESRI" : "EPSG", name.substr(last + 1));
}

class Reader {
 public:
  explicit Reader(Importer& importer) : importer_(importer) {}

  // `text` is the file's, or empty for a line of it.
  Result<> readDocument(const JsonValue& root, std::string_view text = {}) {
    const std::string stated = statedCrs(root);
    if (const std::string& crs = stated.empty() ? importer_.options.crs : stated; crs != crs_) {
      auto projection = projectionOf(crs, importer_.name);
      if (!projection) return failure(projection);
      projection_ = std::move(*projection);
      crs_ = crs;
    }
    importer_.maker.conventions.straightInDegrees = !projection_ || projection_.angular;
    const JsonValue features = root.is_array() ? root : root["features"];
    if (!features.is_array()) {
      if (textOf(root["type"]) != "Feature" && !root["coordinates"].is_array() &&
          !root["geometries"].is_array()) {
        return fail(ErrorKind::kInvalid,
                    "{}: it is JSON, but not GeoJSON. Export it as a FeatureCollection.",
                    importer_.name);
      }
      readFeature(root);
      return {};
    }
    std::size_t total = 0;
    std::size_t index = 0;
    forEachIn(features, [&](const JsonValue&) { ++total; });
    if (!text.empty())
      importer_.line = LineOfElement{importer_, text, root.is_array() ? "" : "/features", index};
    forEachIn(features, [&](const JsonValue& feature) {
      if (importer_.proceed(index, total)) readFeature(feature);
      ++index;
    });
    return {};
  }

 private:
  void readFeature(const JsonValue& json) {
    feature_.clear();
    const JsonValue geometry = json["geometry"];
    const bool bare = geometry.error() != simdjson::SUCCESS && textOf(json["type"]) != "Feature";
    if ((bare || geometry.is_object()) && !readGeometry(bare ? json : geometry, feature_.figure)) {
      importer_.skip("Its geometry is not one of GeoJSON's, or lacks coordinates.");
      return;
    }
    const JsonValue properties = json["properties"];
    if (const JsonValue id = json["id"];
        (id.is_string() || id.is_number()) && properties["id"].error() != simdjson::SUCCESS) {
      addProperty("id", id, feature_);
    }
    if (const auto members = as<object>(properties)) {
      for (auto [key, element] : *members) {
        const JsonValue value = valueOfElement(element);
        if (!takeTimes(key, value, feature_)) addProperty(key, value, feature_);
      }
    }
    importer_.place(feature_, {}, Importer::kTopLayer, projection_);
  }

  Importer& importer_;
  std::string crs_;
  FileProjection projection_;
  Feature feature_;
};

// One feature a line, perhaps after RFC 8142's separator.
Result<> readSequence(Importer& importer, std::string_view text) {
  simdjson::dom::parser parser;
  Reader reader(importer);
  int line = 0;
  importer.line = [&] { return line; };
  for (std::size_t start = 0; start < text.size() && importer.proceed(start, text.size());) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    std::string_view row = trimmed(text.substr(start, end - start));
    start = end + 1;
    ++line;
    if (row.starts_with('\x1E')) row.remove_prefix(1);
    if (row.empty()) continue;
    const auto root = parseJson(parser, row, importer.name);
    if (!root || !reader.readDocument(*root)) importer.skip("It is not a GeoJSON feature.");
  }
  return {};
}

}  // namespace

Result<> readGeoJson(Importer& importer) {
  const auto text = readText(importer.file, importer.options.encoding);
  if (!text) return failure(text);
  simdjson::dom::parser parser;
  const auto root = parseJson(parser, *text, importer.name);
  if (root) return Reader(importer).readDocument(*root, *text);
  const std::string_view firstLine = trimmed(*text).substr(0, trimmed(*text).find('\n'));
  if (firstLine.starts_with('\x1E') || parseJson(parser, firstLine, importer.name))
    return readSequence(importer, *text);
  return failure(root);
}

}  // namespace tellurion
