#pragma once

#include <unordered_map>

#include "feeds/report.h"
#include "scene/scene.h"

namespace tellurion::viewer {

// A server sends entities, and a recording holds reports. This makes the one of the other.
class EntityReports {
 public:
  // Of what has changed since the last call. Entities that stand for items of the plan are left
  // out.
  std::vector<feeds::Report> changesIn(const scene::Layer& entities, const scene::Scene& plan,
                                       scene::Time now);

 private:
  std::unordered_map<scene::Id, scene::ItemPtr> last_;
};

}  // namespace tellurion::viewer
