#pragma once

#include <unordered_map>

#include "scene/apply.h"

namespace tellurion::script {

// The scene that a script works on. A command copies the list of each layer that it touches, so
// changes to items wait here, checked, and become one command when the whole scene is next needed.
// What is refused throws a ScriptFault, and changes nothing.
class Workbench {
 public:
  // With `journalled`, the commands are kept for takeJournal.
  void reset(std::shared_ptr<const scene::Scene> scene, bool journalled);

  const std::shared_ptr<const scene::Scene>& scene();
  // Its settings, layers and bookmarks are up to date, but its items may not be.
  const scene::Scene& outline() const { return *scene_; }

  scene::ItemPtr item(scene::Id id) const;  // Null if there is none.
  scene::Id layerOf(scene::Id item) const;
  std::optional<scene::Id> firstNamed(const std::string& name);

  void add(scene::Id layer, scene::Item item);
  void edit(scene::Item item);
  void remove(scene::Id item);
  void apply(scene::Command command);

  // All that has been applied since the last call, as one step.
  scene::Command takeJournal();

 private:
  struct Waiting {
    scene::ItemPtr before, after;  // Either may be null.
    scene::Id layer;
  };
  struct Namesakes {
    scene::Id first;
    std::size_t count = 0;
  };
  void learnName(const scene::Item& item, bool onTop);
  void forgetName(const scene::Item& item);
  Waiting& waitingFor(scene::Id item);
  void checkUnlocked(scene::Id layer) const;
  void flush();
  void carryOut(scene::Command command);

  std::shared_ptr<const scene::Scene> scene_;
  scene::ItemLists lists_;
  std::unordered_map<scene::Id, Waiting> waiting_;
  std::vector<scene::Id> order_;
  std::optional<std::vector<scene::Command>> journal_;
  // Made on demand, and dropped by a change after which the first of a name is not plain.
  std::optional<std::unordered_map<std::string, Namesakes>> names_;
};

}  // namespace tellurion::script
