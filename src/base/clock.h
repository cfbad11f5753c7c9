#pragma once

#include <chrono>
#include <functional>

namespace tellurion {

using Instant = std::chrono::steady_clock::time_point;
using Milliseconds = std::chrono::duration<double, std::milli>;

// Injected wherever behaviour depends on time, so that tests control it.
using Clock = std::function<Instant()>;

inline Instant steadyNow() {
  return std::chrono::steady_clock::now();
}

}  // namespace tellurion
