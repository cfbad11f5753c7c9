#include "scene/space.h"

namespace tellurion::scene {

bool operator==(const Space& a, const Space& b) = default;

}  // namespace tellurion::scene
