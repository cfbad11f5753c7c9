// The part of navigator.h that concerns other bodies, and what is followed.
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "navigation/camera_frames.h"
#include "navigation/camera_limits.h"
#include "navigation/far_moves.h"
#include "navigation/navigator.h"
#include "navigation/voyage.h"

namespace tellurion {
namespace {

constexpr Degrees kChasePitch{-40};
constexpr double kNearestChase = 10;

}  // namespace

Camera Navigator::named(Camera camera) const {
  if (camera.body.empty()) camera.body = stage_.home;
  return camera;
}

void Navigator::take(const Camera& camera) {
  wanted_ = named(camera);
  if (stage_.system && wanted_.body != stage_.body.name) {
    if (const auto body = stage_.system->find(wanted_.body)) {
      wanted_.body = (*body)->name;
      stage_.body = {(*body)->ellipsoid, {}, (*body)->name};
      stage_.surface = nullptr;
    }
  }
  if (wanted_.body == stage_.home) wanted_.body.clear();
}

void Navigator::setStage(Stage stage) {
  const Stage before = std::exchange(stage_, std::move(stage));
  if (wanted_.body == stage_.home) wanted_.body.clear();
  if (!stage_.system || stage_.time == before.time || placed_) return;
  const auto hold = [&](Camera& camera) {
    const auto body = stage_.system->find(named(camera).body);
    if (!body) return;
    const Ellipsoid& ellipsoid = (*body)->ellipsoid;
    if (!holdsToStars(camera, {.body = {ellipsoid, {}, (*body)->name}, .home = stage_.home}))
      return;
    const auto turn = stage_.system->orientationOf(**body, stage_.time).inverse() *
                      stage_.system->orientationOf(**body, before.time);
    camera = swungRound(camera, turn.matrix, ellipsoid);
    if (&camera == &wanted_ && drag_) drag_->axis = turn.matrix * drag_->axis;
  };
  hold(wanted_);
  if (!crossing_) return;
  hold(crossing_->from);
  hold(crossing_->to);
}

bool Navigator::far() const {
  return isFar(wanted_, stage_.body.ellipsoid);
}

bool Navigator::beginCrossing(Camera to) {
  if (!stage_.system) return false;
  const Camera from = named(camera());
  to = named(to);
  to.fov = from.fov;
  if (to.body == from.body && !far() && !isFar(to, stage_.body.ellipsoid)) return false;
  if (from.projection == Projection::kMap) {
    // A flat map has no sky to cross.
    if (to.body == from.body) return false;
    jumpTo(to);
    return true;
  }
  to.projection = Projection::kPerspective;
  stop();
  if (const auto voyage = Voyage::between(*stage_.system, from, to, stage_.time))
    crossing_ = Crossing{from, to, voyage->duration()};
  return true;
}

void Navigator::advanceCrossing(Seconds step) {
  crossing_->elapsed += step;
  const auto& [from, to, duration, elapsed] = *crossing_;
  const auto voyage = Voyage::between(*stage_.system, from, to, stage_.time);
  if (voyage) take(voyage->at(glm::smoothstep(0.0, 1.0, elapsed / duration)));
  if (!voyage || elapsed >= duration) crossing_.reset();
}

void Navigator::flyToBody(std::string_view name, Framing framing) {
  if (!stage_.system) return;
  const auto body = stage_.system->find(name);
  if (!body) return;
  setProjection(Projection::kPerspective);
  const auto view = framing == Framing::kBody ? arrivalAt : overviewOf;
  flyTo(view(*stage_.system, **body, stage_.time, wanted_, stage_.size));
}

void Navigator::centreOn(std::string_view name) {
  if (!stage_.system || !far() || name == stage_.body.name) return;
  const auto body = stage_.system->find(name);
  const auto moved = inFrameOf(*stage_.system, wanted_, stage_.home, name, stage_.time);
  // It needs room to come to the centre.
  if (!moved || moved->position.height.metres < 2 * farMetres((*body)->ellipsoid)) return;
  stop();
  take(*moved);
}

void Navigator::follow(Quarry quarry, double rangeMetres) {
  const std::optional<Geodetic> target = quarry();
  if (!target) return;
  const Gaze gaze{*target, rangeMetres, {}, kChasePitch};
  stop();
  if (stage_.system && (stage_.away() || far())) {
    if (const auto home = stage_.system->find(stage_.home))
      beginCrossing(withGaze({.projection = wanted_.projection}, gaze, (*home)->ellipsoid));
  }
  chase_ = Chase{std::move(quarry), gaze};
}

void Navigator::stopFollowing() {
  if (!chase_) return;
  stop();
  // Or the next move would snap to them.
  if (const Camera allowed = withinLimits(camera(), stage_);
      !far() && allowed.pitch != wanted_.pitch)
    flyTo(allowed);
}

void Navigator::advanceChase(Seconds step) {
  const std::optional<Geodetic> target = chase_->quarry();
  if (!target) return stop();
  chase_->gaze.target = *target;
  if (!chase_->start) chase_->start = gazeOf(camera(), stage_);
  if (chase_->caught) {
    wanted_ = withGaze(wanted_, chase_->gaze, stage_.body.ellipsoid);
    return;
  }
  const Flight flight(wanted_, *chase_->start, chase_->gaze, stage_.body.ellipsoid);
  chase_->elapsed += step;
  chase_->caught = chase_->elapsed >= flight.duration();
  wanted_ = flight.at(chase_->elapsed);
}

void Navigator::changeChase(Turn turn, double factor) {
  Gaze& gaze = chase_->gaze;
  gaze.heading.degrees = std::remainder(gaze.heading.degrees + turn.heading.degrees, 360);
  gaze.pitch.degrees = std::clamp(gaze.pitch.degrees + turn.pitch.degrees, -90.0, 0.0);
  gaze.range =
      std::clamp(gaze.range * factor, kNearestChase, 10 * farMetres(stage_.body.ellipsoid));
}

}  // namespace tellurion
