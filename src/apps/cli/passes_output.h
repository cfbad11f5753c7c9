#pragma once

#include "apps/cli/json.h"
#include "engine/satellites/passes_job.h"

namespace tellurion {

// The site, its horizon and how many passes there are.
std::string summaryOf(const PassesReport& report);
std::string tableOf(const PassesReport& report);
Json jsonOf(const PassesReport& report);

}  // namespace tellurion
