#include <fmt/format.h>

#include "analysis/lattice.h"
#include "base/joined.h"
#include "base/new_file.h"
#include "base/wire.h"
#include "engine/analysis/cell_outlines.h"
#include "engine/analysis/result_classes.h"
#include "engine/analysis/result_formats.h"
#include "io/exchange/json.h"
#include "io/exchange/number_text.h"
#include "io/exchange/write/antimeridian.h"
#include "scene/utf8.h"

namespace tellurion {
namespace {

// Over this an edge of the grid is straight in degrees to a few thousandths of a cell.
constexpr double kCellsBetweenVertices = 32, kMetresBetweenVertices = 1000;
constexpr double kPolarDegrees = 80;
constexpr std::uint16_t kOnSeam = 0x8000;
constexpr std::size_t kBytesInOneWrite = 1 << 20;

// Sets apart the cells that the antimeridian runs through. They make thin strips without holes,
// which stay valid when they are cut, and no other polygon crosses it.
void markSeam(const WorldGround& ground, const Bounds& bounds, ResultClasses& classes) {
  if (bounds.west > -180 && bounds.east < 180) return;
  const int steps = 8 * (classes.window.width + classes.window.height);
  std::vector<LatLon> seam;
  for (int i = 0; i <= steps; ++i)
    seam.push_back(latLon(std::lerp(bounds.south, bounds.north, 1.0 * i / steps), 180));
  std::vector<glm::dvec2> cells(seam.size());
  ground.locate(seam, cells);
  for (glm::dvec2 cell : cells) {
    cell -= glm::dvec2(classes.window.x, classes.window.y);
    if (!(cell.x >= 0 && cell.y >= 0 && cell.x < classes.window.width &&
          cell.y < classes.window.height))
      continue;
    std::uint16_t& kind = classes.cells.at(static_cast<int>(cell.x), static_cast<int>(cell.y));
    if (kind != 0) kind |= kOnSeam;
  }
}

// The places of the corners of a window's cells, counted from its own.
class CornerPlaces {
 public:
  CornerPlaces(const WorldGround& ground, Window window, const Bounds& bounds)
      : ground_(ground),
        origin_(window.x, window.y),
        partsInDegree_(ground.cellMetres() < 10 ? 1e9 : 1e7) {
    if (std::max(bounds.north, -bounds.south) > kPolarDegrees) return;
    spacing_ = static_cast<int>(
        std::clamp(kMetresBetweenVertices / ground.cellMetres(), 1.0, kCellsBetweenVertices));
    const double middle = (bounds.west + bounds.east) / 2;
    degrees_.emplace(Window{0, 0, window.width + 1, window.height + 1}, spacing_,
                     [&](std::vector<glm::dvec2> points) {
                       for (glm::dvec2& centre : points) centre += origin_ - 0.5;
                       auto point = points.begin();
                       for (const LatLon place : ground.placesOf(points))
                         *point++ = {middle + std::remainder(place.lon.degrees - middle, 360),
                                     place.lat.degrees};
                       return points;
                     });
  }

  int spacing() const { return spacing_; }

  scene::Path of(const std::vector<glm::ivec2>& corners) const {
    scene::Path path;
    path.reserve(corners.size());
    const auto add = [&](double lat, double lon) {
      const auto rounded = [&](double degrees) {
        return std::round(degrees * partsInDegree_) / partsInDegree_;
      };
      path.push_back({latLon(rounded(lat), rounded(lon - 360 * std::round(lon / 360)))});
    };
    if (degrees_) {
      for (const glm::ivec2 corner : corners) {
        const glm::dvec2 point = degrees_->at(corner.x, corner.y);
        add(point.y, point.x);
      }
      return path;
    }
    std::vector<glm::dvec2> cells(corners.begin(), corners.end());
    for (glm::dvec2& cell : cells) cell += origin_;
    for (const LatLon place : ground_.placesOf(cells)) add(place.lat.degrees, place.lon.degrees);
    return path;
  }

