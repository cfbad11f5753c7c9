#include "engine/print/sheet_grid.h"

#include <set>

#include "base/joined.h"
#include "engine/position_text.h"
#include "geo/geodesic.h"
#include "render/grids/grid_labels.h"
#include "render/grids/grid_regions.h"

namespace tellurion {
namespace {

using scene::GridKind;

constexpr double kSmallestScaleInMetres = 3e6;
constexpr double kClosestLines = 16, kFarthestLines = 70, kClosestDegreeLines = 25;
constexpr int kSegments = 32;
constexpr double kLineWidth = 0.16;

// A power of ten, as on national maps, or half of one where that would be too sparse.
double metresApartFor(double scale) {
  const double metresInMillimetre = scale / 1000;
  const double power = std::pow(10, std::ceil(std::log10(kClosestLines * metresInMillimetre)));
  return power > kFarthestLines * metresInMillimetre ? power / 2 : power;
}

// A region of the grid, and the part of the map that it has.
struct Zone {
  GridRegion region;
  Panel panel;
};

std::vector<Zone> utmZonesOn(const SheetMap& map) {
  const Bounds all = map.bounds();
  std::vector<Zone> zones;
  for (const double turn : {0.0, 360.0}) {
    const Bounds part{std::max(all.west - turn, -180.0), all.south,
                      std::min(all.east - turn, 180.0), all.north};
    if (part.east <= part.west) continue;
    for (const GridRegion& region : gridZonesIn(part)) {
      const Bounds& box = region.bounds;
      const glm::dvec2 low =
          map.pointOf(latLon(std::min(box.north, part.north), std::max(box.west, part.west)));
      const glm::dvec2 high =
          map.pointOf(latLon(std::max(box.south, part.south), std::min(box.east, part.east)));
      if (high.x - low.x > 0.01 && high.y - low.y > 0.01)
        zones.push_back({region, {low, high - low}});
    }
  }
  return zones;
}

std::string nameOf(UtmZone zone) {
  const char* half = zone.north ? "north" : "south";
  return zone.number == 0 ? fmt::format("UPS {}", half) : fmt::format("{} {}", zone.number, half);
}

class GridDrawer {
 public:
  explicit GridDrawer(Sheet& sheet) : sheet_(sheet), map_(sheet.map.panel()) {}

  void addZone(const Zone& zone, glm::dvec2 apart) {
    const GridRegion& region = zone.region;
    const double middle = sheet_.plan.centre.lon.degrees;
    const auto gridAt = [&](glm::dvec2 share) {
      glm::dvec2 point =
          region.toGrid(sheet_.map.placeAt(zone.panel.topLeft + share * zone.panel.size));
      if (region.isInDegrees()) point.x = middle + std::remainder(point.x - middle, 360);
      return point;
    };
    glm::dvec2 low(INFINITY), high(-INFINITY);
    for (int i = 0; i <= kSegments; ++i) {
      const double t = 1.0 * i / kSegments;
      for (const glm::dvec2 share : {glm::dvec2(t, 0), {t, 1}, {0, t}, {1, t}}) {
        low = glm::min(low, gridAt(share));
        high = glm::max(high, gridAt(share));
      }
    }
    // So that lines run past the edges.
    const glm::dvec2 margin = (high - low) * 1e-3;
    SymbolShape lines{.stroke = withAlpha(kGridInk, 215), .width = kLineWidth};
    for (const int axis : {0, 1}) {
      for (auto n = std::llround(std::ceil(low[axis] / apart[axis]));
           static_cast<double>(n) * apart[axis] <= high[axis]; ++n) {
        Polyline line;
        glm::dvec2 point(static_cast<double>(n) * apart[axis]);
        for (int i = 0; i <= kSegments; ++i) {
          point[1 - axis] = glm::mix(low - margin, high + margin, 1.0 * i / kSegments)[1 - axis];
          line.push_back(sheet_.map.pointOf(region.fromGrid(point)));
        }
        addPath(lines, line, false);
        addNumbers(zone, line, axis, point[axis]);
      }
    }
    sheet_.clipTo(zone.panel);
    // So that they show on dark imagery too.
    SymbolShape casing = lines;
    casing.stroke = withAlpha(kSheetPaper, 110);
    casing.width = 3 * kLineWidth;
    sheet_.add(std::move(casing));
    sheet_.add(std::move(lines));
    sheet_.endClip();
  }

 private:
  // Where an easting meets the top and the bottom, or a northing the sides.
  void addNumbers(const Zone& zone, const Polyline& line, int axis, double value) {
    const int across = 1 - axis;
    for (const int side : {0, 1}) {
      const double edge = map_.topLeft[across] + side * map_.size[across];
      if (std::abs(zone.panel.topLeft[across] + side * zone.panel.size[across] - edge) > 0.01)
        continue;
      const auto before = std::ranges::adjacent_find(line, [&](glm::dvec2 a, glm::dvec2 b) {
        return (a[across] < edge) != (b[across] < edge);
      });
      if (before == line.end()) continue;
      const glm::dvec2 at = glm::mix(before[0], before[1],
                                     (edge - before[0][across]) / (before[1] - before[0])[across]);
      if (std::abs(at[axis] - zone.panel.middle()[axis]) > zone.panel.size[axis] / 2) continue;
      glm::dvec2 outward(0);
      outward[across] = side == 0 ? -1 : 1;
      sheet_.add(lineShape({at, at + outward}, kGridInk, 2 * kLineWidth));
      std::vector<double>& taken = taken_[axis][side];
      if (std::ranges::any_of(taken, [&](double other) { return std::abs(other - at[axis]) < 9; }))
        continue;
      taken.push_back(at[axis]);
      addNumber(zone.region, axis, value, at, outward);
    }
  }

