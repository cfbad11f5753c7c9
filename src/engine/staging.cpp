#include "engine/staging.h"

#include "terrain/ground_index.h"

namespace tellurion {
namespace {

bool hasSameGround(const Snapshot& a, const Snapshot& b) {
  return a.exaggeration() == b.exaggeration() &&
         std::ranges::equal(a.tiles(), b.tiles(), {}, &DrawnTile::shape, &DrawnTile::shape);
}

}  // namespace

std::shared_ptr<const scene::Stage> Staging::on(const std::shared_ptr<const Snapshot>& snapshot,
                                                const Picture& picture) {
  if (!picture.scene) return nullptr;
  // The parts of a picture stand things where the whole did.
  if (!ground_ || (!snapshot->view().partOf && !hasSameGround(*ground_, *snapshot))) {
    ground_ = snapshot;
    ++groundVersion_;
  }
  std::optional<GroundIndex> index;
  const auto place = [&](const glm::dvec3& up, StatedHeight height) {
    if (!index) index.emplace(*ground_);
    const std::optional<Ecef> drawn = index->place(up, height);
    return drawn ? *drawn : index->placeAnywhere(placeWithNormal(up), height);
  };
  return builder_.at(picture.scene, picture.time,
                     {.place = std::ref(place), .groundVersion = groundVersion_, .warn = warn_});
}

}  // namespace tellurion
