#pragma once

#include <string>

#include "worlds/dice.h"

namespace tellurion::worlds {

// Such as Kelmath or Soravix. None is that of a body of the solar system.
std::string inventName(Dice& dice);

}  // namespace tellurion::worlds
