// Moves of a camera that is far from its body: see isFar. It goes round the body's centre, may have
// any roll, and need not face it.
#pragma once

#include "navigation/moves.h"

namespace tellurion {

// As withPose, but with no roll wherever a heading can say the same.
Camera posedAt(const Camera& camera, const Ecef& eye, const glm::dmat3& orientation,
               const Ellipsoid& ellipsoid);

// Carried round the body by `turn`, which keeps its height and where the body is in its picture.
Camera swungRound(const Camera& camera, const glm::dmat3& turn, const Ellipsoid& ellipsoid);

// The axis that a drag to the side turns about, toward the top of the picture: the body's own, or
// from farther than any moon the ecliptic's.
glm::dvec3 turntableAxis(const Camera& camera, const Stage& stage);

// The body seems to turn to the right and upward.
Camera circled(const Camera& camera, const Stage& stage, const glm::dvec3& axis, Turn turn);

// Multiplies the height by `factor`, or by up to its square where space is empty. The body stays at
// its pixel until it is near, and then comes to the centre.
Camera zoomedAfar(const Camera& camera, const Stage& stage, double factor);

// Whether the camera keeps still against the stars as time runs, and not against the ground.
bool holdsToStars(const Camera& camera, const Stage& stage);

}  // namespace tellurion
