#include <algorithm>

#include "engine/invented_worlds.h"
#include "engine/openers/vector_opener.h"
#include "io/elevation_tiles.h"
#include "io/pack/pack_sources.h"
#include "tiles/stored_tiles.h"

namespace tellurion {
namespace {

bool namesPack(const InputSpec& spec) {
  return extensionOf(spec.path) == ".pack" || isPackFile(spec.path);
}

void openHeights(const std::shared_ptr<const PackFile>& file, const PackLayer& layer,
                 const WarningSink& warn, OpenedLayer& opened) {
  std::shared_ptr<const TileSource<float>> cells;
  if (layer.grid) {
    RasterLayer raster;
    raster.files = layer.grid->files;
    raster.heights = packedGrid(file, layer);
    cells = elevationTilesOf(raster, warn);
    opened.grid = {raster.heights, layer.grid->mapping, raster.files};
    opened.deepestPacked = layer.zooms.last;
  }
  opened.elevation = packedTiles<float>(file, layer, cells, warn);
}

Result<OpenedLayer> openLayer(const std::shared_ptr<const PackFile>& file, const PackLayer& layer,
                              const InputSpec& spec, const OpenContext& context) {
  OpenedLayer opened;
  const bool heights = layer.kind == PackKind::kElevation;
  if (layer.kind == PackKind::kVectors) {
    auto vectors = openVectorTiles(packedStore(file, layer), layer.name, spec, context);
    if (!vectors) return failure(vectors);
    opened = std::move(vectors->layers.front());
  } else if (!layer.bordered) {
    opened.store = packedStore(file, layer);
    opened.storeKind = heights ? TileKind::kTerrarium : TileKind::kImagery;
    if (heights) {
      opened.elevation =
          tilesOfStore<float>(opened.store, opened.storeKind, layer.tileSize, context.warn);
    } else {
      opened.imagery =
          tilesOfStore<Rgba>(opened.store, opened.storeKind, layer.tileSize, context.warn);
    }
  } else if (heights) {
    openHeights(file, layer, context.warn, opened);
  } else {
    opened.imagery = packedTiles<Rgba>(file, layer, nullptr, context.warn);
  }
  InputSummary& summary = opened.summary;
  if (layer.kind != PackKind::kVectors) summary.kind = nameOf(layer.kind);
  summary.name = layer.name;
  summary.format = kPackFormatName;
  summary.crs = layer.crs;
  const auto body = layer.metadata.find("body");
  summary.body = body == layer.metadata.end() ? kEarth : body->second;
  summary.credit = layer.credit;
  summary.width = summary.height = layer.tileSize;
  summary.zooms = layer.zooms;
  opened.levels = layer.drawnAt;
  return opened;
}

void stackFetchedImagery(std::vector<PackLayer>& layers) {
  const auto marked = [](const PackLayer& one) { return one.metadata.contains(kFinestOnTop); };
  std::vector<PackLayer> sorted;
  std::ranges::copy_if(layers, std::back_inserter(sorted), marked);
  std::ranges::stable_sort(sorted, std::greater(), &PackLayer::resolutionMetres);
  auto next = sorted.begin();
  for (PackLayer& layer : layers) {
    if (marked(layer)) layer = std::move(*next++);
  }
}

Result<OpenedInput> openPack(const InputSpec& spec, const OpenContext& context) {
  const auto file = PackFile::open(spec.path);
  if (!file) return failure(file);
  if (const auto& shard = (*file)->shard()) {
    return fail(
        ErrorKind::kInvalid,
        "{}: it is only shard {}/{} of a job. Join them with: tellurion pack SHARD... -o FILE",
        spec.path, shard->index, shard->count);
  }
  // A street map would hide the pack's own imagery, so it is drawn over that as lines alone.
  std::vector<PackLayer> layers = (*file)->layers();
  std::stable_partition(layers.begin(), layers.end(),
                        [](const PackLayer& one) { return one.kind != PackKind::kVectors; });
  stackFetchedImagery(layers);
  InputSpec styled = spec;
  const bool hasImagery = std::ranges::count(layers, PackKind::kImagery, &PackLayer::kind) > 0;
  if (hasImagery && spec.kind == TileKind::kAny && styled.style.empty()) styled.style = "overlay";

  OpenedInput opened{.paths = {std::filesystem::absolute(spec.path)}};
  for (const PackLayer& layer : layers) {
    // The prefixes elevation: and imagery: choose among the layers.
    const bool chosen = spec.kind == TileKind::kAny || nameOf(spec.kind) == nameOf(layer.kind);
    if (layer.kind == PackKind::kPlaces || !chosen) continue;
    auto one = openLayer(*file, layer, styled, context);
    if (!one) return failure(one);
    opened.layers.push_back(std::move(*one));
    if (!opened.addition) opened.addition = inventedBodiesOf(layer.metadata);
  }
  if (opened.layers.empty() && spec.kind != TileKind::kAny) {
    return fail(ErrorKind::kInvalid, "{}: it has no {} layer. See its layers with tellurion info.",
                spec.path, nameOf(spec.kind));
  }
  return opened;
}

}  // namespace

const Opener kPackOpener{namesPack, openPack};

}  // namespace tellurion
