#include "engine/analysis/result_geotiff.h"

#include "base/joined.h"
#include "base/system.h"
#include "engine/analysis/result_classes.h"
#include "io/geotiff.h"
#include "io/overlay_colours.h"

namespace tellurion {
namespace {

// A TIFF's colours are opaque.
constexpr Rgba kUndrawn{48, 48, 48, 255};

}  // namespace

GridMapping mappingOf(const ResultRaster& result) {
  GridMapping mapping = result.ground->mapping();
  const glm::dvec2 corner(result.window.x, result.window.y);
  if (mapping.affine) {
    Affine& affine = *mapping.affine;
    affine[0] += affine[1] * corner.x + affine[2] * corner.y;
    affine[3] += affine[4] * corner.x + affine[5] * corner.y;
  }
  for (ControlPoint& point : mapping.controlPoints) point.cell -= corner;
  return mapping;
}

Result<> writeResultGeoTiff(const ResultRaster& result, const std::filesystem::path& path) {
  GeoTiffContents contents{.size = {result.window.width, result.window.height},
                           .mapping = mappingOf(result),
                           .description = result.title,
                           .unit = result.unit,
                           .credit = joined(result.ground->facts().credits, "; "),
                           .metadata = result.metadata()};
  int values = 0;
  std::visit(
      [&]<class Cell>(const Raster<Cell>& raster) {
        using enum GeoTiffContents::Type;
        contents.type = sizeof(Cell) == 1 ? kByte : sizeof(Cell) == 2 ? kUnsigned16 : kFloat;
        contents.cells = {reinterpret_cast<const std::uint8_t*>(raster.pixels.data()),
                          raster.bytes()};
        if constexpr (sizeof(Cell) <= 2) values = (1 << 8 * sizeof(Cell)) - 1;
      },
      result.cells);
  for (int value = 0; value < values && !result.legend.empty(); ++value) {
    const LegendEntry* entry = result.entryOf(static_cast<float>(value));
    contents.palette.push_back(entry != nullptr && entry->colour.a > 0 ? entry->colour : kUndrawn);
  }
  std::vector<std::string> legend;
  legend.reserve(result.legend.size());
  for (const LegendEntry& entry : result.legend)
    legend.push_back(fmt::format("{:g}: {}", entry.from, entry.label));
  contents.metadata.emplace_back("LEGEND", joined(legend, "; "));

  std::vector<OverlayClass> classes;
  classes.reserve(result.legend.size());
  for (const LegendEntry& entry : result.legend)
    classes.push_back({static_cast<float>(entry.from), translucent(entry.colour)});
  contents.metadata.emplace_back(kOverlayColoursKey, textOf(classes));

  auto bytes = encodeGeoTiff(contents, usableProcessors());
  if (!bytes) return fail(bytes.error().kind, "{}: {}.", path.string(), bytes.error().message);
  bytes->insert(bytes->end(), result.trailer.begin(), result.trailer.end());
  return writeFileAtomically(path, *bytes);
}

}  // namespace tellurion
