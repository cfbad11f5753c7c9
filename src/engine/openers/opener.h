// One opener for each kind of input. world.cpp lists them.
#pragma once

#include "engine/input_spec.h"
#include "engine/opened_input.h"
#include "engine/world.h"
#include "io/remote_raster.h"

namespace tellurion {

struct OpenContext {
  const InputOptions& options;
  Geoid geoid;
  WarningSink warn;              // May be kept.
  const World* soFar = nullptr;  // With the bodies that earlier inputs have added.
  std::string_view body;         // That the input lies on, if it does not say.
};

// The first that claims an input opens it. What none claims is taken for a raster.
struct Opener {
  bool (*claims)(const InputSpec& spec);  // Quick, mostly by the name.
  Result<OpenedInput> (*open)(const InputSpec& spec, const OpenContext& context);
};

extern const Opener kInventedOpener;
extern const Opener kWebOpener;
extern const Opener kArchiveOpener;
extern const Opener kPackOpener;
extern const Opener kTileFolderOpener;
extern const Opener kVectorFileOpener;
extern const Opener kBodiesOpener;
extern const Opener kKernelOpener;

// Rasters are opened together, as they may be pieces of one mosaic. They share the prefixes of
// `spec`.
[[nodiscard]] Result<OpenedInput> openRasterInputs(std::span<const std::string> paths,
                                                   const InputSpec& spec,
                                                   const OpenContext& context,
                                                   const std::optional<RemoteRaster>& remote = {});

// Pictures, heights or vectors, as the store holds.
[[nodiscard]] Result<OpenedLayer> layerOfStore(const std::shared_ptr<const TileStore>& store,
                                               const std::string& name, const InputSpec& spec,
                                               const OpenContext& context);

}  // namespace tellurion
