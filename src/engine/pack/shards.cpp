#include "engine/pack/shards.h"

#include <algorithm>

namespace tellurion {
namespace {

constexpr int kJoining = -1;  // In the list of work done, in place of a layer.

Shard shardOf(const std::shared_ptr<const PackFile>& file) {
  return file->shard().value_or(Shard());
}

}  // namespace

Result<Shards> openShards(std::span<const std::string> inputs) {
  Shards shards;
  const std::string* other = nullptr;
  for (const std::string& input : inputs) {
    const auto file = isPackFile(input) ? PackFile::open(input) : nullptr;
    if (!file) return failure(file);
    if (*file && (*file)->shard()) {
      shards.push_back(*file);
    } else {
      other = &input;
    }
  }
  if (shards.empty()) return shards;
  std::ranges::stable_sort(shards, {}, [](const auto& file) { return shardOf(file).index; });
  const PackFile& first = *shards[0];
  const int count = shardOf(shards[0]).count;
  if (other != nullptr) {
    return fail(ErrorKind::kInvalid,
                "{}: it is not a shard, as {} is. Join the shards by themselves.", *other,
                first.name());
  }
  for (const auto& file : shards) {
    if (file->job() == first.job() && shardOf(file).count == count) continue;
    return fail(
        ErrorKind::kInvalid,
        "{}: it is a shard of another job than {}. Make all the shards from the same inputs "
        "and options.",
        file->name(), first.name());
  }
  for (int i = 0; i < std::max<int>(count, static_cast<int>(shards.size())); ++i) {
    const int index = i < std::ssize(shards) ? shardOf(shards[i]).index : count + 1;
    if (index <= i) {
      return fail(ErrorKind::kInvalid, "{}: shard {}/{} is given twice. Give each once.",
                  shards[i]->name(), index, count);
    }
    if (index > i + 1) {
      return fail(ErrorKind::kMissing, "{}: shard {}/{} of its job is missing. Give all {} shards.",
                  first.name(), i + 1, count, count);
    }
  }
  return shards;
}

Result<> joinShards(const Shards& shards, PackWriter& writer, Workshop& workshop,
                    const ProgressSink& progress) {
  const auto rowsOf = [](const PackFile& shard) {
    std::uint64_t rows = 0;
    for (const PackLayer& layer : shard.layers()) rows += layer.tiles + layer.chunks;
    return rows;
  };
  std::uint64_t total = 0;
  for (const auto& shard : shards) total += rowsOf(*shard);
  workshop.startMeter(progress, total);
  workshop.meter().setStage("joining shards");

  for (const PackLayer& layer : shards[0]->layers()) {
    if (auto put = writer.putLayer(layer); !put) return put;
  }
  const auto eachRow = [&] {
    workshop.meter().advance();
    return workshop.state();
  };
  for (const auto& shard : shards) {
    const int index = shardOf(shard).index;
    if (writer.isDone(kJoining, index)) {
      workshop.meter().skip(rowsOf(*shard));
      continue;
    }
    auto joined = writer.absorb(shard->name(), eachRow).and_then([&] {
      return writer.markDone(kJoining, index);
    });
    if (!joined) return joined;
  }
  return {};
}

}  // namespace tellurion
