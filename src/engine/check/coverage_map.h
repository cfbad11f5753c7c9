#pragma once

#include "engine/check/check_job.h"

namespace tellurion {

// A panel for each content, north up, with its legend and its largest gaps numbered.
[[nodiscard]] Result<Image> drawCoverageMap(const CheckReport& report);

}  // namespace tellurion
