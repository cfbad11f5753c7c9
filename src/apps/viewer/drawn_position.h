#pragma once

#include "navigation/stage.h"
#include "scene/item.h"

namespace tellurion::viewer {

// Where it is drawn in 3D, with the stage's ground and exaggeration.
inline Geodetic drawnAt(const Stage& stage, const scene::Position& position) {
  const auto& [place, height] = position;
  const double sea = height.datum == Datum::kGround ? 0 : stage.body.geoid.seaLevel(place).metres;
  const double stated = height.metres - (height.datum == Datum::kEllipsoid ? sea : 0);
  const double base = height.datum == Datum::kGround ? stage.groundAt(place).metres : sea;
  return {place, EllipsoidHeight(base + stated * stage.exaggeration)};
}

}  // namespace tellurion::viewer
