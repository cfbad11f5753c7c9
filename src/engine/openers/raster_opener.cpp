#include "engine/body_crs.h"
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
                     .files = static_cast<int>(raster.files.size()),
                     .body = raster.body}};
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

Result<> placeOnBody(const InputSpec& spec, const OpenContext& context, RasterOptions& options) {
  const World none;
  const World& world = context.soFar != nullptr ? *context.soFar : none;
  options.bodyIsForced = !spec.body.empty();
  const auto body = bodyNamed(world, options.bodyIsForced ? spec.body : context.body);
  if (body && !body->isEarth()) options.body = {body->name, body->ellipsoid};
  options.identify = [added = world.system](std::string_view names,
                                            const Ellipsoid& figure) -> std::optional<RasterBody> {
    const auto system = added ? added : astro::SolarSystem::builtIn().value_or(nullptr);
    const astro::CelestialBody* found = system ? bodyOfCrs(*system, names, figure) : nullptr;
    if (found == nullptr) return std::nullopt;
    return RasterBody{found->name, found->ellipsoid};
  };
  if (body || !options.bodyIsForced) return {};
  return fail(body.error().kind, "{}: {}", spec.path, body.error().message);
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
  if (const auto placed = placeOnBody(spec, context, options); !placed) return failure(placed);
  const std::optional<RasterSet> plain =
      context.options.forAnalysis && !options.body && paths.size() == 1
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
    if (plain) opened.layers.back().summary.body = kEarth;
  }
  return opened;
}

}  // namespace tellurion
