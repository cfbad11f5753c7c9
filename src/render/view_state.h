#pragma once

#include <memory>
#include <unordered_map>

#include "render/aids/aid_scale.h"
#include "render/markers/marker_hits.h"
#include "render/markers/sprite.h"

namespace tellurion {

struct Cascades;
struct Metering;
struct SpaceHistory;
struct WaterLevel;

// All that a frame inherits from earlier ones. From the same state, a view draws the same picture.
struct ViewState {
  // The labels that showed, by their keys, and on which side of their symbols.
  std::unordered_map<std::uint64_t, std::uint8_t> labelSides;
  scene::IdSet clusterSeeds;  // The items that others gathered round.
  std::shared_ptr<const MarkerHits> markers;
  // In place of the scene's symbols and labels, where the picture is a part of a larger map.
  std::optional<std::vector<Sprite>> laidOut;
  std::optional<AidScale> aidScale;
  // Under the Sun. Each may be null.
  std::shared_ptr<const Cascades> cascades;
  std::shared_ptr<const Metering> metering;
  std::shared_ptr<const WaterLevel> waterLevel;
  std::shared_ptr<const SpaceHistory> space;
  double contourMetres = 0;           // The interval that was drawn, if any.
  std::vector<std::string> warnings;  // Of what could not be drawn, for the caller to take.
};

}  // namespace tellurion
