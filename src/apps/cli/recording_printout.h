#pragma once

#include "apps/cli/command.h"

namespace tellurion {

// What `info` says of a recording.
[[nodiscard]] Result<Printout> recordingPrintout(const std::string& file);

}  // namespace tellurion
