#pragma once

#include <functional>

#include "render/space/guides.h"

namespace tellurion {

// Cuts curves in space into pieces in a picture, less what the bodies hide.
class SpaceLines {
 public:
  SpaceLines(const SpaceView& space, const View& view);

  // `opacityAt` takes the share of the way round from the start.
  void add(const SpaceEllipse& ellipse, const Paint& paint,
           const std::function<double(double)>& opacityAt);
  void add(const Ecef& from, const Ecef& to, const Paint& paint, double opacity);

  std::vector<ScreenLines::Piece> pieces() const;

 private:
  // A body, in the space where it is a sphere of radius 1 and the eye is at the origin.
  struct Obstacle {
    glm::dmat3 fromEcef;
    glm::dvec3 centre;
    bool hides(const glm::dvec3& point) const;
  };
  void addArc(const SpaceEllipse& ellipse, double from, double to, const Paint& paint,
              const std::function<double(double)>& opacityAt);

  Ecef eye_;
  double pixelAngle_;
  ScreenLines lines_;
  std::vector<Obstacle> obstacles_;
  // By piece. They are applied last, since only pieces of one paint are joined.
  std::vector<double> opacities_;
};

}  // namespace tellurion
