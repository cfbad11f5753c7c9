#pragma once

#include <string>
#include <vector>

#include "engine/world.h"

namespace tellurion {

struct InputReport {
  std::string_view kind;  // "mixed" if its layers differ.
  Bounds bounds;
  std::vector<InputSummary> layers;  // At least one.
};

[[nodiscard]] Result<InputReport> describeInput(const std::string& input, InputOptions options,
                                                const WarningSink& warn);

}  // namespace tellurion
