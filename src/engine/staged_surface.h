#pragma once

#include "scene/stage_picking.h"
#include "terrain/body.h"
#include "terrain/surface.h"

namespace tellurion {

// A point of the ground or of a model.
struct Pick : SurfaceHit {
  scene::Id item;  // It names nothing on the ground.
  std::string name, part;
};

// The ground as one frame drew it, with the models that stood on it. Rays meet both; heights are
// the ground's.
class StagedSurface : public Surface {
 public:
  // `stage` may be null.
  StagedSurface(std::shared_ptr<const Surface> ground, std::shared_ptr<const scene::Stage> stage,
                Body body, double exaggeration)
      : ground_(std::move(ground)),
        stage_(std::move(stage)),
        body_(std::move(body)),
        exaggeration_(exaggeration) {}

  const View& view() const override { return ground_->view(); }
  std::optional<SurfaceHit> cast(const Ray& ray) const override;
  EllipsoidHeight groundAt(LatLon place) const override { return ground_->groundAt(place); }
  EllipsoidHeight floorAt(LatLon place) const override { return ground_->floorAt(place); }

  // The nearest model on the ray, or else `ground`, which is where the ray meets that.
  std::optional<Pick> nearest(const Ray& ray, const std::optional<SurfaceHit>& ground) const;

  // True to scale, of a point that belongs to a node: exaggeration lifts models but does not
  // stretch them.
  MslHeight heightOf(const Ecef& point, const scene::PlacedNode& node) const;

 private:
  std::shared_ptr<const Surface> ground_;
  std::shared_ptr<const scene::Stage> stage_;
  Body body_;
  double exaggeration_;
};

}  // namespace tellurion