 private:
  const WorldGround& ground_;
  glm::dvec2 origin_;
  double partsInDegree_;
  int spacing_ = 1;
  std::optional<Lattice<glm::dvec2>> degrees_;  // None near a pole, where longitudes bend too much.
};

std::string headOf(const ResultRaster& result) {
  std::string text = R"({"type":"FeatureCollection","name":)";
  appendJsonString(text, asUtf8(result.title));
  text += R"(,"parameters":{)";
  auto parameters = result.metadata();
  parameters.emplace_back("CREDIT", joined(result.ground->facts().credits, "; "));
  for (const auto& [name, value] : parameters) {
    appendJsonString(text, name);
    appendJsonString(text += ':', asUtf8(value));
    text += ',';
  }
  text.back() = '}';
  return text + R"(,"features":[)";
}

// Up to a feature's coordinates. Its colours are in the properties of Mapbox's simplestyle.
std::string featureHeadOf(const LegendEntry& entry) {
  std::string text = R"({"type":"Feature","properties":{"class":)";
  appendJsonString(text, asUtf8(entry.label));
  return text + fmt::format(R"(,"value":{},"fill":"#{:02x}{:02x}{:02x}","fill-opacity":{:.2f},)"
                            R"("stroke-opacity":0}},"geometry":{{"type":"Polygon","coordinates":)",
                            std::isfinite(entry.from) ? numberText(entry.from) : "null",
                            entry.colour.r, entry.colour.g, entry.colour.b,
                            translucent(entry.colour).a / 255.0);
}

void appendRing(std::string& text, const scene::Path& ring) {
  for (std::size_t i = 0; i <= ring.size(); ++i) {
    const LatLon place = ring[i % ring.size()].place;
    appendNumber(text += i == 0 ? "[[" : ",[", place.lon.degrees, kPartsInDegree);
    appendNumber(text += ',', place.lat.degrees, kPartsInDegree);
    text += ']';
  }
  text += ']';
}

std::vector<scene::Polygon> polygonsOf(const CellRegion& region, const CornerPlaces& places) {
  Geometry geometry;
  scene::Polygon& area =
      geometry.figure.areas.emplace_back(scene::Polygon{places.of(region.rings[0])});
  for (std::size_t i = 1; i < region.rings.size(); ++i)
    area.holes.push_back(places.of(region.rings[i]));
  cutAtAntimeridian(geometry);
  return std::move(geometry.figure.areas);
}

}  // namespace

Result<> writeResultGeoJson(const ResultRaster& result, const std::filesystem::path& path) {
  if (result.legend.size() + 1 >= kOnSeam) {
    return fail(ErrorKind::kInvalid, "{}: {} classes are too many for polygons. Write a .tif.",
                path.string(), result.legend.size());
  }
  ResultClasses classes = classesOf(result);
  const Bounds bounds = boundsOf(*result.ground, classes.window);
  markSeam(*result.ground, bounds, classes);
  const CornerPlaces places(*result.ground, classes.window, bounds);
  std::vector<CellRegion> regions = regionsOf(classes.cells, places.spacing());
  const auto classOf = [](const CellRegion& region) { return region.value % kOnSeam - 1; };
  std::ranges::stable_sort(regions, {}, classOf);
  std::vector<std::string> heads;
  std::ranges::transform(result.legend, std::back_inserter(heads), featureHeadOf);
  heads.push_back(featureHeadOf({NAN, {128, 128, 128, 255}, "Unknown"}));

  return replaceFile(path, [&](NewFile& file) -> Result<> {
    std::string text = headOf(result);
    const char* separator = "\n";
    for (const CellRegion& region : regions) {
      for (const scene::Polygon& area : polygonsOf(region, places)) {
        text.append(std::exchange(separator, ",\n")).append(heads[classOf(region)]);
        appendRing(text += '[', area.outer);
        for (const scene::Path& hole : area.holes) appendRing(text += ',', hole);
        text += "]}}";
      }
      if (text.size() < kBytesInOneWrite) continue;
      if (auto written = file.write(bytesIn(text)); !written) return written;
      text.clear();
    }
    return file.write(bytesIn(text += "\n]}\n"));
  });
}

}  // namespace tellurion
