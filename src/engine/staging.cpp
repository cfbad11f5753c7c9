#include "engine/staging.h"

#include "terrain/ground_index.h"

namespace tellurion {
namespace {

bool hasSameGround(const Snapshot& a, const Snapshot& b) {
  return a.exaggeration() == b.exaggeration() &&
         std::ranges::equal(a.tiles(), b.tiles(), {}, &DrawnTile::shape, &DrawnTile::shape);
}

}  // namespace

std::shared_ptr<const scene::Stage> Staging::on(const std::shared_ptr<const Snapshot>& snapshot,
                                                const Picture& picture) {
  build(snapshot, picture);
  for (const auto& [file, fault] : faults_) warnOnce(fault.message);
  return latest_;
}

Result<std::shared_ptr<const scene::Stage>> Staging::complete(
    const std::shared_ptr<const Snapshot>& snapshot, const Picture& picture) {
  for (build(snapshot, picture); loading(); build(snapshot, picture)) library_.wait();
  if (faults_.empty()) return latest_;
  for (const scene::PlacedNode& placed : latest_->nodes) {
    const auto& use = placed.node().model;
    const auto fault = use && placed.shown ? faults_.find(use->file) : faults_.end();
    if (fault != faults_.end()) return tl::unexpected(fault->second);
  }
  return latest_;
}

std::shared_ptr<const assets::Model> Staging::modelIn(const std::string& file) {
  if (auto block = buildings_.find(file)) return block;
  asked_.insert(file);
  faults_.erase(file);
  const auto loaded = library_.find(file);
  if (!loaded) return nullptr;
  if (loaded->file()) {
    for (const std::string& warning : loaded->file()->warnings) warnOnce(warning);
  } else {
    faults_.emplace(file, loaded->file().error());
  }
  return modelOf(loaded);
}

void Staging::warnOnce(const std::string& warning) {
  if (warned_.insert(warning).second) warn_(warning);
}

void Staging::build(const std::shared_ptr<const Snapshot>& snapshot, const Picture& picture) {
  if (!picture.scene && !latest_) return;
  // The parts of a picture stand things where the whole did.
  if (!ground_ || (!snapshot->view().partOf && !hasSameGround(*ground_, *snapshot))) {
    ground_ = snapshot;
    ++groundVersion_;
  }
  std::optional<GroundIndex> index;
  const auto place = [&](const glm::dvec3& up, StatedHeight height) {
    if (!index) index.emplace(*ground_);
    const std::optional<Ecef> drawn = index->place(up, height);
    return drawn ? *drawn : index->placeAnywhere(placeWithNormal(up), height);
  };
  // The builder changes a stage in place only if nobody else holds it.
  const auto earlier = latest_ ? latest_->indices : nullptr;
  latest_ = nullptr;
  modelsVersion_ = library_.version();
  if (picture.scene) {
    latest_ = builder_.at(
        buildings_.addedTo(picture.scene, picture.time, world_, picture.exaggeration), picture.time,
        {.place = std::ref(place),
         .groundVersion = groundVersion_,
         .model = [this](const std::string& file) { return modelIn(file); },
         .modelsVersion = modelsVersion_,
         .warn = warn_});
  } else {
    builder_ = {};
  }
  // It asks for every model again whenever it arranges the nodes anew.
  if (latest_ && latest_->indices == earlier) return;
  library_.keepOnly(asked_);
  std::erase_if(faults_, [this](const auto& fault) { return !asked_.contains(fault.first); });
  asked_.clear();
}

}  // namespace tellurion
