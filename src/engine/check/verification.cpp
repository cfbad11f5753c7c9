#include "engine/check/verification.h"

#include <algorithm>
#include <mutex>

#include "base/in_parallel.h"
#include "base/system.h"
#include "io/pack/pack_sources.h"
#include "tiles/stored_tiles.h"
#include "vector/street_map.h"

namespace tellurion {
namespace {

constexpr std::size_t kFaultsKept = 100;
// So that memory does not grow with the file.
constexpr std::size_t kBatch = 8192;

// Runs tests in parallel, a batch at a time, and gathers their faults.
class Examiner {
 public:
  Examiner(const ProgressSink& progress, std::uint64_t total, std::stop_token stop)
      : meter_(progress, total), stop_(std::move(stop)) {
    meter_.setStage("Verifying");
  }

  // Says whether to go on.
  bool add(std::function<Result<>()> test) {
    waiting_.push_back(std::move(test));
    return waiting_.size() < kBatch || flush();
  }

  template <class T>
  void note(const Result<T>& outcome) {
    if (outcome) return;
    const std::lock_guard lock(mutex_);
    if (++found.faultCount <= kFaultsKept) found.faults.push_back(outcome.error().message);
  }

  Result<Verification> finish() {
    return flush().map([&] {
      std::ranges::sort(found.faults);
      return found;
    });
  }

  Verification found;

 private:
  Result<> flush() {
    const auto tests = std::exchange(waiting_, {});
    return inParallel(tests.size(), usableProcessors(), stop_, [&](std::size_t i, const auto&) {
      note(tests[i]());
      meter_.advance();
      return Result<>();
    });
  }

  ProgressMeter meter_;
  std::stop_token stop_;
  std::mutex mutex_;
  std::vector<std::function<Result<>()>> waiting_;
};

void examineLayer(Examiner& examiner, const PackFile& file, const PackLayer& layer) {
  const auto count = [&](std::uint64_t& sum, std::uint64_t found, std::uint64_t written,
                         const char* things) {
    sum += found;
    if (found == written) return;
    examiner.note<void>(fail(ErrorKind::kCorrupt,
                             "{}: the layer {} was written with {} {}, but has {}.", file.name(),
                             layer.name, written, things, found));
  };
  std::uint64_t tiles = 0, chunks = 0;
  examiner.note(file.forEachTile(layer, [&](const TileKey& key) {
    ++tiles;
    return examiner.add([&, key] { return verifyTile(file, layer, key).map([](double) {}); });
  }));
  count(examiner.found.tiles, tiles, layer.tiles, "tiles");
  examiner.note(file.forEachChunk(layer, [&](glm::ivec2 index) {
    ++chunks;
    return examiner.add([&, index] { return verifyChunk(file, layer, index); });
  }));
  count(examiner.found.chunks, chunks, layer.chunks, "grid chunks");
  const auto places = file.places(layer);
  examiner.note(places);
  if (places) count(examiner.found.places, places->size(), layer.places, "places");
}

Result<> verifyVectorTile(const TileStore& store, const TileKey& key) {
  return store.read(key).and_then([&](const Bytes& bytes) {
    return checkVectorTile(bytes).map_error([&](const Error& error) {
      return Error{error.kind, store.nameOf(key) + ": " + error.message};
    });
  });
}

}  // namespace

Result<Verification> verifyPack(const std::filesystem::path& path, const ProgressSink& progress,
                                const std::stop_token& stop) {
  const auto opened = PackFile::open(path);
  if (!opened) return failure(opened);
  const PackFile& file = **opened;
  std::uint64_t total = 1;
  for (const PackLayer& layer : file.layers()) total += layer.tiles + layer.chunks;
  Examiner examiner(progress, total, stop);
  examiner.add([&] { return file.checkStructure(); });
  for (const PackLayer& layer : file.layers()) examineLayer(examiner, file, layer);
  return examiner.finish();
}

Result<Verification> verifyStore(const TileStore& store, const ProgressSink& progress,
                                 const std::stop_token& stop) {
  const auto forEachTile = [&](const std::function<bool(const TileKey&)>& visit) {
    for (auto zoom = store.zooms().first; zoom <= store.zooms().last; ++zoom)
      store.forEachTile(zoom, visit);
  };
  std::uint64_t total = 0;
  forEachTile([&](const TileKey&) {
    ++total;
    return !stop.stop_requested();
  });
  Examiner examiner(progress, total, stop);
  examiner.found.tiles = total;
  const bool vectors = store.info().format == TileFormat::kVector;
  forEachTile([&](const TileKey& key) {
    return examiner.add([&, key] {
      return vectors ? verifyVectorTile(store, key)
                     : readTileImage(store, key).map([](const Image&) {});
    });
  });
  return examiner.finish();
}

}  // namespace tellurion
