#include "engine/staged_surface.h"

namespace tellurion {

std::optional<SurfaceHit> StagedSurface::cast(const Ray& ray) const {
  const auto pick = nearest(ray, ground_->cast(ray));
  return pick ? std::optional(static_cast<const SurfaceHit&>(*pick)) : std::nullopt;
}

std::optional<Pick> StagedSurface::nearest(const Ray& ray,
                                           const std::optional<SurfaceHit>& ground) const {
  const double reach = ground ? glm::distance(ray.origin, ground->position) : INFINITY;
  const auto hit = stage_ ? castAt(*stage_, ray, reach) : std::nullopt;
  if (!hit) return ground ? std::optional(Pick{*ground}) : std::nullopt;
  const scene::PlacedNode& node = *hit->node;
  const Ecef point = ray.at(hit->metres);
  return Pick{{point, body_.ellipsoid.toGeodetic(point).place, heightOf(point, node), true, {}},
              node.item->id,
              node.item->name,
              node.model->parts[hit->part].name};
}

MslHeight StagedSurface::heightOf(const Ecef& point, const scene::PlacedNode& node) const {
  const scene::PlacedNode* root = &node;
  // A parent comes first, unless the two are in a loop.
  for (const scene::PlacedNode* parent = nullptr;
       (parent = stage_->find(root->node().parent)) != nullptr && parent < root;) {
    root = parent;
  }
  const auto drawn = [this](const Ecef& position) {
    const Geodetic geodetic = body_.ellipsoid.toGeodetic(position);
    return body_.geoid.toMsl(geodetic.height, geodetic.place).metres;
  };
  const double footing = drawn(root->origin()) - root->node().offset.z;
  if (!view().orthographic) return MslHeight(drawn(point) - footing + footing / exaggeration_);

  // A 2D map is flat, so only the item and the ground can tell.
  const scene::Item& item = *root->item;
  const LatLon place = body_.ellipsoid.toGeodetic(root->origin()).place;
  const StatedHeight stated = item.clamped ? scene::Position().height : item.position.height;
  double level = stated.datum == Datum::kEllipsoid ? -body_.geoid.seaLevel(place).metres : 0;
  if (stated.datum == Datum::kGround) {
    const auto ground = ground_->pick(view().project(root->origin()).value_or(glm::dvec2(0)));
    level = ground ? ground->height.metres : 0;
  }
  return MslHeight(drawn(point) - footing + level + stated.metres);
}

}  // namespace tellurion
