// The options by which a job is shared among threads and machines.
#pragma once

#include "io/pack/pack_layer.h"

namespace tellurion {

Result<int> parseThreads(std::string_view text);
Result<Shard> parseShard(std::string_view text);

}  // namespace tellurion
