#pragma once

// Marks a function whose loops gain from wider registers: the processor's own version is chosen at
// start-up. Fused multiply-add stays off, so that every machine computes the same bits.
// ThreadSanitizer cannot run the choice.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define TELLURION_VECTORISED [[gnu::target_clones("avx2", "default")]]
#else
#define TELLURION_VECTORISED
#endif
