#include "scene/orbit.h"

namespace tellurion::scene {

bool operator==(const Orbit& a, const Orbit& b) = default;

}  // namespace tellurion::scene
