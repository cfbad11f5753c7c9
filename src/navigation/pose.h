// Ways to restate a camera's pose that never give it any roll.
#pragma once

#include "navigation/stage.h"

namespace tellurion {

// Right-handed, about a unit axis.
glm::dmat3 rotationAbout(const glm::dvec3& axis, double radians);

// The shortest turn from one unit vector to another. It stays exact for turns of a millimetre on
// the Earth, which the usual formula from the cosine does not.
glm::dmat3 rotationBetween(const glm::dvec3& from, const glm::dvec3& to);
double radiansBetween(const glm::dvec3& a, const glm::dvec3& b);

// Like withPose, but drops the roll and takes the heading from the picture's right, which is
// steady when looking down. Tipped past straight down, the pitch is below -90°.
Camera levelled(Camera camera, const Geodetic& eye, const glm::dmat3& orientation);

// Carried over the globe as its vertical is turned, keeping its height and pitch.
Camera carried(const Camera& camera, const glm::dmat3& turn);

// How firmly a move should keep its heading, 1 to 0. Near a pole north swings round so fast that
// holding to it would spin the picture. `fromAxis` is the cosine of the latitude.
double northHold(double fromAxis);

// A view told by what is in its centre. Heading and pitch are those at the target.
struct Gaze {
  Geodetic target;
  double range = 0;
  Degrees heading;
  Degrees pitch{-90};
};

// With the sky in the centre, the target is a point in the air.
Gaze gazeOf(const Camera& camera, const Stage& stage);

// Keeps the field of view and the projection of `camera`.
Camera withGaze(const Camera& camera, const Gaze& gaze, const Ellipsoid& ellipsoid);

}  // namespace tellurion
