#pragma once

#include <functional>

#include "scene/legs.h"
#include "scene/stage.h"

namespace tellurion::scene {

// What a stage needs from outside the scene. A version changes whenever the answers may have.
struct StageSources {
  // The point at a height over a place, which is given as upAt gives it.
  std::function<Ecef(const glm::dvec3& up, StatedHeight height)> place;
  std::uint64_t groundVersion = 0;
  // Null while it is loading, or if it cannot be read. The function may be null too.
  std::function<std::shared_ptr<const assets::Model>(const std::string& file)> model;
  std::uint64_t modelsVersion = 0;
  std::function<void(const std::string&)> warn;  // Hears of each fault once. May be null.
};

// A stage depends only on its scene, its time and its sources. A builder merely remembers enough to
// work on no node that has not changed.
class StageBuilder {
 public:
  // `scene` has its keyframes applied. Null if it has no nodes.
  std::shared_ptr<const Stage> at(const std::shared_ptr<const Scene>& scene, Time time,
                                  const StageSources& sources);

 private:
  // An item with a node, and what it has from its layer.
  struct Member {
    ItemPtr item;
    float opacity;
    bool visible, locked;
  };
  // What is known of a node for as long as its item stays the same.
  struct Known {
    Frame parentFromNode{1};
    glm::dvec3 up{};  // Of a root that stands still, or cruises.
    std::optional<Legs> legs;
    const assets::Clip* clip = nullptr;
    std::uint32_t member = 0;
    std::int32_t parent = -1, socket = -1;
    bool timed = false;  // It changes with the time, apart from its parent.
    bool visible = true, followsItem = false;
    bool stale = true;
    // Copied from the item, as reaching thousands of them would take longer than placing them.
    StatedHeight height;
    bool floats = false, hangs = false, comesAndGoes = false;
    bool cruises = false;  // A root that keeps its course and does not float.
  };

  std::vector<Member> membersOf(const Scene& scene);
  bool adopt(std::vector<Member> members, const StageSources& sources);
  void arrange(const StageSources& sources);
  void describe(std::uint32_t index, const StageSources& sources);
  void listUses();
  void placeCruising(std::uint32_t first, std::uint32_t last, Time time,
                     const StageSources& sources);
  void place(std::uint32_t index, Time time, const StageSources& sources);
  Frame footingOf(std::uint32_t index, Time time, const StageSources& sources);
  void warnOnce(const StageSources& sources, std::string warning);

  std::shared_ptr<Stage> stage_ = std::make_shared<Stage>();
  std::shared_ptr<Stage> spare_;
  std::vector<Member> members_;  // In the scene's order.
  std::vector<Known> known_;     // In the stage's.
  // Which items of a list have nodes, so that a large layer is searched only when it changes.
  std::map<ItemList, std::vector<std::uint32_t>> searched_;
  std::unordered_map<std::string, std::shared_ptr<const assets::Model>> models_;
  std::unordered_set<std::string> warned_;
  Time time_, epoch_;
  std::uint64_t groundVersion_ = 0, modelsVersion_ = 0;
  bool timed_ = false;
};

}  // namespace tellurion::scene
