#pragma once

#include "apps/cli/option_values.h"
#include "apps/cli/options.h"
#include "engine/poster/still.h"

namespace tellurion {

// Declares --samples and --text-scale.
inline void declareStill(Options& options, StillOptions& still, const char* samplesHelp) {
  options.value(
      "--samples", "N", still.samples,
      [](const std::string& text) { return parseWholeNumber(text, 1, kMostSamples); }, samplesHelp);
  options.value(
      "--text-scale", "FACTOR", still.scale,
      [](const std::string& text) { return parseNumber(text, kLeastScale, kMostScale); },
      "Of text, symbols and lines (default 1, and more in a large picture)");
}

}  // namespace tellurion
