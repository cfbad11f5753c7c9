#include "scene/film.h"

namespace tellurion::scene {

bool operator==(const Film& a, const Film& b) = default;

}  // namespace tellurion::scene
