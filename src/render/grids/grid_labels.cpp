#include "render/grids/grid_labels.h"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <cmath>
#include <limits>

#include "geo/tiling.h"
#include "render/grids/grid_regions.h"

namespace tellurion {
namespace {

using scene::GridKind;

constexpr double kLeastLabelledPixels = 35;
constexpr double kLeastRungPixels = 330;
constexpr double kLeastZoneNamePixels = 44;
// More squares than this in one tile are a sign of a pole, where meridians have no room for labels.
constexpr double kMostSquares = 2000;

bool isIn(const TileKey& key, LatLon place) {
  return std::abs(place.lat.degrees) < 90 && tileAt(place, key.level) == key;
}

Caption labelAt(LatLon place, std::string text) {
  const std::uint64_t key = std::hash<TileKey>()(tileAt(place, kMaxLevel));
  return {.text = std::move(text),
          .place = place,
          .colour = {10, 50, 140, 255},
          .halo = {255, 255, 255, 230},
          .bold = true,
          .priority = 0.2,
          .key = key};
}

Caption nameAt(LatLon place, std::string text) {
  Caption name = labelAt(place, std::move(text));
  name.pixelsPerEm = 13;
  name.priority = 0.25;
  return name;
}

// "32T PT", or only "32T". UPS has "Z GC".
std::string mgrsSquareOf(LatLon place, bool zoneOnly) {
  const std::string square = mgrsOf(place, 0);
  return zoneOnly ? square.substr(0, square.find(' ')) : square;
}

std::string squareName(GridKind kind, LatLon place, glm::dvec2 point) {
  if (kind == GridKind::kBritish) return britishReferenceOf({point.x, point.y}, 0).value_or("");
  return mgrsSquareOf(place, kind == GridKind::kUtm);
}

// Empty where the square's letters say it all.
std::string lineText(GridKind kind, int axis, double value, double apart) {
  if (kind == GridKind::kLatLon) {
    return axis == 0 ? degreesText(std::remainder(value, 360), "E", "W")
                     : degreesText(value, "N", "S");
  }
  if (kind == GridKind::kUtm) return fmt::format("{:.0f} m{}", value, axis == 0 ? "E" : "N");
  if (apart == kGridSquareMetres) return "";
  // The digits of a grid reference: never fewer than the two of the kilometre.
  const double unit = std::min(apart, 1e3);
  return fmt::format("{:0{}.0f}", std::fmod(value, kGridSquareMetres) / unit,
                     std::lround(std::log10(kGridSquareMetres / unit)));
}

class Ladder {
 public:
  Ladder(const TileKey& key, const GridRegion& region, const GridSpacing& spacing, int stride)
      : key_(key), region_(region), kind_(spacing.kind), apart_(spacing.apart()), stride_(stride) {}

  void addTo(std::vector<Caption>& labels) const {
    const auto [first, last] = squares();
    if ((last.x - first.x) * (last.y - first.y) > kMostSquares) return;
    for (auto row = std::llround(first.y); row <= std::llround(last.y); ++row) {
      for (auto column = std::llround(first.x); column <= std::llround(last.x); ++column) {
        const glm::dvec2 corner(column, row);
        const bool onRow = row % stride_ == 0, onColumn = column % stride_ == 0;
        if (onRow) addNumber(0, (corner + glm::dvec2(0, 0.5)) * apart_, labels);
        if (onColumn) addNumber(1, (corner + glm::dvec2(0.5, 0)) * apart_, labels);
        if (apart_.x == kGridSquareMetres && kind_ != GridKind::kUtm) {
          addLetters(corner * apart_, labels);
        } else if (onRow && onColumn && (row + column) / stride_ % 2 == 0) {
          addName((corner + 0.5) * apart_, labels);
        }
      }
    }
  }

 private:
  // The first and last that the tile may touch.
  std::pair<glm::dvec2, glm::dvec2> squares() const {
    const Bounds box = boundsOf(key_);
    glm::dvec2 low(box.west, box.south), high(box.east, box.north);
    if (!region_.isInDegrees()) {
      high = -(low = glm::dvec2(std::numeric_limits<double>::max()));
      for (int i = 0; i < 9; ++i) {
        const glm::dvec2 uv = glm::dvec2(glm::ivec2(i % 3, i / 3)) / 2.0;
        const glm::dvec2 point = region_.toGrid(placeInTile(key_, uv));
        low = glm::min(low, point);
        high = glm::max(high, point);
      }
    }
    return {glm::floor(low / apart_), glm::floor(high / apart_)};
  }

  std::optional<LatLon> placeOf(glm::dvec2 point) const {
    if (kind_ == GridKind::kBritish && !isOnBritishGrid({point.x, point.y})) return std::nullopt;
    const LatLon place = region_.fromGrid(point);
    return isIn(key_, place) && region_.bounds.contains(place) ? std::optional(place)
                                                               : std::nullopt;
  }

