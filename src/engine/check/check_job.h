#pragma once

#include <filesystem>

#include "engine/check/gaps.h"
#include "engine/check/verification.h"

namespace tellurion {

struct CheckRequest {
  std::filesystem::path pack;  // Or an MBTiles or PMTiles file.
  std::optional<Bounds> area;  // That it should cover.
  std::optional<std::uint32_t> level;
};

struct CheckReport {
  // No damage, and no gap in an area that was asked for.
  bool passed() const;

  CheckRequest request;
  Verification verified;
  std::vector<InputSummary> layers;
  Bounds area;  // The one that was asked for, or else around the layers' finest data.
  std::vector<ContentCover> covers;  // For each content that it has.
  Raster<std::uint8_t> sea;          // On the covers' grid.
};

// Damage and gaps are findings. It fails only if the file cannot be opened at all.
[[nodiscard]] Result<CheckReport> checkPack(const CheckRequest& request, const WarningSink& warn,
                                            const ProgressSink& progress = {},
                                            const std::stop_token& stop = {});

}  // namespace tellurion
