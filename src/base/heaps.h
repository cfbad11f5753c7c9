#pragma once

#include <malloc.h>

#include "base/system.h"

namespace tellurion {

// Call it before any thread starts. By default each thread gets a heap of its own, and each heap
// holds freed memory back.
inline void shareHeapsAmongThreads() {
  mallopt(M_ARENA_MAX, usableProcessors());
}

}  // namespace tellurion
