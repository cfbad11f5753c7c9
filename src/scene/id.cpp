#include "scene/id.h"

#include <atomic>
#include <random>

namespace tellurion::scene {

Id newId() {
  static std::atomic<std::uint64_t> next = [] {
    std::random_device source;
    // The top bit stays clear, so that counting never wraps to 0.
    return std::uniform_int_distribution<std::uint64_t>(1, UINT64_MAX / 2)(source);
  }();
  return {next++};
}

}  // namespace tellurion::scene