  void addNumber(int axis, glm::dvec2 point, std::vector<Caption>& labels) const {
    const auto place = placeOf(point);
    if (!place) return;
    Caption label = labelAt(*place, lineText(kind_, axis, point[axis], apart_[axis]));
    if (label.text.empty()) return;
    // Bare digits stay upright: turned, 68 would pass for 89.
    if (kind_ == GridKind::kLatLon || kind_ == GridKind::kUtm) {
      point[1 - axis] += apart_[1 - axis] / 16;
      label.towards = region_.fromGrid(point);
      label.pixelsPerEm = 11;
    }
    labels.push_back(std::move(label));
  }

  void addName(glm::dvec2 point, std::vector<Caption>& labels) const {
    if (kind_ == GridKind::kLatLon) return;
    if (const auto place = placeOf(point)) {
      labels.push_back(nameAt(*place, squareName(kind_, *place, point)));
    }
  }

  // In the middle of what its zone leaves of a square, unless that is a sliver.
  void addLetters(glm::dvec2 low, std::vector<Caption>& labels) const {
    glm::dvec2 high = low + apart_;
    if (region_.frame == GridRegion::Frame::kUtm && region_.zone.number != 0) {
      const LatLon middle = region_.fromGrid((low + high) / 2.0);
      const auto edges = [&](double lon, double lat) {
        return glm::dvec2(region_.toGrid({middle.lat, Longitude(lon)}).x,
                          region_.toGrid({Latitude(lat), middle.lon}).y);
      };
      low = glm::max(low, edges(region_.bounds.west, region_.bounds.south));
      high = glm::min(high, edges(region_.bounds.east, region_.bounds.north));
    }
    if (std::min(high.x - low.x, high.y - low.y) > kGridSquareMetres / 2) {
      addName((low + high) / 2.0, labels);
    }
  }

  TileKey key_;
  GridRegion region_;
  GridKind kind_;
  glm::dvec2 apart_;
  int stride_;
};

void addZoneNames(const TileKey& key, int stride, std::vector<Caption>& labels) {
  for (const GridRegion& zone : gridZonesIn(boundsOf(key))) {
    const LatLon middle = zone.bounds.centre();
    const bool onRung = zone.zone.number % stride == 0 &&
                        std::lround(std::floor(middle.lat.degrees / 8)) % stride == 0;
    if (!onRung || !isIn(key, middle)) continue;
    labels.push_back(labelAt(middle, mgrsSquareOf(middle, /*zoneOnly=*/true)));
    labels.back().colour = {140, 12, 82, 255};
  }
}

int strideFor(const GridSpacing& spacing, const AidScale& scale) {
  if (!spacing.hasLines()) {
    return static_cast<int>(
        std::ceil(kLeastZoneNamePixels * scale.pixelMetres / (6 * kMetresPerDegree)));
  }
  const double pixels = spacing.metresApart(scale.latitude).y / scale.pixelMetres;
  for (const int stride : {1, 2, 3, 5}) {
    if (stride * pixels >= kLeastRungPixels) return stride;
  }
  return 10;
}

}  // namespace

std::optional<Rungs> rungsOn(const TileKey& key, double pixelMetres, GridKind kind,
                             const AidScale& scale) {
  const double least = kLeastLabelledPixels * pixelMetres;
  const Latitude latitude = nearestEquator(key);
  const GridSpacing spacing = gridSpacingFor(kind, scale).widenedTo(least, latitude);
  if (spacing.hasLines() && spacing.metresApart(latitude).y < least / 2) return std::nullopt;
  return Rungs{spacing, strideFor(spacing, scale)};
}

std::string degreesText(double degrees, const char* positive, const char* negative) {
  constexpr long long kMinute = 6000, kDegree = 60 * kMinute;  // In hundredths of a second.
  const long long all = std::llround(std::abs(degrees) * kDegree);
  std::string text = fmt::format("{}°", all / kDegree);
  if (all % kDegree != 0) text += fmt::format("{:02}′", all % kDegree / kMinute);
  if (const long long rest = all % kMinute; rest != 0) {
    text += fmt::format("{}{:g}″", rest < 1000 ? "0" : "", static_cast<double>(rest) / 100);
  }
  if (all == 0 || all == 180 * kDegree) return text;
  return text + (degrees > 0 ? positive : negative);
}

std::vector<Caption> gridLabelsIn(const TileKey& key, const Rungs& rungs) {
  const auto& [spacing, stride] = rungs;
  std::vector<Caption> labels;
  if (!spacing.hasLines()) {
    addZoneNames(key, stride, labels);
    return labels;
  }
  for (const GridRegion& region : gridRegionsIn(boundsOf(key), spacing)) {
    Ladder(key, region, spacing, stride).addTo(labels);
  }
  return labels;
}

}  // namespace tellurion
