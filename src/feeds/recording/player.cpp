#include "feeds/recording/player.h"

#include <algorithm>

#include "feeds/json_lines.h"
#include "scene/apply.h"

namespace tellurion::feeds {
namespace {

// For whoever wants every report, before it is quicker to jump.
constexpr std::size_t kMostChaptersPlayed = 4;

// The last that is no later, or else the first.
std::size_t indexAt(const std::vector<Block>& blocks, scene::Time time) {
  const auto after = std::ranges::upper_bound(blocks, time, {}, &Block::time);
  return std::max<std::size_t>(after - blocks.begin(), 1) - 1;
}

std::size_t firstAfter(const std::vector<Block>& blocks, const Block& block) {
  return std::ranges::lower_bound(blocks, block.end, {}, &Block::start) - blocks.begin();
}

}  // namespace

void PlanPlayer::startFrom(std::size_t index) {
  const std::vector<Block>& scenes = recording_->blocksOf(BlockKind::kScene);
  if (std::exchange(baseIndex_, index) != index) {
    base_ = nullptr;
    // The edits lead on from an earlier scene just as well.
    for (std::size_t i = index + 1; !base_ && i-- > 0;) {
      auto read = recording_->sceneIn(scenes[i]);
      if (!read) recording_->noteDamage(scenes[i].time);
      if (!read && i > 0) continue;
      base_ = std::make_shared<const scene::Scene>(std::move(read).value_or(scene::Scene()));
      firstBlock_ = firstAfter(recording_->blocksOf(BlockKind::kEdits), scenes[i]);
    }
  }
  scene_ = base_;
  nextBlock_ = firstBlock_;
  ahead_.clear();
  lastEdit_.reset();
}

const std::shared_ptr<const scene::Scene>& PlanPlayer::seek(scene::Time time) {
  const std::size_t index = indexAt(recording_->blocksOf(BlockKind::kScene), time);
  // Whoever hears of the edits is not spared any on the way forward.
  const bool jumps = !baseIndex_ || (onEdit ? index < *baseIndex_ : index != *baseIndex_);
  if (jumps || (lastEdit_ && time < *lastEdit_)) startFrom(index);
  for (const std::vector<Block>& blocks = recording_->blocksOf(BlockKind::kEdits);;
       ahead_.pop_front()) {
    while (ahead_.empty() && nextBlock_ < blocks.size())
      std::ranges::move(recording_->editsIn(blocks[nextBlock_++]), std::back_inserter(ahead_));
    if (ahead_.empty() || ahead_.front().time > time) return scene_;
    const Recording::Edit& edit = ahead_.front();
    lastEdit_ = edit.time;
    auto made = scene::applied(*scene_, edit.command, scene::Checks::kAll, lists_);
    if (!made) {
      recording_->noteDamage(edit.time);
      continue;
    }
    scene_ = std::make_shared<const scene::Scene>(std::move(made->scene));
    if (onEdit) onEdit(edit.command);
  }
}

void PicturePlayer::startFrom(std::size_t index) {
  const Block& keyframe = recording_->blocksOf(BlockKind::kKeyframe)[index];
  index_ = index;
  chapter_ = Chapter(recording_->contentsOf(keyframe), keyframe.time);
  block_ = keyframe;
  reports_.clear();
  next_ = 0;
  earlier_.reset();
  drawn_.clear();
}

void PicturePlayer::playTo(scene::Time time, std::vector<Report>* passed) {
  while (block_) {
    for (; next_ < reports_.size(); ++next_) {
      if (reports_[next_].arrived > time) return;
      auto report = reportInJson(reports_[next_].line);
      if (!report) continue;
      chapter_.add(*report, reports_[next_].arrived);
      if (passed) passed->push_back(std::move(*report));
    }
    block_ = recording_->blockAfter(*block_);
    if (block_ && block_->kind == BlockKind::kKeyframe) block_.reset();
    if (block_ && block_->kind == BlockKind::kReports) {
      contents_ = recording_->contentsOf(*block_);
      reports_ = reportsIn(contents_);
      next_ = 0;
    } else if (block_ && block_->kind == BlockKind::kIdle && block_->time > time) {
      return;  // All reports that follow are later still.
    }
  }
}

bool PicturePlayer::seek(scene::Time time, std::vector<Report>* passed) {
  const std::vector<Block>& keyframes = recording_->blocksOf(BlockKind::kKeyframe);
  if (keyframes.empty()) return true;
  const std::size_t index = indexAt(keyframes, time);
  const bool runsOn =
      index_ && time >= time_ && index <= *index_ + (passed ? kMostChaptersPlayed : 0);
  if (!runsOn) startFrom(index);
  playTo(time, runsOn ? passed : nullptr);
  while (*index_ < index) {
    startFrom(*index_ + 1);
    playTo(time, passed);
  }
  chapter_.tracker.advance(time_ = time);
  return runsOn;
}

void PicturePlayer::readEarlierTrails() {
  earlier_.emplace();
  if (!index_) return;
  const Block& keyframe = recording_->blocksOf(BlockKind::kKeyframe)[*index_];
  const std::vector<Block>& blocks = recording_->blocksOf(BlockKind::kTrails);
  for (auto block =
           std::ranges::lower_bound(blocks, keyframe.time - TrailLimits().length, {}, &Block::time);
       block != blocks.end() && block->start < keyframe.start; ++block)
    addTrails(recording_->contentsOf(*block), *earlier_);
}

scene::ItemPtr PicturePlayer::drawn(const scene::ItemPtr& item) {
  auto& [bare, trailed] = drawn_[item->id];
  if (std::exchange(bare, item) == item) return trailed;
  if (!item->motion || !item->motion->since) return trailed = item;
  std::vector<scene::Fix> fixes = (*earlier_)[item->id];
  if (const auto recent = chapter_.trails.find(item->id); recent != chapter_.trails.end()) {
    for (const scene::Fix& fix : recent->second) insertFix(fixes, fix);
  }
  const scene::Time placed = *item->motion->since;
  insertFix(fixes, {placed, item->position});
  const auto first =
      std::ranges::lower_bound(fixes, placed - TrailLimits().length, {}, &scene::Fix::time);
  return trailed = withTrail(
             item, {first, std::ranges::upper_bound(fixes, placed, {}, &scene::Fix::time)});
}

scene::Layer PicturePlayer::layer() {
  if (!earlier_) readEarlierTrails();
  scene::Layer layer = chapter_.tracker.layer();
  for (const bool stale : {false, true}) {
    scene::ItemList& list = stale ? layer.children[0].items : layer.items;
    auto& [bare, trailed] = lists_[stale];
    if (std::exchange(bare, list) != list) {
      std::vector<scene::ItemPtr> items = *list;
      std::ranges::sort(items, {}, &scene::Item::id);
      for (scene::ItemPtr& item : items) item = drawn(item);
      trailed = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items));
    }
    list = trailed;
  }
  return layer;
}

scene::Layer asLastReported(scene::Layer layer) {
  std::vector<scene::ItemPtr> items = *layer.items;
  for (scene::ItemPtr& item : items) {
    if (!item->motion) continue;
    auto still = std::make_shared<scene::Item>(*item);
    if (item->track && item->motion->metresPerSecond != 0) {
      scene::Track track = *item->track;
      track.segments[0].pop_back();  // The prediction.
      still->track = std::move(track);
    }
    still->motion = {};
    item = std::move(still);
  }
  layer.id = scene::newId();
  layer.locked = false;
  layer.items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items));
  std::erase_if(layer.children, [](const scene::Layer& child) { return child.items->empty(); });
  for (scene::Layer& child : layer.children) child = asLastReported(std::move(child));
  return layer;
}

}  // namespace tellurion::feeds
