#include "engine/openers/opener.h"
#include "engine/unit_check.h"
#include "io/elevation_tiles.h"
#include "io/geotiff.h"

namespace tellurion {
namespace {

OpenedLayer layerOf(const RasterLayer& raster, const WarningSink& warn) {
  const GridLayout& layout = raster.heights ? raster.heights->layout() : raster.colours->layout();
  OpenedLayer layer{{.name = raster.name,
                     .kind = nameOf(raster.heights ? TileKind::kElevation : TileKind::kImagery),
                     .format = raster.format,
                     .crs = raster.crs,
                     .credit = raster.credit,
                     .width = layout.width,
                     .height = layout.height,
                     .files = static_cast<int>(raster.files.size())}};
  layer.colours = raster.colours;
  layer.blockSize = raster.blockSize;
  if (raster.heights) {
    layer.elevation = elevationTilesOf(raster, warn);
    layer.grid = {raster.heights, raster.mapping, raster.files};
  } else {
    layer.imagery = tilesOfGrid(raster.colours, warn);
  }
  return layer;
}

}  // namespace

Result<OpenedInput> openRasterInputs(std::span<const std::string> paths, const InputSpec& spec,
                                     const OpenContext& context,
                                     const std::optional<RemoteRaster>& remote) {
  if (spec.kind == TileKind::kTerrarium || spec.kind == TileKind::kTerrainRgb) {
    std::error_code ignored;
    if (std::filesystem::exists(spec.path, ignored)) {
      return fail(ErrorKind::kInvalid,
                  "{}: the prefix {}: is for a folder of tiles named z/x/y, and this is not one.",
                  spec.path, nameOf(spec.kind));
    }
  }
  RasterOptions options{{}, spec.crs, spec.metresPerVerticalUnit, spec.datum, context.geoid};
  options.settings = spec.raster;
  options.raw = spec.form == InputForm::kRaw;
  options.remote = remote;
  options.bulk = context.options.bulk;
  if (spec.kind == TileKind::kElevation) options.kind = LayerKind::kElevation;
  if (spec.kind == TileKind::kImagery) options.kind = LayerKind::kImagery;
  const std::optional<RasterSet> plain = context.options.forAnalysis && paths.size() == 1
                                             ? openPlainGeoTiff(paths.front(), options)
                                             : std::nullopt;
  const auto rasters = plain ? *plain : openRasters(paths, options, context.warn);
  if (!rasters) return failure(rasters);
  if (auto checked = checkAssumedMetres(rasters->layers, context.warn); !checked) {
    return failure(checked);
  }
  OpenedInput opened{.paths = rasters->files};
  for (const RasterLayer& raster : rasters->layers) {
    opened.layers.push_back(layerOf(raster, context.warn));
  }
  return opened;
}

}  // namespace tellurion
