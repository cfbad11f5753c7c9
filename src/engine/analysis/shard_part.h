// A shard's share of a job with many sites, as its GeoTIFF carries it.
#pragma once

#include <functional>

#include "base/files.h"
#include "io/pack/pack_layer.h"

namespace tellurion {

using PartArrays = std::vector<std::span<std::byte>>;

template <class... Vectors>
PartArrays arraysOf(Vectors&... vectors) {
  return {std::as_writable_bytes(std::span(vectors))...};
}

// `job` is all that the result depends on.
Bytes trailerOf(const std::string& job, Shard shard, const PartArrays& arrays);

// Whether the file ends in such a trailer.
bool isShardPart(const std::filesystem::path& path);

// `blanksFor` makes arrays of the right sizes for a shard, which are then filled in.
[[nodiscard]] Result<Shard> readShardPart(const std::filesystem::path& path, const std::string& job,
                                          const std::function<PartArrays(Shard)>& blanksFor);

}  // namespace tellurion
