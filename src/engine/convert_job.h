// A plan from one format to another. Scenes are one of the formats.
#pragma once

#include "io/exchange/exchange.h"

namespace tellurion {

struct ConvertRequest {
  std::filesystem::path input, output;
  std::string crs, encoding;        // For an input that states none.
  std::string body;                 // That imported items lie on. By default the Earth.
  std::optional<scene::Time> time;  // For rings that follow something.
};

struct ConvertReport {
  std::size_t entities = 0, overlays = 0, layers = 0;
  std::size_t tracks = 0;  // Among the entities.
  std::size_t skippedCount = 0;
  std::vector<Skipped> skipped;  // The first thousand.
  std::vector<std::filesystem::path> files;
};

[[nodiscard]] Result<ConvertReport> runConvert(const ConvertRequest& request,
                                               const WarningSink& warn,
                                               const ProgressSink& progress = {},
                                               const std::stop_token& stop = {});

}  // namespace tellurion