  void addNumber(const GridRegion& region, int axis, double value, glm::dvec2 at,
                 glm::dvec2 outward) {
    std::vector<std::pair<std::string, Lettering>> parts;
    const Lettering small{1.7, kGridInk}, large{2.9, kGridInk, true};
    if (region.isInDegrees()) {
      parts = {{axis == 0 ? degreesText(std::remainder(value, 360), "E", "W")
                          : degreesText(value, "N", "S"),
                {2.2, kGridInk, true}}};
    } else if (value >= 0) {
      // As on national maps, the two digits that start a grid reference are large.
      const long long metres = std::llround(value);
      parts = {{metres >= 100'000 ? std::to_string(metres / 100'000) : "", small},
               {fmt::format("{:02}", metres / 1000 % 100), large},
               {metres % 1000 != 0 ? fmt::format("{:03}", metres % 1000) : "", small}};
    }
    double width = 0;
    for (const auto& [text, lettering] : parts) width += sheet_.widthOf(text, lettering);
    // At the sides, a long number may take some of the margin, but no more.
    const double shrink = axis == 1 ? std::min(1.0, 9 / width) : 1;
    glm::dvec2 pen = at + outward * glm::dvec2(1.3 + width * shrink / 2, 2.4) +
                     glm::dvec2(-width * shrink / 2, 1);
    for (auto& [text, lettering] : parts) {
      lettering.size *= shrink;
      pen.x += sheet_.write(text, pen, lettering);
    }
  }

  Sheet& sheet_;
  const Panel& map_;
  std::array<std::array<std::vector<double>, 2>, 2> taken_;
};

GridNotes addDegrees(Sheet& sheet) {
  const Latitude lat = sheet.plan.centre.lat;
  const GridSpacing spacing =
      GridSpacing{GridKind::kLatLon}.widenedTo(kClosestDegreeLines * sheet.plan.scale / 1000, lat);
  GridDrawer(sheet).addZone({{GridRegion::Frame::kDegrees}, sheet.map.panel()}, spacing.apart());
  return {{"Grid: latitude and longitude, WGS 84."}};
}

// The letters of the 100 km squares that the map shows.
std::string squaresOn(const SheetMap& map, bool british) {
  constexpr int kSteps = 24;
  constexpr std::size_t kMostNamed = 6;
  std::vector<std::string> squares;
  for (int y = 0; y <= kSteps; ++y) {
    for (int x = 0; x <= kSteps; ++x) {
      const LatLon place =
          map.placeAt(map.panel().topLeft + map.panel().size * glm::dvec2(x, y) / double{kSteps});
      const auto square = british ? britishReferenceOf(toBritishGrid(place), 0) : mgrsOf(place, 0);
      if (square && std::ranges::count(squares, *square) == 0) squares.push_back(*square);
    }
  }
  if (squares.empty() || squares.size() > kMostNamed) return "";
  return fmt::format("100 km square{} {}.", squares.size() > 1 ? "s" : "", joined(squares, ", "));
}

}  // namespace

GridNotes addGrid(Sheet& sheet, GridKind kind) {
  const LatLon centre = sheet.plan.centre;
  if (kind == GridKind::kNone) return {};
  if (kind == GridKind::kLatLon || sheet.plan.scale > kSmallestScaleInMetres)
    return addDegrees(sheet);
  const bool british = kind == GridKind::kBritish && isOnBritishGrid(toBritishGrid(centre));
  const GridRegion middle{
      british ? GridRegion::Frame::kBritish : GridRegion::Frame::kUtm, {}, utmZoneAt(centre)};
  const std::vector<Zone> zones =
      british ? std::vector<Zone>{{middle, sheet.map.panel()}} : utmZonesOn(sheet.map);
  const double apart = metresApartFor(sheet.plan.scale);
  GridDrawer drawer(sheet);
  std::set<std::string> names;
  for (const Zone& zone : zones) {
    drawer.addZone(zone, glm::dvec2(apart));
    names.insert(nameOf(zone.region.zone));
  }
  for (const Zone& zone : zones) {
    if (names.size() > 1) sheet.add(areaShape(zone.panel.corners(), {}, kGridInk, 3 * kLineWidth));
  }

  const std::string squares =
      apart < 1000 ? groupedText(apart) + " m" : groupedText(apart / 1000) + " km";
  const std::string name =
      british ? "British National Grid, OSGB36 (to 5 m)"
              : fmt::format("{} zone{} {}, WGS 84", kind == GridKind::kMgrs ? "MGRS, UTM" : "UTM",
                            names.size() > 1 ? "s" : "", joined(names, " and "));
  const PositionForm form = british                   ? PositionForm::kBritishGrid
                            : kind == GridKind::kMgrs ? PositionForm::kMgrs
                                                      : PositionForm::kUtm;
  const glm::dvec2 point = middle.toGrid(centre), step(0, 10);
  return {{fmt::format("{} grid: {}.", squares, name),
           form == PositionForm::kUtm ? "" : squaresOn(sheet.map, british)},
          positionText(centre, form).value_or(""),
          courseBetween(middle.fromGrid(point), middle.fromGrid(point + step)).bearing};
}

}  // namespace tellurion
