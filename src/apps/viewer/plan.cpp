#include "apps/viewer/plan.h"

#include <algorithm>

#include "live/client.h"
#include "scene/edits.h"
#include "scene/motion.h"
#include "scene/shareable.h"

namespace tellurion::viewer {
namespace {

using scene::FlatLayer;

bool takesItems(const FlatLayer& flat) {
  return flat.layer->map.empty() && flat.visible && !flat.locked;
}

scene::Id topLayerForItems(const scene::Scene& scene) {
  scene::Id top;
  for (const FlatLayer& flat : flatLayers(scene)) {
    if (takesItems(flat) && flat.layer->children.empty()) top = flat.layer->id;
  }
  return top;
}

// Only then can a selected item have gone.
bool lostAList(const scene::Scene& before, const scene::Scene& after) {
  std::unordered_set<const void*> kept;
  for (const FlatLayer& flat : flatLayers(after)) kept.insert(flat.layer->items.get());
  return std::ranges::any_of(flatLayers(before), [&](const FlatLayer& flat) {
    return !flat.layer->items->empty() && !kept.contains(flat.layer->items.get());
  });
}

// Null if they all exist.
std::shared_ptr<const scene::IdSet> survivorsOf(const scene::IdSet& items,
                                                const scene::Scene& scene) {
  // For a large selection, one pass over the scene is quicker than an index of it.
  constexpr std::size_t kFew = 64;
  std::vector<scene::Id> found;
  if (items.size() <= kFew) {
    std::ranges::copy_if(items, std::back_inserter(found),
                         [&](scene::Id id) { return findItem(scene, id) != nullptr; });
  } else {
    for (const FlatLayer& flat : flatLayers(scene)) {
      for (const scene::ItemPtr& item : *flat.layer->items) {
        if (items.contains(item->id)) found.push_back(item->id);
      }
    }
  }
  if (found.size() == items.size()) return nullptr;
  return std::make_shared<const scene::IdSet>(found.begin(), found.end());
}

// Unlocked, since the renderer tells only where such items were drawn. No edit can reach them.
void prepareLive(scene::Layer& layer, const std::string& path) {
  layer.id = feeds::idOf(path);
  layer.locked = false;
  for (std::size_t i = 0; i < layer.children.size(); ++i)
    prepareLive(layer.children[i], fmt::format("{}/{}", path, i));
}

bool isSame(const scene::Layer& a, const scene::Layer& b) {
  return a.items == b.items && a.visible == b.visible && a.opacity == b.opacity &&
         std::ranges::equal(a.children, b.children, isSame);
}

}  // namespace

std::string unusedLayerName(const scene::Scene& scene, std::string_view stem) {
  std::unordered_set<std::string_view> used;
  for (const FlatLayer& flat : flatLayers(scene)) used.insert(flat.layer->name);
  for (int number = 1;; ++number) {
    std::string name = fmt::format("{} {}", stem, number);
    if (!used.contains(name)) return name;
  }
}

Plan::Plan(scene::Scene scene) {
  reset(std::move(scene));
}

void Plan::reset(scene::Scene scene) {
  tell(Topic::kBeforeReset);
  time_ = openingTime(scene);
  activeLayer_ = topLayerForItems(scene);
  selection_ = std::make_shared<const scene::IdSet>();
  document_ = scene::Document(std::move(scene));
  told_ = document_.scene();
  for (const Topic topic : {Topic::kScene, Topic::kSelection, Topic::kTime, Topic::kActiveLayer}) {
    tell(topic);
  }
}

bool Plan::apply(scene::Command command, const QString& title) {
  if (!readOnly_.isEmpty() && !scene::sharedPartOf(command, *scene(), *scene()).changes.empty()) {
    onRefusal({ErrorKind::kInvalid, readOnly_.toStdString()});
    return false;
  }
  const Result<> applied = document_.apply(std::move(command), title.toStdString());
  applied ? noteChange() : onRefusal(applied.error());
  return applied.has_value();
}

void Plan::beginStep() {
  document_.beginStep();
}

void Plan::endStep() {
  document_.endStep();
  tell(Topic::kScene);  // The history has changed, though the scene has not.
}

void Plan::cancelStep() {
  document_.cancelStep();
  noteChange();
}

void Plan::undo() {
  document_.undo();
  noteChange();
}

void Plan::redo() {
  document_.redo();
  noteChange();
}

bool Plan::add(std::vector<scene::ItemPtr> items, const QString& title,
               const scene::Images& images) {
  std::vector<scene::Command> commands;
  if (!images.empty()) commands.push_back(scene::addImages(images));
  scene::Id layer = activeLayer_;
  if (std::ranges::none_of(flatLayers(*scene()), [&](const FlatLayer& flat) {
        return flat.layer->id == layer && takesItems(flat);
      })) {
    layer = scene::newId();
    commands.push_back(scene::addLayer({.id = layer, .name = unusedLayerName(*scene(), "Layer")}));
  }
  commands.push_back(scene::addItems(layer, std::move(items)));
  if (!apply(scene::joined(std::move(commands)), title)) return false;
  setActiveLayer(layer);
  return true;
}

void Plan::setActiveLayer(scene::Id layer) {
  if (std::exchange(activeLayer_, layer) != layer) tell(Topic::kActiveLayer);
}

void Plan::select(scene::IdSet items) {
  if (items == *selection_) return;
  auto survivors = survivorsOf(items, *scene());
  selection_ = survivors ? survivors : std::make_shared<const scene::IdSet>(std::move(items));
  tell(Topic::kSelection);
}

void Plan::setTime(scene::Time time) {
  if (std::exchange(time_, time) != time) tell(Topic::kTime);
}

void Plan::passTime(scene::Time time) {
  if (std::exchange(time_, time) != time) tell(Topic::kPassedTime);
}

void Plan::setLive(const std::string& source, std::optional<scene::Layer> layer) {
  const auto before = live_.find(source);
  if (before == live_.end() ? !layer : layer && isSame(before->second, *layer)) return;
  if (layer) {
    prepareLive(live_[source] = std::move(*layer), "\n" + source);
  } else {
    live_.erase(before);
  }
  tell(Topic::kLive);
  if (live_.empty()) pickLive({});
}

std::shared_ptr<const scene::Scene> Plan::withLive(
    std::shared_ptr<const scene::Scene> scene) const {
  if (live_.empty()) return scene;
  scene::Scene all = *scene;
  for (const auto& source : live_) all = live::withLiveLayer(std::move(all), source.second);
  return std::make_shared<const scene::Scene>(std::move(all));
}

void Plan::pickLive(scene::Id entity) {
  if (std::exchange(pickedLive_, entity) != entity) tell(Topic::kPickedLive);
}

void Plan::setReadOnly(const QString& reason) {
  if (std::exchange(readOnly_, reason) != reason) tell(Topic::kSelection);
}

void Plan::listen(Topic topic, QObject* owner, std::function<void()> listener) {
  if (telling_ == 0) std::erase_if(listeners_, [](const Listener& one) { return !one.owner; });
  listeners_.push_back({topic, owner, std::move(listener)});
}

void Plan::noteChange() {
  const auto before = std::exchange(told_, scene());
  if (before == told_) return;
  const auto survivors = !selection_->empty() && lostAList(*before, *told_)
                             ? survivorsOf(*selection_, *told_)
                             : nullptr;
  if (survivors) selection_ = survivors;
  const bool layerGone = activeLayer_ && !findLayer(*told_, activeLayer_);
  if (layerGone) activeLayer_ = topLayerForItems(*told_);

  tell(Topic::kScene);
  if (survivors) tell(Topic::kSelection);
  if (layerGone) tell(Topic::kActiveLayer);
}

void Plan::tell(Topic topic) {
  ++telling_;
  // NOLINTNEXTLINE(modernize-loop-convert): a listener may add another, which spoils iterators.
  for (std::size_t i = 0, count = listeners_.size(); i < count; ++i) {
    if (listeners_[i].topic == topic && listeners_[i].owner) listeners_[i].call();
  }
  --telling_;
}

}  // namespace tellurion::viewer
