// The plug-in's entry, which turns inputs into layers.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/rasters.h"
#include "io/rasters/collection.h"
#include "io/rasters/gdal_setup.h"
#include "io/rasters/other_bodies.h"
#include "io/rasters/raster_grid.h"
#include "io/rasters/survey.h"

namespace tellurion {
namespace {

constexpr std::size_t kBulkPyramidBytes = std::size_t{24} << 20;

// What the layers of one call share.
struct Opening {
  std::span<const std::string> inputs;
  const RasterOptions& options;
  WarningSink warn;
  std::shared_ptr<DatasetPool> pool =
      std::make_shared<DatasetPool>(options.remote ? options.remote->service : std::nullopt);
  std::shared_ptr<BlockCache> cache = std::make_shared<BlockCache>();
};

// The inputs that it spans, or the deepest file or folder of one input that holds all of it.
std::string nameOf(const Mosaic& mosaic, std::span<const std::string> inputs) {
  const Piece& first = mosaic.pieces.front();
  const Piece& last = mosaic.pieces.back();
  const std::string& input = inputs[first.input];
  if (last.input == first.input + 1) return input + " and " + inputs[last.input];
  if (last.input > first.input)
    return fmt::format("{} and {} more", input, last.input - first.input);

  const std::string& name = first.file.source.name;
  if (mosaic.pieces.size() == 1) {
    return first.file.source.file == std::filesystem::absolute(input) ? input : name;
  }
  // The pieces are in order of name.
  const auto shared = std::ranges::mismatch(name, last.file.source.name).in1 - name.begin();
  const std::string folder = std::filesystem::path(name.substr(0, shared)).parent_path();
  return folder.size() > input.size() ? folder : input;
}

RasterLayer describe(const Mosaic& mosaic, std::span<const std::string> inputs) {
  const Piece& first = mosaic.pieces.front();
  std::set<std::string> credits;
  std::vector<Window> files;
  for (const Piece& piece : mosaic.pieces) {
    credits.insert(piece.file.credit);
    files.push_back(piece.window());
  }
  credits.erase("");
  return {nameOf(mosaic, inputs), first.file.format, first.crs->name(),
          fmt::to_string(fmt::join(credits, "; ")), files};
}

// A known cell from each swatch of the files that state no unit.
std::vector<SpotHeight> spotHeights(const std::vector<Swatch>& swatches,
                                    const HeightDecoder& decoder, const Placement& placement) {
  std::vector<SpotHeight> spots;
  for (const Swatch& swatch : swatches) {
    if (swatch.piece->file.metresPerUnit) continue;
    const std::span<const float> row = swatch.values[0].row(0);
    const auto known = std::find_if(row.begin(), row.end(), [](float value) {
      return !std::isnan(value) && !isCustomaryVoid(value) && value != kVoidOrTrench;
    });
    if (known == row.end()) continue;
    const glm::dvec2 cell = glm::dvec2(swatch.corner) + glm::dvec2(known - row.begin(), 0) + 0.5;
    const LatLon place = placement.placesOf({cell})[0];
    if (!(std::abs(place.lat.degrees) <= 90)) continue;
    spots.push_back({place, MslHeight(decoder.metres(swatch.piece->file, *known))});
  }
  return spots;
}

Result<RasterLayer> layerOf(Mosaic mosaic, const Opening& opening) {
  const RasterOptions& options = opening.options;
  const Piece& first = mosaic.pieces.front();
  auto placement = Placement::create(first.file, first.corner, mosaic.size, first.crs);
  if (!placement) return failure(placement);
  const auto swatches = survey(mosaic, *opening.pool);
  if (!swatches) return failure(swatches);

  RasterLayer layer = describe(mosaic, opening.inputs);
  bool stated = false;
  const auto found = bodyOf(first, options, stated);
  if (!found) return failure(found);
  const std::optional<RasterBody>& body = *found;
  if (stated) layer.body = body ? body->name : "Earth";
  layer.blockSize = first.file.blockSize;
  layer.mapping = placement->mapping();
  const LayerKind kind =
      options.kind.value_or(detectKind(first, *swatches, placement->layout().cellMetres));
  if (kind == LayerKind::kImagery) {
    const ColourDecoder decoder = colourDecoderFor(first.file, *swatches, options.settings);
    layer.colours = std::make_shared<RasterGrid<Rgba>>(
        std::move(*placement), MosaicReader<Rgba>(std::move(mosaic), decoder, opening.pool),
        opening.cache, opening.warn);
    return layer;
  }

  const VerticalReference vertical = first.crs->vertical();
  const std::optional<double> unit =
      vertical.metresPerUnit ? vertical.metresPerUnit : options.metresPerVerticalUnit;
  HeightDecoder decoder{unit.value_or(1), vertical.depths, reachesTrenches(*swatches)};
  if (!unit && !body) layer.assumedMetres = spotHeights(*swatches, decoder, *placement);
  const bool ellipsoidal = (vertical.datum ? vertical.datum : options.datum) == Datum::kEllipsoid;
  ZeroLevel zero;
  if (!body && ellipsoidal) {
    zero = [geoid = options.geoid](LatLon place) { return geoid.seaLevel(place).metres; };
  } else if (body && takeAsRadii(*swatches, body->ellipsoid, unit, decoder) &&
             body->ellipsoid.flattening > 0) {
    zero = [figure = body->ellipsoid](LatLon place) {
      return ellipsoidAboveSphere(figure, place.lat);
    };
  }
  layer.heights = std::make_shared<RasterGrid<float>>(
      std::move(*placement), MosaicReader<float>(std::move(mosaic), decoder, opening.pool),
      opening.cache, opening.warn, std::move(zero));
  return layer;
}

Result<RasterSet> openWithGdal(std::span<const std::string> inputs, const RasterOptions& options,
                               const WarningSink& warn) {
  startGdal();
  const Opening opening{inputs, options, warn ? warn : [](const std::string&) {}};
  if (options.bulk) opening.cache->blocks = decltype(BlockCache::blocks)(kBulkPyramidBytes);
  limitBlockCache(options.bulk);
  auto pieces = collectPieces(inputs, options, *opening.pool, opening.warn);
  if (!pieces) return failure(pieces);

  std::set<std::filesystem::path> files;
  for (const Piece& piece : *pieces) {
    files.insert(piece.file.source.file);
    files.insert(piece.file.parts.begin(), piece.file.parts.end());
  }
  files.erase("");
  RasterSet set{.files = {files.begin(), files.end()}};
  for (Mosaic& mosaic : joinNeighbours(std::move(*pieces))) {
    auto layer = layerOf(std::move(mosaic), opening);
    if (!layer) return failure(layer);
    set.layers.push_back(std::move(*layer));
  }
  return set;
}

Result<Locator> locatorWithGdal(const GridMapping& mapping, glm::ivec2 size,
                                const std::string& name) {
  startGdal();
  // Any other definition could be the name of a file.
  const auto crs = mapping.crs.ends_with(']') ? Crs::create(mapping.crs) : nullptr;
  if (!crs) {
    return fail(ErrorKind::kCorrupt, "{}: its coordinate system is damaged. Make the file again.",
                name);
  }
  const RasterFile file{.source = {.name = name},
                        .crs = mapping.crs,
                        .affine = mapping.affine,
                        .controlPoints = mapping.controlPoints};
  return Placement::create(file, {}, size, crs).map([](const Placement& placement) {
    return Locator([placement](auto places, auto cells) { placement.locate(places, cells); });
  });
}

}  // namespace

extern "C" {
[[gnu::visibility("default")]] decltype(&locatorOf) tellurionLocatorOf = locatorWithGdal;
[[gnu::visibility("default")]] decltype(&openRasters) tellurionOpenRasters = openWithGdal;
}

}  // namespace tellurion
