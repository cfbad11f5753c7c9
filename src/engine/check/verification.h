#pragma once

#include <filesystem>
#include <stop_token>
#include <vector>

#include "base/progress.h"
#include "base/result.h"

namespace tellurion {

class TileStore;

// Of reading and decoding everything in a file.
struct Verification {
  std::uint64_t tiles = 0, chunks = 0, places = 0;
  std::uint64_t faultCount = 0;
  std::vector<std::string> faults;  // The first hundred.
};

// SQLite's pages, each checksum and each layer's counts. Fails if the pack cannot be opened.
[[nodiscard]] Result<Verification> verifyPack(const std::filesystem::path& path,
                                              const ProgressSink& progress,
                                              const std::stop_token& stop);

[[nodiscard]] Result<Verification> verifyStore(const TileStore& store, const ProgressSink& progress,
                                               const std::stop_token& stop);

}  // namespace tellurion
