// Turns inputs into a .pack, .mbtiles or .pmtiles file.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>

#include "base/progress.h"
#include "engine/world.h"
#include "io/pack/pack_layer.h"
#include "vector/places.h"

namespace tellurion {

struct PlaceList {
  std::string name, credit;
  std::vector<Place> places;
};

struct PackRequest {
  std::vector<std::string> inputs;  // As openWorld takes them, or else all the shards of one job.
  InputOptions inputOptions;
  std::filesystem::path output;
  std::optional<Bounds> bounds;
  std::uint32_t maxLevel = kMaxLevel;  // The data's resolution may end the levels sooner.
  std::optional<Shard> shard;
  int threads = 0;  // 0 for one on each processor.

  // Adds to the pack at `output`, if there is one. A new layer replaces earlier ones of its name
  // and kind that lie within it and go no deeper.
  bool addToOutput = false;
  // Sees the layers once they are open, to change their names, credits or order, or to add more. A
  // layer is stored no deeper than its `deepestPacked`. Those added must warn through `faults`, as
  // any warning fails the job.
  std::function<Result<>(std::vector<OpenedLayer>& layers, const WarningSink& faults)> editLayers;
  // Besides these, the places in vector tiles are always kept.
  std::vector<PlaceList> places;
  // Gets the finished, closed file, just before it takes the output's place.
  std::function<Result<>(const std::filesystem::path&)> annotate;
};

struct PackEstimate {
  std::uint64_t tiles = 0;
  std::uint64_t bytes = 0;  // From typical rates: it may be out by a factor of two.
};

struct PackReport {
  std::vector<PackLayer> layers;
  std::uint64_t tiles = 0, bytes = 0;
  bool resumed = false;
};

// Opens the inputs, but reads next to nothing of them.
[[nodiscard]] Result<PackEstimate> estimatePack(const PackRequest& request,
                                                const WarningSink& warn);

// The output appears whole or not at all. After a stop, a kill or a failure, the work so far stays
// beside it as OUTPUT.part, and the same request on unchanged inputs goes on from there.
[[nodiscard]] Result<PackReport> runPack(const PackRequest& request, const WarningSink& warn,
                                         const ProgressSink& progress = {},
                                         const std::stop_token& stop = {});

}  // namespace tellurion
