#pragma once

#include <atomic>
#include <map>

#include "feeds/recording/blocks.h"
#include "feeds/report.h"
#include "scene/command.h"

namespace tellurion::feeds {

inline constexpr std::string_view kRecordingExtension = ".tellurec";
bool isRecording(const std::filesystem::path& file);  // By its extension.

// An edit or an alert.
struct RecordedEvent {
  scene::Time time;
  std::string who;              // The author, or the thing that raised it.
  std::string text;             // "Anna moved Team 2", or "Merrimac entered Harbour".
  std::optional<LatLon> place;  // Alerts have one.
};

struct RecordedReport {
  scene::Time arrived;
  std::string_view line;  // For reportInJson.
};
// They point into the contents of the block.
std::vector<RecordedReport> reportsIn(ByteSpan contents);

// A recording, open for reading. Scenes and commands come out as scene/shareable.h leaves them, so
// without scripts and files. Damage is passed over with one warning. Any thread may call it.
class Recording {
 public:
  [[nodiscard]] static Result<std::shared_ptr<const Recording>> open(
      const std::filesystem::path& file, WarningSink warn);

  const std::filesystem::path& file() const { return path_; }
  std::uint64_t bytes() const { return file_->size(); }
  scene::Period period() const { return period_; }
  std::uint64_t countOf(BlockKind kind) const;  // Of entries.

  // In order of time.
  void forEachEvent(const std::function<void(RecordedEvent)>& visit) const;
  // Those that arrived by `last`, until `visit` returns false.
  void forEachReport(scene::Time last,
                     const std::function<bool(const RecordedReport&)>& visit) const;

  // For players. There is at least one scene. Blocks of reports are not listed, but found in turn.
  const std::vector<Block>& blocksOf(BlockKind kind) const;
  std::optional<Block> blockAfter(const Block& block) const { return file_->blockFrom(block.end); }
  Bytes contentsOf(const Block& block) const;  // Empty if it is damaged.
  [[nodiscard]] Result<scene::Scene> sceneIn(const Block& block) const;
  struct Edit {
    scene::Time time;
    scene::Command command;
  };
  std::vector<Edit> editsIn(const Block& block) const;
  void noteDamage(scene::Time time) const;

 private:
  std::filesystem::path path_;
  std::unique_ptr<BlockFile> file_;
  WarningSink warn_;
  scene::Period period_;
  std::map<BlockKind, std::vector<Block>> blocks_;
  std::map<BlockKind, std::uint64_t> counts_;
  mutable std::atomic<bool> warned_ = false;
};

}  // namespace tellurion::feeds
