#include "feeds/recording/recording.h"

#include "base/wire.h"
#include "feeds/thing.h"
#include "scene/command_text.h"
#include "scene/scene_file.h"
#include "scene/shareable.h"

namespace tellurion::feeds {
namespace {

scene::Time readTime(WireReader& in) {
  return scene::Time(scene::Seconds(in.real()));
}

RecordedEvent readEvent(WireReader& in, BlockKind kind) {
  RecordedEvent event{readTime(in), std::string(in.text()), std::string(in.text())};
  if (kind == BlockKind::kAlerts) {
    const double lat = in.real(), lon = in.real();
    event.place = latLon(lat, lon);
    in.expect(isValid({*event.place}));
    return event;
  }
  in.text();
  event.text = (event.who.empty() ? "Someone" : event.who) + " " + event.text;
  return event;
}

}  // namespace

bool isRecording(const std::filesystem::path& file) {
  return extensionOf(file) == kRecordingExtension;
}

std::vector<RecordedReport> reportsIn(ByteSpan contents) {
  std::vector<RecordedReport> reports;
  for (WireReader in(contents); in.more();) {
    const RecordedReport report{readTime(in), in.text()};
    if (in.ok()) reports.push_back(report);
  }
  return reports;
}

Result<std::shared_ptr<const Recording>> Recording::open(const std::filesystem::path& file,
                                                         WarningSink warn) {
  auto opened = BlockFile::open(file);
  if (!opened) return failure(opened);
  auto recording = std::make_shared<Recording>();
  recording->path_ = file;
  recording->file_ = std::move(*opened);
  recording->warn_ = std::move(warn);
  std::optional<scene::Period> period;
  std::uint64_t offset = BlockFile::firstOffset();
  while (const auto block = recording->file_->blockFrom(offset)) {
    if (!period) period = {block->time, block->time};
    if (!BlockFile::follows(*block, std::exchange(offset, block->end)) || block->time < period->end)
      recording->noteDamage(period->end);
    if (block->time < period->end) continue;
    period->end = block->time;
    recording->counts_[block->kind] += block->count;
    if (block->kind != BlockKind::kReports && block->kind < BlockKind::kIdle)
      recording->blocks_[block->kind].push_back(*block);
  }
  const std::vector<Block>& scenes = recording->blocksOf(BlockKind::kScene);
  if (!period || scenes.empty()) {
    return fail(ErrorKind::kCorrupt,
                "{}: it is cut short or damaged at its very start. Copy it again.", file.string());
  }
  recording->period_ = *period;
  if (const auto first = recording->sceneIn(scenes.front()); !first) return failure(first);
  return recording;
}

std::uint64_t Recording::countOf(BlockKind kind) const {
  const auto found = counts_.find(kind);
  return found == counts_.end() ? 0 : found->second;
}

const std::vector<Block>& Recording::blocksOf(BlockKind kind) const {
  static const std::vector<Block> kNone;
  const auto found = blocks_.find(kind);
  return found == blocks_.end() ? kNone : found->second;
}

void Recording::noteDamage(scene::Time time) const {
  if (!warn_ || warned_.exchange(true)) return;
  warn_(fmt::format(
      "{}: it is damaged at {}, so something is missing there. Copy it again, if you can.",
      path_.string(), scene::timeText(floor<std::chrono::seconds>(time))));
}

Bytes Recording::contentsOf(const Block& block) const {
  auto contents = file_->contentsOf(block);
  if (!contents) noteDamage(block.time);
  return std::move(contents).value_or(Bytes());
}

Result<scene::Scene> Recording::sceneIn(const Block& block) const {
  const auto contents = file_->contentsOf(block);
  if (!contents)
    return fail(ErrorKind::kCorrupt, "{}: the plan in it is damaged. Copy it again.",
                path_.string());
  return scene::parseScene(textIn(*contents), path_).map([](const scene::Scene& read) {
    return shareable(read);
  });
}

std::vector<Recording::Edit> Recording::editsIn(const Block& block) const {
  std::vector<Edit> edits;
  const Bytes contents = contentsOf(block);
  for (WireReader in(contents); in.more();) {
    const scene::Time time = readTime(in);
    in.text();
    in.text();
    const auto command = scene::parseCommand(in.text());
    command ? edits.push_back({time, shareable(*command)}) : noteDamage(block.time);
  }
  return edits;
}

void Recording::forEachEvent(const std::function<void(RecordedEvent)>& visit) const {
  struct Reader {
    const std::vector<Block>& blocks;
    std::size_t next = 0;
    std::vector<RecordedEvent> events;  // The earliest is last.
  };
  const auto fill = [this](Reader& reader) {
    while (reader.events.empty() && reader.next < reader.blocks.size()) {
      const Block& block = reader.blocks[reader.next++];
      const Bytes contents = contentsOf(block);
      for (WireReader in(contents); in.more();) {
        RecordedEvent event = readEvent(in, block.kind);
        event.time = std::clamp(event.time, period_.start, period_.end);
        if (in.ok()) reader.events.push_back(std::move(event));
      }
      std::ranges::reverse(reader.events);
    }
    return !reader.events.empty();
  };
  for (Reader edits{blocksOf(BlockKind::kEdits)}, alerts{blocksOf(BlockKind::kAlerts)};;) {
    const bool hasEdit = fill(edits), hasAlert = fill(alerts);
    if (!hasEdit && !hasAlert) return;
    const bool editFirst =
        !hasAlert || (hasEdit && edits.events.back().time <= alerts.events.back().time);
    std::vector<RecordedEvent>& events = editFirst ? edits.events : alerts.events;
    visit(std::move(events.back()));
    events.pop_back();
  }
}

void Recording::forEachReport(scene::Time last,
                              const std::function<bool(const RecordedReport&)>& visit) const {
  for (auto block = file_->blockFrom(BlockFile::firstOffset()); block; block = blockAfter(*block)) {
    if (block->kind != BlockKind::kReports) continue;
    const Bytes contents = contentsOf(*block);
    for (const RecordedReport& report : reportsIn(contents)) {
      if (report.arrived > last || !visit(report)) return;
    }
  }
}

}  // namespace tellurion::feeds
