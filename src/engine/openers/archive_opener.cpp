#include "engine/openers/opener.h"
#include "tiles/mbtiles_store.h"
#include "tiles/pmtiles_store.h"

namespace tellurion {
namespace {

bool isArchive(const InputSpec& spec) {
  const std::string extension = extensionOf(spec.path);
  return extension == ".mbtiles" || extension == ".pmtiles";
}

Result<std::shared_ptr<const TileStore>> storeAt(const std::string& path) {
  if (extensionOf(path) == ".mbtiles") return openMbtiles(path);
  return openByteSource(path).and_then(openPmtiles);
}

Result<OpenedInput> openArchive(const InputSpec& spec, const OpenContext& context) {
  const auto layer = storeAt(spec.path).and_then(
      [&](const auto& store) { return layerOfStore(store, spec.path, spec, context); });
  if (!layer) return failure(layer);
  return OpenedInput{{*layer}, {std::filesystem::absolute(spec.path)}};
}

}  // namespace

const Opener kArchiveOpener{isArchive, openArchive};

}  // namespace tellurion
