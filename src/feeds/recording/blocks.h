// The file of a recording, as a row of compressed blocks. docs/recordings.md has the format.
#pragma once

#include <fstream>
#include <mutex>

#include "base/files.h"
#include "scene/time.h"

namespace tellurion::feeds {

enum class BlockKind : std::uint8_t {
  kScene,     // The plan, whole.
  kEdits,     // Of the plan.
  kKeyframe,  // All that the tracker holds.
  kReports,
  kTrails,  // The fixes that were kept since the last keyframe.
  kAlerts,
  kIdle,  // Nothing happened, and the recording went on.
};

struct Block {
  BlockKind kind = BlockKind::kIdle;
  std::uint32_t count = 0;  // Of its entries.
  scene::Time time;  // Of the last of them. It never falls from one block of a kind to the next.
  std::uint64_t start = 0, end = 0;  // Of its compressed contents, in the file.
};

Bytes recordingHeader();
void appendBlock(Bytes& file, BlockKind kind, std::uint32_t count, scene::Time time,
                 ByteSpan contents);

// Any thread may call it. It sees the file at the length that it had when it was opened.
class BlockFile {
 public:
  [[nodiscard]] static Result<std::unique_ptr<BlockFile>> open(const std::filesystem::path& path);

  // The first whole block from `offset` on, past any damage.
  std::optional<Block> blockFrom(std::uint64_t offset) const;
  std::optional<Bytes> contentsOf(const Block& block) const;  // Nothing if they are damaged.
  // Whether nothing lies between the offset and the block.
  static bool follows(const Block& block, std::uint64_t offset);

  static std::uint64_t firstOffset();
  std::uint64_t size() const { return size_; }

 private:
  Bytes read(std::uint64_t offset, std::uint64_t most) const;

  mutable std::mutex mutex_;
  mutable std::ifstream stream_;
  std::uint64_t size_ = 0;
};

}  // namespace tellurion::feeds
