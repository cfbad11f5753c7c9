#pragma once

#include <unordered_set>

#include "engine/models/buildings.h"
#include "engine/models/model_library.h"
#include "render/picture.h"
#include "scene/stage_builder.h"
#include "terrain/snapshot.h"

namespace tellurion {

// Stands a scene's nodes on the ground as it is drawn.
class Staging {
 public:
  // A worker calls `onReady`, which may be null, when a model has arrived.
  Staging(const World& world, WarningSink warn, std::function<void()> onReady)
      : world_(world), warn_(std::move(warn)), library_(std::move(onReady)) {}

  // The picture's scene has its keyframes applied. Null if it has no nodes.
  std::shared_ptr<const scene::Stage> on(const std::shared_ptr<const Snapshot>& snapshot,
                                         const Picture& picture);

  // The same, once every model has been read. It fails if one that is shown cannot be.
  Result<std::shared_ptr<const scene::Stage>> complete(
      const std::shared_ptr<const Snapshot>& snapshot, const Picture& picture);

  const std::shared_ptr<const scene::Stage>& latest() const { return latest_; }
  // Whether the latest stage lacks a model that is still to come.
  bool loading() const { return library_.loading() || library_.version() != modelsVersion_; }
  void waitForModels() { library_.wait(); }

 private:
  void build(const std::shared_ptr<const Snapshot>& snapshot, const Picture& picture);
  std::shared_ptr<const assets::Model> modelIn(const std::string& file);
  void warnOnce(const std::string& warning);

  const World& world_;
  WarningSink warn_;
  std::unordered_set<std::string> warned_;
  ModelLibrary library_;
  Buildings buildings_;
  std::uint64_t modelsVersion_ = 0;
  std::set<std::string> asked_;
  std::map<std::string, Error> faults_;
  std::shared_ptr<const scene::Stage> latest_;
  scene::StageBuilder builder_;
  std::shared_ptr<const Snapshot> ground_;
  std::uint64_t groundVersion_ = 0;
};

}  // namespace tellurion
