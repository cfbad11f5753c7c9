#pragma once

#include "scene/apply.h"
#include "scene/item_index.h"

namespace tellurion::scene {

// Makes changes in its own copy of a scene. After a failure the copy is to be discarded.
class Changer {
 public:
  Changer(Scene scene, Checks checks, ItemLists& lists)
      : scene_(std::move(scene)), checked_(checks == Checks::kAll), lists_(lists) {}

  // In item_changes.cpp.
  Result<> operator()(const AddItems& change);
  Result<> operator()(const RemoveItems& change);
  Result<> operator()(const MoveItems& change);
  Result<> operator()(const EditItems& change);

  // In apply.cpp.
  Result<> operator()(const AddLayer& change);
  Result<> operator()(const RemoveLayer& change);
  Result<> operator()(const MoveLayer& change);
  Result<> operator()(const EditLayer& change);
  Result<> operator()(const AddImages& change);
  Result<> operator()(const RemoveImages& change);
  Result<> operator()(const AddBookmark& change);
  Result<> operator()(const RemoveBookmark& change);
  Result<> operator()(const EditSettings& change);

  Result<Applied> finish(std::string author) &&;

 private:
  // Any of the layers of `scene_`, which this object owns.
  static Layer& writable(const Layer* layer) { return const_cast<Layer&>(*layer); }
  static tl::unexpected<Error> refusal(std::string fault);

  Result<> checkUnlocked(const FlatLayer& flat) const;
  Result<> checkItems(const std::vector<ItemPtr>& items) const;
  Result<Layer*> unlockedLayer(Id layer);
  Result<std::vector<Layer>*> childrenOf(Id parent);
  Result<AddLayer> takeLayer(Id layer);

  Result<std::vector<Location>> locateUnlocked(std::span<const FlatLayer> layers,
                                               std::span<const Id> items) const;
  // Returns what would put them back, for each layer from the bottom up.
  Result<std::vector<AddItems>> takeItems(std::span<const Id> items);
  Result<> insertItems(Layer& layer, const std::vector<ItemPtr>& items,
                       const std::vector<std::uint32_t>& indices);

  Scene scene_;
  bool checked_;
  ItemLists& lists_;
  std::vector<Change> inverse_;  // The last is made first.
};

}  // namespace tellurion::scene
