#pragma once

#include <functional>
#include <stop_token>

#include "base/result.h"

namespace tellurion {

using NumberedJob = std::function<Result<>(std::size_t index, const std::stop_token& stop)>;

// Runs the jobs 0 to count − 1. The first failure stops the others, and is the result. After a
// stop it fails with kCancelled.
[[nodiscard]] Result<> inParallel(std::size_t count, int threads, const std::stop_token& stop,
                                  const NumberedJob& job);

}  // namespace tellurion
