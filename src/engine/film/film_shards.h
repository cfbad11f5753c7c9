// The MP4s of a film's shards say in their comments what they are, so that they can be joined.
#pragma once

#include "base/files.h"
#include "io/pack/pack_layer.h"

namespace tellurion {

struct FilmShard {
  Shard shard;
  std::uint64_t job = 0;  // A hash of what the film depends on.
  std::int64_t frames = 0;
  double fps = 0;
};

std::string commentOf(const FilmShard& part);

struct FilmReport {
  std::int64_t firstFrame = 0, frames = 0;  // Those written, counted from 0.
  double fps = 0;
};

// Takes all the shards of one film, in any order, and encodes nothing again.
[[nodiscard]] Result<FilmReport> joinFilmShards(std::span<const std::string> inputs,
                                                const std::filesystem::path& output);

}  // namespace tellurion
