// A view cut into parts, each drawn with a margin for the effects that read their neighbours.
#pragma once

#include "engine/poster/poster.h"

namespace tellurion {

inline constexpr int kPartMargin = 64;  // Parts also start at multiples of it.

bool fitsOnePart(const PosterRequest& request);

// The rows of a strip that memory allows: a multiple of kPartMargin.
int mostRowsOf(const PosterRequest& request);

// The tiles of one view, under another that shows the same at another size.
Snapshot seenAs(const Snapshot& snapshot, const View& view);

// The sampler outlasts them.
[[nodiscard]] Result<std::unique_ptr<Blocks>> viewParts(Globe& globe, Sampler& sampler,
                                                        const PosterRequest& request);

}  // namespace tellurion
