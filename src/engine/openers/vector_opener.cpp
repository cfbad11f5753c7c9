#include "engine/openers/vector_opener.h"

#include "io/satellites/elements_file.h"
#include "io/vectors.h"
#include "vector/street_map.h"

namespace tellurion {
namespace {

bool namesVectorFile(const InputSpec& spec) {
  return spec.kind == TileKind::kAny && holdsVectors(spec.path) && !fileHoldsElements(spec.path);
}

Result<OpenedInput> openVectorFile(const InputSpec& spec, const OpenContext& context) {
  Result<VectorFile> file = openVectors(spec.path, spec.crs, context.warn);
  if (!file) return failure(file);
  Result<OpenedInput> opened = openVectorTiles(file->tiles, spec.path, spec, context);
  if (!opened) return opened;
  InputSummary& summary = opened->layers.front().summary;
  summary.format = file->format;
  summary.crs = file->crs;
  summary.credit = file->credit;
  opened->paths = std::move(file->files);
  return opened;
}

}  // namespace

const Opener kVectorFileOpener{namesVectorFile, openVectorFile};

Result<OpenedInput> openVectorTiles(std::shared_ptr<const TileStore> store, const std::string& name,
                                    const InputSpec& spec, const OpenContext& context) {
  OpenedLayer layer{.summary = {.name = name,
                                .kind = "vector",
                                .format = store->info().container,
                                .crs = "WGS 84 / Pseudo-Mercator",
                                .width = 512,
                                .height = 512,
                                .zooms = store->zooms()},
                    .imagery = streetMapOf(
                        store, mapStyleNamed(spec.style).value_or(MapStyle::kLight), context.warn)};
  layer.vectors = layer.store = std::move(store);
  return OpenedInput{{std::move(layer)}};
}

}  // namespace tellurion
