#include "io/exchange/projection.h"

#include "base/text.h"
#include "io/plugin_entry.h"

namespace tellurion {
namespace {

bool isWgs84(const std::string& crs) {
  const std::string code = lowerCase(crs);
  return code == "4326" || code.ends_with(":4326") || code.ends_with("/4326") ||
         code.ends_with("crs84");
}

void open(scene::Path& loop) {
  if (loop.size() > 1 && loop.front().place == loop.back().place) loop.pop_back();
}

void dropEmptyParts(scene::Figure& figure) {
  std::erase_if(figure.lines, [](const scene::Path& line) { return line.empty(); });
  for (scene::Polygon& area : figure.areas) {
    open(area.outer);
    for (scene::Path& hole : area.holes) open(hole);
    std::erase_if(area.holes, [](const scene::Path& hole) { return hole.size() < 3; });
  }
  std::erase_if(figure.areas, [](const scene::Polygon& area) { return area.outer.size() < 3; });
}

}  // namespace

Result<FileProjection> projectionOf(const std::string& crs, const std::string& file) {
  if (crs.empty()) return FileProjection{};
  if (isWgs84(crs)) return FileProjection{"WGS 84", true, [](std::span<glm::dvec2>) {}};
  return fromPlugin<decltype(projectionOf)>("tellurionProjectionOf").and_then([&](auto function) {
    return function(crs, file);
  });
}

tl::unexpected<Error> needsCrs(double x, double y) {
  return fail(ErrorKind::kInvalid,
              "{}, {} are not degrees, and no coordinate system is stated. Name it, as in --crs "
              "EPSG:27700, or put a .prj file beside a table.",
              x, y);
}

Result<LatLon> placeAt(double x, double y, const FileProjection& projection) {
  glm::dvec2 at(x, y);
  if (projection) projection.toWgs84({&at, 1});
  // Rounding takes some data a hair past a pole.
  if (std::abs(at.y) < 90.001 && std::abs(at.x) <= 360) {
    return latLon(std::clamp(at.y, -90.0, 90.0),
                  std::abs(at.x) > 180 ? std::remainder(at.x, 360) : at.x);
  }
  if (projection) {
    return fail(ErrorKind::kInvalid, "{}, {} is no place in {}. Check the coordinate system.", x, y,
                projection.name);
  }
  if (std::abs(y) > 360 || std::abs(x) > 360) return needsCrs(x, y);
  return fail(ErrorKind::kInvalid, "The latitude {} is past the pole. Are the two swapped?", y);
}

Result<> placeOnEarth(Geometry& geometry, const FileProjection& projection) {
  dropEmptyParts(geometry.figure);
  if (geometry.empty()) return fail(ErrorKind::kInvalid, "It has no position.");
  Result<> placed;
  bool flat = true;
  forEachVertex(geometry.figure, [&](scene::Position& at) {
    if (!placed) return;
    if (const auto place = placeAt(at.place.lon.degrees, at.place.lat.degrees, projection)) {
      at.place = *place;
    } else {
      placed = failure(place);
    }
    // Such heights stand for unknown ones.
    if (!(std::abs(at.height.metres) < 1e10)) at.height = scene::Position().height;
    flat &= at.height.metres == 0;
  });
  if (flat) {
    forEachVertex(geometry.figure, [](scene::Position& at) { at.height.datum = Datum::kGround; });
  }
  return placed;
}

}  // namespace tellurion
