#include "feeds/recording/encoder.h"

#include <utility>

#include "feeds/json_lines.h"
#include "scene/apply.h"
#include "scene/command_text.h"
#include "scene/differences.h"
#include "scene/scene_file.h"
#include "scene/shareable.h"

namespace tellurion::feeds {
namespace {

constexpr std::size_t kFullBlockBytes = 1 << 20;
// The plan is written whole again once its edits outweigh it, so that it takes at most half the
// room. Many small edits of a large plan would be too slow to seek through, though.
constexpr std::size_t kLeastEditBytes = 32 << 10, kMostEdits = 2000;

}  // namespace

RecordingEncoder::RecordingEncoder(const scene::Scene& scene, scene::Time time)
    : bytes_(recordingHeader()), now_(time), written_(time), scene_(shareable(scene)) {
  writeScene();
  appendBlock(bytes_, BlockKind::kKeyframe, 1, now_, chapter_.turn());
}

void RecordingEncoder::writeScene() {
  close(edits_);
  const std::string text = scene::sceneText(scene_, {});
  appendBlock(bytes_, BlockKind::kScene, 1, now_, bytesIn(text));
  sceneBytes_ = text.size();
  editBytes_ = editCount_ = 0;
}

WireWriter& RecordingEncoder::entry(Gathered& gathered, scene::Time time) {
  if (gathered.out.bytes.size() >= kFullBlockBytes) close(gathered);
  pass(time);
  ++gathered.count;
  return gathered.out.real(now_.time_since_epoch().count());
}

void RecordingEncoder::close(Gathered& gathered) {
  if (gathered.count == 0) return;
  appendBlock(bytes_, gathered.kind, std::exchange(gathered.count, 0), written_ = now_,
              gathered.out.bytes);
  gathered.out.bytes.clear();
}

void RecordingEncoder::pass(scene::Time time) {
  now_ = std::max(now_, time);
}

void RecordingEncoder::edit(const scene::Command& command, const scene::Scene& after,
                            scene::Time time) {
  scene::Scene shared = shareable(after);
  scene::Command kept = shareable(command);
  const auto made = scene::applied(scene_, kept, scene::Checks::kAll, lists_);
  if (!made || !changesBetween(made->scene, shared).changes.empty())
    kept.changes = changesBetween(scene_, shared).changes;
  if (kept.changes.empty()) return;
  const std::string text = scene::commandText(kept);
  entry(edits_, time).text(kept.author).text(descriptionOf(kept, scene_)).text(text);
  scene_ = std::move(shared);
  editBytes_ += text.size();
  if (++editCount_ >= kMostEdits || editBytes_ >= std::max(sceneBytes_, kLeastEditBytes))
    writeScene();
}

void RecordingEncoder::report(const Report& report, scene::Time time) {
  entry(reports_, time).text(jsonLineOf(report));
  chapter_.add(report, now_);
  if (!chapter_.isFull()) return;
  close(reports_);
  if (!chapter_.trails.empty())
    appendBlock(bytes_, BlockKind::kTrails, 1, now_, chapter_.trailBytes());
  appendBlock(bytes_, BlockKind::kKeyframe, 1, now_, chapter_.turn());
}

void RecordingEncoder::alert(const Alert& alert, scene::Time time) {
  entry(alerts_, time).text(alert.thingName).text(textOf(alert));
  alerts_.out.real(alert.position.place.lat.degrees).real(alert.position.place.lon.degrees);
}

Bytes RecordingEncoder::take() {
  for (Gathered* gathered : {&edits_, &reports_, &alerts_}) close(*gathered);
  if (written_ < now_) appendBlock(bytes_, BlockKind::kIdle, 0, written_ = now_, {});
  return std::exchange(bytes_, {});
}

}  // namespace tellurion::feeds
