#include "engine/built_in_outlines.h"

#include "base/system.h"
#include "tiles/mbtiles_store.h"
#include "vector/outlines.h"

namespace tellurion {

std::shared_ptr<const TileSource<Rgba>> builtInOutlines(const WarningSink& warn) {
  return outlinesOf([] { return openMbtiles(dataDirectory() / "outlines.mbtiles"); }, warn);
}

}  // namespace tellurion
