#include "engine/openers/vector_opener.h"
#include "tiles/see_through.h"
#include "tiles/store_metadata.h"

namespace tellurion {

Result<OpenedLayer> layerOfStore(const std::shared_ptr<const TileStore>& store,
                                 const std::string& name, const InputSpec& spec,
                                 const OpenContext& context) {
  const StoreInfo info = store->info();
  OpenedLayer layer{.summary = {.name = name,
                                .format = info.container,
                                .crs = "WGS 84 / Pseudo-Mercator",
                                .credit = creditOf(info.metadata),
                                .zooms = store->zooms()},
                    .store = store};
  if (const auto body = info.metadata.find("body"); body != info.metadata.end())
    layer.summary.body = body->second;
  if (info.format == TileFormat::kVector) {
    return openVectorTiles(store, name, spec, context).map([&](OpenedInput opened) {
      opened.layers.front().summary.credit = layer.summary.credit;
      opened.layers.front().summary.body = kEarth;
      return std::move(opened.layers.front());
    });
  }

  const auto tiles = openStoredTiles(store, spec.kind, context.warn);
  if (!tiles) return failure(tiles);
  layer.summary.kind = nameOf(tiles->kind);
  layer.summary.width = layer.summary.height = tiles->tileSize;
  layer.storeKind = tiles->kind;
  layer.elevation = tiles->elevation;
  layer.imagery = tiles->imagery;
  if (layer.imagery && spec.raster.collar) {
    layer.imagery = seeThrough(layer.imagery, 1, spec.raster.collar);
    layer.store = nullptr;
  }
  return layer;
}

}  // namespace tellurion
