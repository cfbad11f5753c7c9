#include "engine/analysis/result_layer.h"

#include <fmt/format.h>

#include "analysis/lattice.h"
#include "base/in_parallel.h"
#include "base/joined.h"
#include "base/system.h"
#include "base/text.h"
#include "engine/analysis/result_classes.h"
#include "engine/analysis/result_key.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

// Cells are drawn several pixels wide, so that filtering leaves their edges sharp.
constexpr double kUsualPixels = 10e6, kMostPixelsInCell = 8;
constexpr double kMostPixels = 64e6;
constexpr int kPieceSide = 2048;  // Which every KML reader takes.
constexpr double kWidestPieceDegrees = 90;
constexpr double kPixelsBetweenNodes = 32, kMetresBetweenNodes = 1000;
constexpr int kHatchLines = 110;
constexpr std::size_t kMostKeyEntries = 64, kMostRangeRings = 8;

// A picture in longitude and latitude, which is all that most readers of KML can place. On a grid
// in degrees its pixels divide the cells exactly.
struct DegreeImage {
  Bounds bounds;
  glm::ivec2 size;
  double pixelsInCell;

  LatLon placeAt(glm::dvec2 pixel) const {
    return latLon(std::lerp(bounds.north, bounds.south, pixel.y / size.y),
                  std::remainder(std::lerp(bounds.west, bounds.east, pixel.x / size.x), 360));
  }
};

DegreeImage overlayOf(const WorldGround& ground, Window window) {
  const Bounds bounds = boundsOf(ground, window);
  const glm::dvec2 degrees(bounds.east - bounds.west, bounds.north - bounds.south);
  constexpr double kShare = 1e-3;
  const double lat = bounds.centre().lat.degrees, lon = bounds.centre().lon.degrees;
  const std::array places{latLon(lat, lon), latLon(lat, lon + kShare * degrees.x),
                          latLon(lat + kShare * degrees.y, lon)};
  std::array<glm::dvec2, 3> at;
  ground.locate(places, at);
  const glm::dvec2 cells = glm::max(
      glm::round(glm::dvec2(glm::distance(at[0], at[1]), glm::distance(at[0], at[2])) / kShare),
      1.0);
  const double count = cells.x * cells.y;
  const double factor =
      count > kMostPixels
          ? std::sqrt(kMostPixels / count)
          : std::clamp(std::floor(std::sqrt(kUsualPixels / count)), 1.0, kMostPixelsInCell);
  return {bounds, glm::ivec2(glm::ceil(cells * factor)), factor};
}

struct Piece {
  Window pixels;
  Bytes png;  // Empty if it shows nothing.
};

std::vector<Piece> piecesOf(const DegreeImage& overlay) {
  const double degrees = overlay.bounds.east - overlay.bounds.west;
  const auto width = static_cast<int>(
      std::clamp<double>(overlay.size.x * kWidestPieceDegrees / degrees, 1, kPieceSide));
  std::vector<Piece> pieces;
  for (int y = 0; y < overlay.size.y; y += kPieceSide) {
    for (int x = 0; x < overlay.size.x; x += width) {
      pieces.push_back(
          {{x, y, std::min(width, overlay.size.x - x), std::min(kPieceSide, overlay.size.y - y)}});
    }
  }
  return pieces;
}

Image warped(const ResultRaster& result, const ResultClasses& classes, const DegreeImage& overlay,
             Window pixels) {
  const double apart =
      std::min(kPixelsBetweenNodes,
               kMetresBetweenNodes / result.ground->cellMetres() * overlay.pixelsInCell);
  const Lattice<glm::dvec2> cellOfPixel(pixels, apart, [&](std::vector<glm::dvec2> points) {
    std::vector<LatLon> places;
    places.reserve(points.size());
    for (const glm::dvec2 point : points) places.push_back(overlay.placeAt(point));
    for (LatLon& place : places) place.lat.degrees = std::clamp(place.lat.degrees, -90.0, 90.0);
    result.ground->locate(places, points);
    for (glm::dvec2& cell : points) cell -= glm::dvec2(classes.window.x, classes.window.y);
    return points;
  });
  const int period = std::max(8, std::max(overlay.size.x, overlay.size.y) / kHatchLines);
  Image image(pixels.width, pixels.height);
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x) {
      const glm::dvec2 cell = cellOfPixel.at(pixels.x + x, pixels.y + y);
      if (!(cell.x >= 0 && cell.y >= 0 && cell.x < classes.window.width &&
            cell.y < classes.window.height))
        continue;
      const std::uint16_t kind =
          classes.cells.at(static_cast<int>(cell.x), static_cast<int>(cell.y));
      if (kind == classes.unknown) {
        const bool onLine = (pixels.x + x + pixels.y + y) % period < period / 4;
        image.at(x, y) = onLine ? kUnknownHatch : Rgba{235, 235, 235, 70};
      } else if (kind > 0) {
        image.at(x, y) = translucent(result.legend[kind - 1].colour);
      }
    }
  }
  return image;
}

