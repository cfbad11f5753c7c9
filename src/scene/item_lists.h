#pragma once

#include <mutex>

#include "scene/scene.h"

namespace tellurion::scene {

// Makes the lists of a scene that is being edited. Copying a list of a million pointers, and later
// freeing it, touches every item's reference count twice. So the last long list to fall out of use
// is kept, and the next copy only overwrites the pointers that differ.
class ItemLists {
 public:
  std::vector<ItemPtr> copyOf(const ItemList& list);
  ItemList finished(std::vector<ItemPtr> items);

 private:
  // Any thread may drop a list, also after this object has gone.
  struct Spare {
    std::mutex mutex;
    std::vector<ItemPtr> items;
  };
  std::shared_ptr<Spare> spare_ = std::make_shared<Spare>();
};

}  // namespace tellurion::scene
