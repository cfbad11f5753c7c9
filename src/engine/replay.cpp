#include "engine/replay.h"

#include <algorithm>
#include <set>

#include "engine/world.h"
#include "feeds/json_lines.h"
#include "feeds/log.h"
#include "scene/shareable.h"

namespace tellurion {
namespace {

constexpr std::string_view kStillLayer = "\nlast reported";

// A name may come long after the first position.
std::set<std::string> uidsNamed(const feeds::Recording& recording, const std::string& name) {
  std::set<std::string> uids;
  recording.forEachReport(recording.period().end, [&](const feeds::RecordedReport& recorded) {
    const auto report = feeds::reportInJson(recorded.line);
    if (report && (report->name == name ||
                   report->uid.substr(feeds::kindOf(report->uid).prefix.size()) == name))
      uids.insert(report->uid);
    return true;
  });
  return uids;
}

}  // namespace

Result<std::shared_ptr<const feeds::Recording>> recordingOf(const World& world,
                                                            const WarningSink& warn) {
  const auto file = std::ranges::find_if(world.documents, feeds::isRecording);
  if (file == world.documents.end()) return nullptr;
  return feeds::Recording::open(*file, warn);
}

Replay::Replay(const std::shared_ptr<const feeds::Recording>& recording, const scene::Scene& others)
    : plan_(recording), picture_(recording), others_(others) {
  others_.settings.scripts = {};
  const auto first = plan_.seek(recording->period().start),
             last = plan_.seek(recording->period().end);
  // An imported file has new ids each time, so names tell too.
  const auto isRecorded = [](const scene::Layer& layer, const scene::Scene& plan) {
    return findLayer(plan, layer.id) ||
           std::ranges::count(plan.layers, layer.name, &scene::Layer::name) > 0;
  };
  std::ranges::copy_if(others.layers, std::back_inserter(kept_), [&](const scene::Layer& layer) {
    return layer.map.empty() && layer.id != feeds::idOf(kStillLayer) &&
           !isRecorded(layer, *first) && !isRecorded(layer, *last);
  });
}

scene::Scene Replay::planAt(scene::Time time) {
  scene::Scene plan = *plan_.seek(time);
  plan.layers.insert(plan.layers.begin(), kept_.begin(), kept_.end());
  if (!kept_.empty()) plan.images.insert(others_.images.begin(), others_.images.end());
  return withOwnParts(std::move(plan), others_);
}

scene::Scene Replay::sceneAt(scene::Time time, scene::Settings settings) {
  scene::Scene all = planAt(time);
  all.settings = std::move(settings);
  picture_.seek(time);
  all.layers.push_back(picture_.layer());
  return all;
}

scene::Scene Replay::stillAt(scene::Time time, scene::Settings settings) {
  scene::Scene all = sceneAt(time, std::move(settings));
  all.layers.back() = feeds::asLastReported(all.layers.back());
  all.layers.back().id = feeds::idOf(kStillLayer);
  return all;
}

Result<scene::Scene> tracksOf(const std::shared_ptr<const feeds::Recording>& recording,
                              scene::Time last, const std::string& name,
                              const std::stop_token& stop) {
  const std::set<std::string> wanted =
      name.empty() ? std::set<std::string>() : uidsNamed(*recording, name);
  feeds::LogTracks tracks;
  recording->forEachReport(last, [&](const feeds::RecordedReport& recorded) {
    const auto report = feeds::reportInJson(recorded.line);
    if (report && (name.empty() || wanted.contains(report->uid))) tracks.add(*report);
    return !stop.stop_requested() && tracks.size() <= scene::kMaxItems;
  });
  if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Reading was cancelled.");
  scene::Scene all = *feeds::PlanPlayer(recording).seek(last);
  if (tracks.size() + countItems(all) > scene::kMaxItems) {
    return fail(ErrorKind::kInvalid,
                "{}: it holds over {} things, the limit of a scene. Give an earlier --time.",
                recording->file().string(), scene::kMaxItems);
  }
  std::vector<scene::ItemPtr> items;
  for (scene::Item& item : tracks.takeItems()) {
    if (!findItem(all, item.id))
      items.push_back(std::make_shared<const scene::Item>(std::move(item)));
  }
  all.settings.time.reset();
  if (!items.empty()) {
    all.layers.push_back(
        {.id = scene::newId(),
         .name = "Tracks",
         .items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items))});
  }
  return all;
}

}  // namespace tellurion
