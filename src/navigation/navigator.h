#pragma once

#include <deque>
#include <optional>

#include "navigation/flight.h"
#include "navigation/moves.h"

namespace tellurion {

enum class Gesture { kPan, kOrbit, kLook };

// What held keys ask for, each from -1 to 1.
struct Steering {
  glm::dvec3 travel{0};  // Right, ahead and up.
  glm::dvec2 orbit{0};   // About the picture's centre: heading and pitch.
  glm::dvec2 look{0};    // On the spot: heading and pitch.

  bool operator==(const Steering&) const = default;
};

// Turns gestures into camera motion. It reads no clock: pointer events carry their own time, from
// any origin, and advance() moves animations on.
class Navigator {
 public:
  explicit Navigator(const Camera& camera, Stage stage = {});

  // Always above the ground of the stage.
  Camera camera() const;
  // The same before any lift, to be drawn: a flight can end inside the coarse tiles that stand in
  // for a valley, and must come down when they have gone.
  const Camera& wanted() const { return wanted_; }
  // Makes the lift of a complete frame permanent.
  void keepLift(EllipsoidHeight drawn) { wanted_.position.height = drawn; }

  const Stage& stage() const { return stage_; }
  void setStage(Stage stage) { stage_ = std::move(stage); }

  void press(Gesture gesture, glm::dvec2 pixel, Seconds when);
  void drag(glm::dvec2 pixel, Seconds when);
  void release(Seconds when);
  bool dragging() const { return drag_ && !glide_; }

  // Eases the distance to the ground at `pixel` to `factor` times what it would have been.
  void zoom(glm::dvec2 pixel, double factor);
  void steer(const Steering& steering);

  void jumpTo(const Camera& camera);
  void flyTo(const Gaze& gaze);
  // In the present projection.
  void flyTo(const Camera& camera);
  // Centres the ground at `pixel` and closes in on it. Does nothing for the sky.
  void flyToward(glm::dvec2 pixel);
  void faceNorth();
  void lookDown();
  // Rises over the picture's centre until all of the body shows.
  void showWholeBody();

  // Switching back from a map that has not moved restores the 3D view as it was.
  void setProjection(Projection projection);

  // Whether advance() has anything to do.
  bool moving() const;
  void advance(Seconds step);

 private:
  struct Sample {
    glm::dvec2 pixel;
    Seconds when;
  };
  struct Drag {
    Gesture gesture;
    std::optional<Grip> grip;
    glm::dvec2 pixel;
    std::deque<Sample> recent;
  };
  struct Zoom {
    std::optional<Grip> grip;
    glm::dvec2 pixel;
    double remaining;  // The logarithm of the factor.
  };
  struct Trip {
    Flight flight;
    Seconds elapsed{};
  };
  struct Switch {
    Camera perspective, map;
  };

  void stop();
  void moveCursor(glm::dvec2 pixel);
  void advanceGlide(Seconds step);
  void advanceZoom(Seconds step);
  void advanceSteering(Seconds step);

  Camera wanted_;
  Stage stage_;
  std::optional<Drag> drag_;
  std::optional<glm::dvec2> glide_;  // Pixels that a thrown drag has yet to run on.
  std::optional<Zoom> zoom_;
  std::optional<Trip> trip_;
  Steering steering_, pace_;  // The pace eases toward the steering.
  std::optional<Switch> lastSwitch_;
};

}  // namespace tellurion
