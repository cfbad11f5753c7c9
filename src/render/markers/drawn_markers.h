#pragma once

#include <glm/common.hpp>

#include <algorithm>

#include "render/markers/clusters.h"
#include "render/markers/marker_hits.h"
#include "render/markers/pixel_mask.h"

namespace tellurion {

// What the layout of one frame records for clicks.
struct DrawnMarkers : MarkerHits {
  // A symbol's position in the picture, whether it was drawn or not.
  struct Spot {
    glm::vec2 pixel;
    scene::Id id;
    std::uint32_t cluster = Clusters::kAlone;
  };
  struct Target {
    PixelBox box;
    scene::Id id;
    std::uint32_t cluster = Clusters::kAlone;
  };

  std::vector<scene::Id> at(glm::dvec2 pixel) const override {
    const auto target =
        std::ranges::find_if(targets, [&](const Target& each) { return each.box.contains(pixel); });
    if (target == targets.end()) return {};
    if (target->cluster == Clusters::kAlone) return {target->id};
    return idsWhere([&](const Spot& spot) { return spot.cluster == target->cluster; });
  }

  std::vector<scene::Id> inside(glm::dvec2 corner, glm::dvec2 opposite) const override {
    const PixelBox box{glm::min(corner, opposite), glm::ceil(glm::abs(corner - opposite))};
    return idsWhere([&](const Spot& spot) { return box.contains(spot.pixel); });
  }

  const std::vector<Label>& labels() const override { return placedLabels; }

  std::vector<Spot> spots;      // An item's are together.
  std::vector<Target> targets;  // The topmost first.
  std::vector<Label> placedLabels;

 private:
  template <class Test>
  std::vector<scene::Id> idsWhere(Test test) const {
    std::vector<scene::Id> ids;
    for (const Spot& spot : spots) {
      if (test(spot) && (ids.empty() || ids.back() != spot.id)) ids.push_back(spot.id);
    }
    return ids;
  }
};

}  // namespace tellurion
