#include "io/exchange/wkt.h"

#include <algorithm>

#include "base/text.h"
#include "io/exchange/number_text.h"
#include "io/tables/text_file.h"

namespace tellurion {
namespace {

using scene::Path;

class Parser {
 public:
  Parser(std::string_view text, Datum datum, Geometry& geometry)
      : rest_(text), datum_(datum), geometry_(geometry) {
    // PostGIS puts the system first.
    if (lowerCase(rest_.substr(0, 5)) == "srid=") rest_.remove_prefix(rest_.find(';') + 1);
  }

  bool whole() { return geometry(0) && trimmed(rest_).empty(); }

  std::string word() {
    skipSpace();
    const auto end =
        std::ranges::find_if(rest_, [](char c) { return (c | 32) < 'a' || (c | 32) > 'z'; });
    std::string found = lowerCase({rest_.begin(), end});
    rest_.remove_prefix(found.size());
    return found;
  }

 private:
  void skipSpace() {
    while (!rest_.empty() && static_cast<unsigned char>(rest_[0]) <= ' ') rest_.remove_prefix(1);
  }

  bool take(char c) {
    skipSpace();
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  template <class Part>
  bool list(Part part) {
    if (!take('(')) return word() == "empty";
    do {
      if (!part()) return false;
    } while (take(','));
    return take(')');
  }

  bool vertex(Path& path, bool timed) {
    double numbers[4];
    int count = 0;
    for (; count < 4; ++count) {
      take('+');
      const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), numbers[count]);
      if (error != std::errc()) break;
      rest_ = {end, rest_.end()};
    }
    if (count < 2) return false;
    path.push_back({latLon(numbers[1], numbers[0])});
    if (count > (measureOnly_ ? 3 : 2)) path.back().height = {numbers[2], datum_};
    if (timed && count == (measureOnly_ ? 3 : 4)) {
      geometry_.times.emplace_back(scene::Seconds(numbers[count - 1]));
    }
    return true;
  }

  bool path(Path& path, bool timed = false) {
    return list([&] { return vertex(path, timed); });
  }

  bool geometry(int depth) {
    std::string type = word();
    const std::string_view before = rest_;
    if (const std::string suffix = word(); suffix == "empty") {
      rest_ = before;
    } else {
      type += suffix;
    }
    measureOnly_ = type.ends_with('m') && !type.ends_with("zm");
    while (type.ends_with('m') || type.ends_with('z')) type.pop_back();
    scene::Figure& figure = geometry_.figure;
    const auto line = [&] { return path(figure.lines.emplace_back(), true); };
    const auto area = [&] {
      scene::Polygon& polygon = figure.areas.emplace_back();
      return list([&] {
        return path(polygon.outer.empty() ? polygon.outer : polygon.holes.emplace_back());
      });
    };
    if (type == "point") return path(figure.points);
    if (type == "linestring") return line();
    if (type == "polygon") return area();
    if (type == "multipoint") {
      return list([&] { return vertex(figure.points, false) || path(figure.points); });
    }
    if (type == "multilinestring") return list(line);
    if (type == "multipolygon") return list(area);
    return type == "geometrycollection" && depth < kMaxNesting &&
           list([&] { return geometry(depth + 1); });
  }

  std::string_view rest_;
  Datum datum_;
  Geometry& geometry_;
  bool measureOnly_ = false;
};

class Writer {
 public:
  Writer(const Geometry& geometry, bool withHeights)
      : geometry_(geometry), withHeights_(withHeights) {}

  std::string text() && {
    const scene::Figure& figure = geometry_.figure;
    if (geometry_.isMixture()) tag("GEOMETRYCOLLECTION") += '(';
    parts("POINT", figure.points, [&](const scene::Position& point) { path({point}, false); });
    parts("LINESTRING", figure.lines, [&](const Path& line) { path(line, false); });
    parts("POLYGON", figure.areas, [&](const scene::Polygon& area) {
      text_ += '(';
      path(area.outer, true);
      for (const Path& hole : area.holes) path(hole, true);
      text_ += ')';
    });
    if (geometry_.isMixture()) text_ += ')';
    return std::move(text_);
  }

 private:
  void separate() {
    if (text_.ends_with(')')) text_ += ',';
  }

  std::string& tag(const std::string& type) {
    separate();
    const bool timed = !geometry_.times.empty();
    return text_ += type + (withHeights_ ? (timed ? " ZM " : " Z ") : (timed ? " M " : " "));
  }

  template <class Part, class Write>
  void parts(const std::string& type, const std::vector<Part>& all, Write write) {
    if (all.empty()) return;
    const bool several = all.size() > 1;
    tag(several ? "MULTI" + type : type) += several ? "(" : "";
    for (const Part& part : all) {
      separate();
      write(part);
    }
    if (several) text_ += ')';
  }

  void path(const Path& vertices, bool closed) {
    separate();
    for (std::size_t i = 0; i < vertices.size() + (closed ? 1 : 0); ++i) {
      text_ += i == 0 ? '(' : ',';
      appendCoordinates(text_, vertices[i % vertices.size()], ' ', withHeights_);
      if (time_ == geometry_.times.size()) continue;
      appendNumber(text_ += ' ', geometry_.times[time_++].time_since_epoch().count(), 1e3);
    }
    text_ += ')';
  }

  const Geometry& geometry_;
  bool withHeights_;
  std::size_t time_ = 0;
  std::string text_;
};

}  // namespace

bool startsLikeWkt(std::string_view text) {
  Geometry unused;
  const std::string type = Parser(text, Datum::kGround, unused).word();
  return text.find('(') != std::string_view::npos &&
         std::ranges::any_of(std::array{"point", "linestring", "polygon", "multi", "geometry"},
                             [&](const char* known) { return type.starts_with(known); });
}

Result<> parseWkt(std::string_view text, Datum datum, Geometry& geometry) {
  geometry.clearGeometry();
  if (Parser(text, datum, geometry).whole()) return {};
  return fail(ErrorKind::kInvalid, "'{}' is not the WKT of points, lines or polygons.", text);
}

std::string wktOf(const Geometry& geometry, bool withHeights) {
  return Writer(geometry, withHeights).text();
}

void appendCoordinates(std::string& text, const scene::Position& at, char separator,
                       bool withHeight) {
  appendNumber(text, at.place.lon.degrees, kPartsInDegree);
  appendNumber(text += separator, at.place.lat.degrees, kPartsInDegree);
  if (withHeight) appendNumber(text += separator, at.height.metres, kPartsInMetre);
}

}  // namespace tellurion
