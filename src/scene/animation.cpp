#include "scene/animation.h"

namespace tellurion::scene {

bool operator==(const Animation& a, const Animation& b) = default;

}  // namespace tellurion::scene
