#include "scene/scripts.h"

namespace tellurion::scene {

bool operator==(const Scripts& a, const Scripts& b) = default;

}  // namespace tellurion::scene
