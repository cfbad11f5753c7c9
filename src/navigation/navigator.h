#pragma once

#include <deque>
#include <functional>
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
  // It is that of the camera's body. When its time has changed, a camera in space is turned back by
  // as much as that body has spun. When the camera changes body, the stage is bare until the next.
  void setStage(Stage stage);
  // See isFar. Drags then circle the body, and zooms go to its centre.
  bool far() const;

  void press(Gesture gesture, glm::dvec2 pixel, Seconds when);
  void drag(glm::dvec2 pixel, Seconds when);
  void release(Seconds when);
  bool dragging() const { return drag_ && !glide_; }

  // Eases the distance to the ground at `pixel` to `factor` times what it would have been.
  void zoom(glm::dvec2 pixel, double factor);
  void steer(const Steering& steering);

  void jumpTo(const Camera& camera);
  // On the camera's body.
  void flyTo(const Gaze& gaze);
  // On any body, in the present projection.
  void flyTo(const Camera& camera);
  // Centres the ground at `pixel` and closes in on it. Does nothing for the sky.
  void flyToward(glm::dvec2 pixel);
  void faceNorth();
  void lookDown();
  // Rises over the picture's centre until all of the body shows.
  void showWholeBody();

  enum class Framing : std::uint8_t { kBody, kWithSatellites };
  void flyToBody(std::string_view name, Framing framing = Framing::kBody);
  // From far away, makes another body the camera's, and leaves the picture as it is.
  void centreOn(std::string_view name);

  // Where something is now, over the scene's body. Nothing if it has gone.
  using Quarry = std::function<std::optional<Geodetic>()>;
  // Keeps it in the centre at each advance(). Drags then go round it and zooms toward it, until a
  // flight, a jump or a key that travels.
  void follow(Quarry quarry, double rangeMetres);
  bool following() const { return chase_.has_value(); }
  void stopFollowing();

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
    glm::dvec3 axis{0, 0, 1};  // Far away.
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
  struct Crossing {
    Camera from, to;
    Seconds duration, elapsed{};
  };
  struct Chase {
    Quarry quarry;
    Gaze gaze;
    std::optional<Gaze> start;
    Seconds elapsed{};
    bool caught = false;
  };
  struct Switch {
    Camera perspective, map;
  };

  void stop();
  // The same, but what is followed stays so.
  void interrupt();
  Camera named(Camera camera) const;
  void take(const Camera& camera);
  // False if it is no trip through space.
  bool beginCrossing(Camera to);
  void advanceCrossing(Seconds step);
  void advanceChase(Seconds step);
  void changeChase(Turn turn, double factor);
  Camera zoomedAnywhere(const Camera& camera, const std::optional<Grip>& grip, glm::dvec2 pixel,
                        double factor) const;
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
  std::optional<Crossing> crossing_;
  std::optional<Chase> chase_;
  bool placed_ = true;  // By a jump since the last advance(), which was meant for any new time.
  Steering steering_, pace_;  // The pace eases toward the steering.
  std::optional<Switch> lastSwitch_;
};

}  // namespace tellurion