scene::Attributes attributesOf(const ResultRaster& result, const ResultClasses& classes,
                               const DegreeImage& overlay) {
  ResultKey key{result.unit.empty() ? result.title
                                    : fmt::format("{} ({})", result.title, result.unit)};
  for (const LegendEntry& entry : result.legend) {
    if (key.entries.size() < kMostKeyEntries)
      key.entries.push_back({translucent(entry.colour), entry.label});
  }
  if (std::ranges::find(classes.cells.pixels, classes.unknown) != classes.cells.pixels.end())
    key.entries.push_back({kUnknownHatch, "Unknown: no data", true});
  scene::Attributes attributes;
  for (const auto& [name, value] : result.metadata()) attributes.set(lowerCase(name), {value});
  if (overlay.pixelsInCell < 1) {
    attributes.set("drawn_at",
                   {fmt::format("{:.0f} m", result.ground->cellMetres() / overlay.pixelsInCell)});
  }
  if (const auto& credits = result.ground->facts().credits; !credits.empty())
    attributes.set(kCreditAttribute, {joined(credits, "; ")});
  key.addTo(attributes);
  return attributes;
}

void addSites(const ResultRaster& result, std::vector<scene::ItemPtr>& items) {
  constexpr Rgba kInk{40, 60, 150, 255};
  for (const SightField& field : result.fields) {
    if (result.fields.size() > kMostRangeRings) break;
    const scene::Ring ring{.innerMetres = field.innerMetres,
                           .outerMetres = field.outerMetres,
                           .bearing = field.bearing,
                           .sweep = field.sweep};
    items.push_back(std::make_shared<const scene::Item>(
        scene::Item{.id = scene::newId(),
                    .name = std::string(kLimitName),
                    .position = {field.site},
                    .style = {.stroke = kInk, .fill = {}, .width = 1.5, .labelled = false},
                    .shape = scene::Shape(ring)}));
  }
  for (std::size_t i = 0; i < result.sites.size(); ++i) {
    const Site& site = result.sites[i];
    scene::Item item{.id = scene::newId(),
                     .name = !site.name.empty()        ? site.name
                             : result.sites.size() > 1 ? fmt::format("Site {}", i + 1)
                                                       : "Site",
                     .position = {site.place},
                     .style = {.stroke = kInk}};
    item.attributes.set("site_height", {fmt::format("{:.1f} m agl, {:.1f} m msl",
                                                    site.aboveGround().metres, site.eye.metres)});
    items.push_back(std::make_shared<const scene::Item>(std::move(item)));
  }
}

}  // namespace

Result<scene::Scene> sceneOfResult(const ResultRaster& result, bool withSites,
                                   const std::stop_token& stop) {
  if (cellCount(result.window) == 0)
    return fail(ErrorKind::kInvalid, "The result has no cells, so there is nothing to show.");
  const ResultClasses classes = classesOf(result);
  const DegreeImage overlay = overlayOf(*result.ground, classes.window);
  std::vector<Piece> pieces = piecesOf(overlay);
  const auto encode = [&](std::size_t i, const std::stop_token&) -> Result<> {
    const Image image = warped(result, classes, overlay, pieces[i].pixels);
    // The first stays even so, for the legend and the parameters.
    if (i > 0 && std::ranges::all_of(image.pixels, [](Rgba pixel) { return pixel.a == 0; }))
      return {};
    return encodeTilePng(image).map([&](Bytes png) { pieces[i].png = std::move(png); });
  };
  if (const auto done = inParallel(pieces.size(), usableProcessors(), stop, encode); !done)
    return failure(done);

  scene::Scene shown;
  shown.settings.home = {result.ground->facts().body, result.ground->ellipsoid()};
  std::vector<scene::ItemPtr> items;
  const scene::Attributes attributes = attributesOf(result, classes, overlay);
  for (auto& [pixels, png] : pieces) {
    if (png.empty()) continue;
    const int right = pixels.x + pixels.width, bottom = pixels.y + pixels.height;
    const scene::GroundImage image{
        scene::addImage(shown.images, std::move(png)),
        {overlay.placeAt({pixels.x, bottom}), overlay.placeAt({right, bottom}),
         overlay.placeAt({right, pixels.y}), overlay.placeAt({pixels.x, pixels.y})}};
    items.push_back(std::make_shared<const scene::Item>(scene::Item{.id = scene::newId(),
                                                                    .name = result.title,
                                                                    .style = {.labelled = false},
                                                                    .attributes = attributes,
                                                                    .shape = scene::Shape(image)}));
  }
  if (withSites) addSites(result, items);
  shown.layers.push_back(
      {.id = scene::newId(),
       .name = result.title,
       .items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items))});
  return shown;
}

}  // namespace tellurion
