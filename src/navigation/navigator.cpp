#include "navigation/navigator.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "navigation/camera_limits.h"
#include "navigation/far_moves.h"

namespace tellurion {
namespace {

// Time constants of the exponential easing.
constexpr Seconds kGlideTime{0.2};
constexpr Seconds kZoomTime{0.08};
constexpr Seconds kSteeringTime{0.08};

constexpr Seconds kThrowWindow{0.08};     // A throw's speed is measured over this.
constexpr double kSlowestThrow = 0.15;    // Picture widths a second.
constexpr double kFastestThrow = 2.5;     // The same.
constexpr double kOrbitPerWidth = 270;    // Degrees for a drag across the picture.
constexpr double kTurnRate = 60;          // Degrees a second.
constexpr double kClimbRate = 1.2;        // E-foldings of the clearance a second.
constexpr double kSlowestTravel = 8;      // Metres a second; otherwise one clearance a second.
constexpr double kApproachFactor = 0.35;  // Of the distance, for flyToward.

// The share of what remains that an exponential ease covers in one step.
double eased(Seconds step, Seconds timeConstant) {
  return -std::expm1(-step / timeConstant);
}

Turn turnOf(glm::dvec2 degrees) {
  return {Degrees(degrees.x), Degrees(degrees.y)};
}

}  // namespace

Navigator::Navigator(const Camera& camera, Stage stage)
    : wanted_(camera), stage_(std::move(stage)) {}

Camera Navigator::camera() const {
  return aboveGround(wanted_, stage_);
}

void Navigator::stop() {
  interrupt();
  chase_.reset();
}

void Navigator::interrupt() {
  if (crossing_) chase_.reset();
  crossing_.reset();
  drag_.reset();
  glide_.reset();
  zoom_.reset();
  trip_.reset();
}

void Navigator::press(Gesture gesture, glm::dvec2 pixel, Seconds when) {
  wanted_.projection == Projection::kMap ? stop() : interrupt();
  if (chase_ || far()) {
    drag_ = Drag{chase_ ? Gesture::kOrbit : gesture,
                 {},
                 pixel,
                 {{pixel, when}},
                 turntableAxis(wanted_, stage_)};
    return;
  }
  if (wanted_.projection == Projection::kMap) gesture = Gesture::kPan;
  std::optional<Grip> grip = gripAt(camera(), stage_, pixel);
  if (gesture == Gesture::kOrbit && !stage_.pointAt(camera(), pixel)) {
    grip = gripAt(camera(), stage_, stage_.centre());
  }
  drag_ = Drag{grip ? gesture : Gesture::kLook, grip, pixel, {{pixel, when}}};
}

void Navigator::moveCursor(glm::dvec2 pixel) {
  const glm::dvec2 widths = (pixel - drag_->pixel) / static_cast<double>(stage_.size.x);
  drag_->pixel = pixel;
  const Turn swing = turnOf(glm::dvec2(widths.x, -widths.y) * kOrbitPerWidth);
  if (chase_) return changeChase(swing, 1);
  // A zoom may have carried the camera out or in since the press.
  if (drag_->gesture != Gesture::kLook && (far() || !drag_->grip)) {
    wanted_ = circled(wanted_, stage_, drag_->axis, swing);
    return;
  }
  if (far()) {
    const glm::dmat3 view = ecefFromView(wanted_);
    const glm::dvec2 radians = widths * wanted_.fov.radians();
    const Ellipsoid& ellipsoid = stage_.body.ellipsoid;
    wanted_ = posedAt(wanted_, ellipsoid.toEcef(wanted_.position),
                      rotationAbout(view[1], radians.x) * rotationAbout(view[0], radians.y) * view,
                      ellipsoid);
    return;
  }
  switch (drag_->gesture) {
    case Gesture::kPan:
      wanted_ = dragged(camera(), stage_, *drag_->grip, pixel);
      break;
    case Gesture::kOrbit:
      wanted_ = orbited(camera(), stage_, drag_->grip->point, swing);
      break;
    case Gesture::kLook:
      wanted_ =
          looked(camera(), stage_, turnOf(glm::dvec2(-widths.x, widths.y) * wanted_.fov.degrees));
      break;
  }
}

void Navigator::drag(glm::dvec2 pixel, Seconds when) {
  if (!dragging() || pixel == drag_->pixel) return;
  std::deque<Sample>& recent = drag_->recent;
  recent.push_back({pixel, when});
  while (recent.size() > 2 && when - recent[1].when > kThrowWindow) recent.pop_front();
  // A zoom under way follows a pan, but would fight a turn.
  if (drag_->gesture != Gesture::kPan) zoom_.reset();
  if (zoom_) zoom_->pixel = pixel;
  moveCursor(pixel);
}

void Navigator::release(Seconds when) {
  if (!dragging()) return;
  const Sample first = drag_->recent.front();
  const Sample last = drag_->recent.back();
  const glm::dvec2 velocity =
      (last.pixel - first.pixel) / std::max(when - first.when, kThrowWindow).count();
  const double speed = glm::length(velocity) / stage_.size.x;
  if (drag_->gesture == Gesture::kPan && when - last.when < kThrowWindow && speed > kSlowestThrow) {
    glide_ = velocity * std::min(1.0, kFastestThrow / speed) * kGlideTime.count();
  } else {
    drag_.reset();
  }
}

void Navigator::zoom(glm::dvec2 pixel, double factor) {
  const double remaining = (zoom_ ? zoom_->remaining : 0) + std::log(factor);
  if (!dragging()) interrupt();
  const bool onGround = !far() && stage_.pointAt(camera(), pixel).has_value();
  zoom_ = Zoom{onGround ? gripAt(camera(), stage_, pixel) : std::nullopt, pixel, remaining};
}

void Navigator::steer(const Steering& steering) {
  const bool looking = dragging() && drag_->gesture == Gesture::kLook;
  if (steering != Steering{} && steering != steering_ && !looking) stop();
  steering_ = steering;
}

void Navigator::jumpTo(const Camera& camera) {
  stop();
  take(camera);
  placed_ = true;
}

void Navigator::flyTo(const Gaze& gaze) {
  if (beginCrossing(withGaze(wanted_, gaze, stage_.body.ellipsoid))) return;
  stop();
  trip_ = Trip{Flight(wanted_, gazeOf(camera(), stage_), gaze, stage_.body.ellipsoid)};
}

void Navigator::flyTo(const Camera& camera) {
  if (beginCrossing(camera)) return;
  // The ground there has not been drawn yet. Any target on the line of sight ends in the same view.
  flyTo(gazeOf(camera, {stage_.body, stage_.size}));
}

void Navigator::flyToward(glm::dvec2 pixel) {
  const auto point = stage_.pointAt(camera(), pixel);
  if (!point) return;
  Gaze gaze = gazeOf(camera(), stage_);
  if (wanted_.projection == Projection::kPerspective) {
    gaze.range = glm::distance(*point, stage_.view(camera()).eye);
    // Arriving level or from below would put the eye in the slope.
    gaze.pitch = std::min(gaze.pitch, Degrees(-10));
  }
  gaze.target = stage_.body.ellipsoid.toGeodetic(*point);
  gaze.range = std::max(gaze.range * kApproachFactor, kMinMapMetres);
  flyTo(gaze);
}

void Navigator::faceNorth() {
  if (chase_) return changeChase({Degrees(-chase_->gaze.heading.degrees)}, 1);
  if (far()) return flyTo(Gaze{{wanted_.position.place}, wanted_.position.height.metres});
  Gaze gaze = gazeOf(camera(), stage_);
  gaze.heading = {};
  flyTo(gaze);
}

void Navigator::lookDown() {
  if (chase_) return changeChase({{}, Degrees(-90)}, 1);
  if (far()) {
    return flyTo(Gaze{{wanted_.position.place},
                      wanted_.position.height.metres,
                      levelled(wanted_, wanted_.position, ecefFromView(wanted_)).heading});
  }
  Gaze gaze = gazeOf(camera(), stage_);
  gaze.pitch = Degrees(-90);
  flyTo(gaze);
}

void Navigator::showWholeBody() {
  const glm::dvec2 size(stage_.size);
  // The tangent of the angle from the picture's centre to the limb, which leaves a margin.
  const double reach = 0.9 * std::tan(wanted_.fov.radians() / 2) * std::min(1.0, size.y / size.x);
  const double radii =
      wanted_.projection == Projection::kMap ? 1 / reach : std::hypot(1, reach) / reach - 1;
  const LatLon middle = far() ? wanted_.position.place : gazeOf(camera(), stage_).target.place;
  const Ellipsoid& ellipsoid = stage_.body.ellipsoid;
  flyTo(Gaze{{middle, {}}, std::min(radii * ellipsoid.equatorialRadius, farMetres(ellipsoid))});
}

void Navigator::setProjection(Projection projection) {
  if (projection == wanted_.projection) return;
  const Camera before = camera();
  const bool unmoved = lastSwitch_ && lastSwitch_->map == before;
  jumpTo(unmoved ? lastSwitch_->perspective : withProjection(before, stage_, projection));
  if (projection == Projection::kMap) lastSwitch_ = Switch{before, wanted_};
}

bool Navigator::moving() const {
  return glide_ || zoom_ || trip_ || crossing_ || (chase_ && !chase_->caught) ||
         steering_ != Steering{} || pace_ != Steering{};
}

void Navigator::advance(Seconds step) {
  placed_ = false;
  if (glide_) advanceGlide(step);
  if (zoom_) advanceZoom(step);
  if (steering_ != Steering{} || pace_ != Steering{}) advanceSteering(step);
  if (trip_) {
    trip_->elapsed += step;
    wanted_ = trip_->flight.at(trip_->elapsed);
    if (trip_->elapsed >= trip_->flight.duration()) trip_.reset();
  }
  if (crossing_) advanceCrossing(step);
  if (chase_ && !crossing_) advanceChase(step);
}

Camera Navigator::zoomedAnywhere(const Camera& camera, const std::optional<Grip>& grip,
                                 glm::dvec2 pixel, double factor) const {
  const Ellipsoid& ellipsoid = stage_.body.ellipsoid;
  if (!isFar(camera, ellipsoid)) return zoomed(camera, stage_, grip, pixel, factor);
  const Camera result = zoomedAfar(camera, stage_, factor);
  return isFar(result, ellipsoid) ? result : withinLimits(result, stage_);
}

void Navigator::advanceGlide(Seconds step) {
  const glm::dvec2 run = *glide_ * eased(step, kGlideTime);
  *glide_ -= run;
  moveCursor(drag_->pixel + run);
  if (glm::length(*glide_) < 1) stop();
}

void Navigator::advanceZoom(Seconds step) {
  double part = zoom_->remaining * eased(step, kZoomTime);
  if (std::abs(zoom_->remaining - part) < 2e-3) part = zoom_->remaining;
  zoom_->remaining -= part;
  if (chase_) {
    changeChase({}, std::exp(part));
  } else {
    wanted_ = zoomedAnywhere(camera(), zoom_->grip, zoom_->pixel, std::exp(part));
  }
  if (zoom_->remaining == 0) zoom_.reset();
}

void Navigator::advanceSteering(Seconds step) {
  // Returns the pace's integral over the step, so that the frame rate does not change the motion.
  const auto ease = [&, share = eased(step, kSteeringTime)](auto& pace, const auto& goal) {
    const auto covered = goal * step.count() + (pace - goal) * (share * kSteeringTime.count());
    pace = glm::mix(pace, goal, share);
    if (glm::distance(pace, goal) < 0.01) pace = goal;
    return covered;
  };
  const glm::dvec3 travel = ease(pace_.travel, steering_.travel);
  const glm::dvec2 orbit = ease(pace_.orbit, steering_.orbit) * kTurnRate;
  glm::dvec2 look = ease(pace_.look, steering_.look) * kTurnRate;

  if (far()) {
    const glm::dvec2 degrees = orbit + look - glm::dvec2(travel) * kTurnRate;
    wanted_ =
        zoomedAnywhere(circled(wanted_, stage_, turntableAxis(wanted_, stage_), turnOf(degrees)),
                       std::nullopt, {}, std::exp(travel.z * kClimbRate));
    return;
  }
  Camera moved = camera();
  const double speed =
      std::clamp(stage_.clearance(moved), kSlowestTravel, stage_.body.ellipsoid.equatorialRadius);
  moved = travelled(moved, stage_, glm::dvec2(travel) * speed);
  moved = zoomed(moved, stage_, std::nullopt, {}, std::exp(travel.z * kClimbRate));
  if (orbit != glm::dvec2(0)) {
    if (const auto pivot = stage_.pointAt(moved, stage_.centre())) {
      moved = orbited(moved, stage_, *pivot, turnOf(orbit));
    } else {
      look += orbit;
    }
  }
  wanted_ = looked(moved, stage_, turnOf(look));
}

}  // namespace tellurion
