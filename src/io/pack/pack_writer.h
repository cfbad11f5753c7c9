#pragma once

#include <memory>
#include <mutex>

#include "base/clock.h"
#include "io/pack/pack_file.h"
#include "tiles/connection.h"

namespace tellurion {

// Tells work that may be resumed, or joined, from other work.
struct JobName {
  std::string job;     // The same for all its shards, on any machine.
  std::string inputs;  // Changes if any input does.
  std::optional<Shard> shard;
};

// A pyramid is built in blocks: a tile and at most this many levels below it.
inline constexpr std::uint32_t kBlockDepth = 2;

// A block whose texels come from the halves of the tiles below it.
struct PendingBlock {
  TileKey root;
  std::uint32_t depth, wanted;
};

// Writes a pack beside its place, as OUTPUT.part, and keeps account of the work. What it is given
// is saved every few seconds, in order. After one failure every call fails. Any thread may call it.
class PackWriter {
 public:
  // Goes on with an earlier part of the same name. Otherwise starts empty, or from a copy of the
  // output if `addToOutput`.
  [[nodiscard]] static Result<std::unique_ptr<PackWriter>> start(
      const std::filesystem::path& output, const JobName& name, bool addToOutput);

  static std::filesystem::path partOf(const std::filesystem::path& output);

  bool resumed() const { return resumed_; }

  Result<> putLayer(const PackLayer& layer);
  Result<> removeLayer(int layer);
  Result<> putTile(int layer, const TileKey& key, ByteSpan data);
  Result<> putChunk(int layer, glm::ivec2 index, ByteSpan data);
  Result<> replacePlaces(int layer, std::span<const Place> places);
  bool holdsChunk(int layer, glm::ivec2 index);

  // A tile at half its size, without loss, from which its parent is made. Empty if there is none.
  Result<> putHalf(int layer, const TileKey& key, ByteSpan data);
  Result<Bytes> half(int layer, const TileKey& key);

  Result<> putPending(int layer, const PendingBlock& block);
  // With their layers.
  Result<std::vector<std::pair<int, PendingBlock>>> pending(std::uint32_t level);

  Result<> markDone(int layer, std::int64_t task);
  bool isDone(int layer, std::int64_t task);

  // Copies all of a shard, checking it.
  Result<> absorb(const std::filesystem::path& shard, const std::function<Result<>()>& eachRow);

  // Records how many tiles, chunks and places each layer has, and its zooms. Then gives the pack as
  // it stands.
  Result<std::shared_ptr<const PackFile>> takeStock();

  Connection& database() { return *database_; }

  // Each of these ends the writing, once what takeStock() gave has been let go.
  Result<> finish();  // Leaves the part whole, and ready to take the output's place.
  void suspend();     // Leaves it to be resumed, if any work is done.
  void discard();

 private:
  Result<> open(const JobName& name, bool addToOutput);
  Result<> write(const std::function<Result<>()>& change);
  Result<> put(const char* table, int layer, std::int64_t id, ByteSpan data);

  std::filesystem::path output_;
  std::shared_ptr<Connection> database_;
  bool resumed_ = false, isShard_ = false;
  std::mutex mutex_;
  Result<> state_;
  Instant saved_ = steadyNow();
};

}  // namespace tellurion
