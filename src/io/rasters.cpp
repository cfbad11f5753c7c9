#include "io/rasters.h"

#include "base/system.h"

namespace tellurion {

Result<RasterSet> openRasters(std::span<const std::string> inputs, const RasterOptions& options,
                              const WarningSink& warn) {
  static const Result<void*> kEntry =
      loadSymbol(programDirectory() / TELLURION_RASTER_PLUGIN, "tellurionOpenRasters");
  if (!kEntry) return failure(kEntry);
  return (*static_cast<decltype(&openRasters)*>(*kEntry))(inputs, options, warn);
}

}  // namespace tellurion
