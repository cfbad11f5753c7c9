#include "scene/node.h"

namespace tellurion::scene {

bool operator==(const Node& a, const Node& b) = default;

}  // namespace tellurion::scene
