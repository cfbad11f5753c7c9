// Counts this user's requests to the sources that limit them, by UTC day.
#pragma once

#include "engine/fetch/catalogue.h"

namespace tellurion {

// Fails if that many more would pass the source's limit today.
[[nodiscard]] Result<> checkDailyLimit(const Source& source, std::uint64_t requests);

// Counts requests that are about to be made. A negative number gives back those that were not.
[[nodiscard]] Result<> countRequests(const Source& source, std::int64_t requests);

}  // namespace tellurion
