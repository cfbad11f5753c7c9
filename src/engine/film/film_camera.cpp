#include "engine/film/film_camera.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "engine/film/camera_path.h"
#include "engine/film/itinerary.h"
#include "engine/film/subject.h"
#include "terrain/surface.h"

namespace tellurion {
namespace {

using Kind = scene::Shot::Kind;

constexpr double kProbes = 8;             // Of the ground, in a second.
constexpr std::int64_t kLiftReach = 8;    // In probes. A lift begins twice as long beforehand.
constexpr double kSettlingSeconds = 1.5;  // In which it fades at a path's ends.
constexpr double kHighestGround = 9000;

Camera aimedAt(Camera camera, const Geodetic& target, const Ellipsoid& ellipsoid) {
  const LatLon place = camera.position.place;
  const glm::dvec3 sight = ellipsoid.toEcef(target) - ellipsoid.toEcef(camera.position);
  const double rise = glm::dot(sight, upAt(place));
  const double level = glm::length(sight - upAt(place) * rise);
  if (level > 1e-3) camera.heading = headingOf(sight, place);
  camera.pitch = Degrees::fromRadians(std::atan2(rise, level));
  return camera;
}

// The camera of one shot. Times are seconds into it.
class ShotCamera {
 public:
  ShotCamera(const FilmSet& set, const scene::Shot& shot, scene::Time start)
      : set_(set), shot_(shot), subject_(ShotSubject::of(set, shot, start)) {
    dives_ = shot.hasKeys() && std::ranges::any_of(shot.keys, [&](const scene::CameraKey& key) {
               const auto& [place, height] = key.camera.position;
               const EllipsoidHeight sea = set.body.geoid.seaLevel(place);
               return height < sea && std::abs(set.groundAt(place).metres - sea.metres) < 1e-6;
             });
    if (shot.kind != Kind::kPath || shot.keys.size() < 2) return;
    EllipsoidHeight lowest = set.groundAt(shot.keys[0].camera.position.place);
    for (const scene::CameraKey& key : shot.keys) {
      const EllipsoidHeight ground = set.groundAt(key.camera.position.place);
      lowest = std::min(lowest, ground);
      keyTimes_.push_back(key.at.count());
      keyClearances_.push_back(key.camera.position.height.metres - ground.metres);
    }
    path_.emplace(shot.keys, shot.eased, lowest, set.body.ellipsoid);
  }

  Camera at(double time) {
    Camera camera = unlifted(time);
    if (camera.projection == Projection::kMap) {
      if (subject_) camera.position.place = subject_->positionAt(time).place;
      return camera;
    }
    const double lift =
        dives_ ? 0 : std::max(liftAt(time), lackAt(camera.position, kEyeClearanceMetres));
    camera.position.height.metres += lift;
    const bool aims = subject_ && (shot_.hasKeys() || lift > 0);
    return aims ? aimedAt(camera, subject_->positionAt(time), set_.body.ellipsoid) : camera;
  }

 private:
  Camera unlifted(double time) {
    if (shot_.hasKeys()) return path_ ? path_->at(scene::Seconds(time)) : shot_.keys[0].camera;
    const double share = time / lengthOf(shot_).count();
    const double done = shot_.eased ? glm::smoothstep(0.0, 1.0, share) : share;
    const double growth = shot_.endRangeMetres.value_or(shot_.rangeMetres) / shot_.rangeMetres;
    const double turned =
        shot_.kind == Kind::kOrbit ? shot_.sweep.degrees * done : subject_->courseAt(time).degrees;
    Camera camera =
        cameraLookingAt(subject_->positionAt(time),
                        shot_.rangeMetres * std::pow(growth, std::clamp(done, 0.0, 1.0)),
                        Degrees(shot_.heading.degrees + turned), shot_.pitch, set_.body.ellipsoid);
    camera.fov = shot_.fov;
    return camera;
  }

  // The metres by which a point is short of that clearance, or 0.
  double lackAt(const Geodetic& point, double clearance) const {
    const double lowest = point.height.metres - clearance;
    if (lowest > kHighestGround * std::max(set_.exaggeration, 1.0)) return 0;
    return std::max(set_.groundAt(point.place).metres - lowest, 0.0);
  }

  // What the camera must rise by, to clear the ground and to see the subject that it goes round.
  double needAt(double time) {
    const Geodetic eye = unlifted(time).position;
    if (path_) {
      const std::size_t leg = intervalOf(keyTimes_, time);
      const double clearance = std::min(keyClearances_[leg], keyClearances_[leg + 1]) / 3;
      return lackAt(eye, std::clamp(clearance, kEyeClearanceMetres, 300.0));
    }
    const Ellipsoid& ellipsoid = set_.body.ellipsoid;
    const Ecef from = ellipsoid.toEcef(subject_->positionAt(time)), to = ellipsoid.toEcef(eye);
    const double clearance = std::clamp(glm::distance(from, to) / 50, kEyeClearanceMetres, 300.0);
    double need = 0;
    for (const double share : {0.25, 0.5, 0.75, 1.0}) {
      const Geodetic point = ellipsoid.toGeodetic(glm::mix(from, to, share));
      need = std::max(need, lackAt(point, clearance * share * share) / share);
    }
    return need;
  }

  // So that a path starts and ends exactly at its keys. It grows as the way from them does.
  double liftShareAt(double time) const {
    if (!path_) return 1;
    const auto fade = [this](double seconds) {
      const double x = std::clamp(seconds / kSettlingSeconds, 0.0, 1.0);
      return shot_.eased ? glm::smoothstep(0.0, 1.0, x) : x * (2 - x);
    };
    return fade(time - keyTimes_.front()) * fade(keyTimes_.back() - time);
  }

  // Each probe's need is spread as far as smoothing then reads, so smoothing takes nothing off it.
  double liftAt(double time) {
    if (shot_.hasKeys() && !path_) return 0;
    const auto need = [this](std::int64_t probe) {
      const auto [entry, added] = needs_.try_emplace(probe, 0);
      const double then = static_cast<double>(probe) / kProbes;
      if (const double share = liftShareAt(then); added && share > 0)
        entry->second = needAt(then) / std::max(share, 0.25);
      return entry->second;
    };
    const auto spread = [&](std::int64_t probe) {
      double most = 0;
      for (std::int64_t k = -kLiftReach - 2; k <= kLiftReach + 2; ++k)
        most = std::max(most, need(probe + k));
      return most;
    };
    return liftShareAt(time) * smoothedAt(time * kProbes, kLiftReach, spread);
  }

  const FilmSet& set_;
  const scene::Shot& shot_;
  std::optional<ShotSubject> subject_;
  std::optional<CameraPath> path_;
  bool dives_ = false;  // A key is under the sea, whose floor alone then holds the camera up.
  std::vector<double> keyTimes_, keyClearances_;
  std::unordered_map<std::int64_t, double> needs_;
};

Result<std::unordered_map<std::size_t, Itinerary>> itinerariesOf(const FilmSet& set,
                                                                 const scene::Film& film) {
  std::unordered_map<std::size_t, Itinerary> itineraries;
  const auto away = [&](const scene::CameraKey& key) {
    return !key.camera.body.empty() && key.camera.body != set.body.name;
  };
  for (std::size_t i = 0; i < film.shots.size(); ++i) {
    const scene::Shot& shot = film.shots[i];
    if (!shot.hasKeys()) continue;
    const std::span keys(shot.keys.data(), shot.kind == Kind::kPath ? shot.keys.size() : 1);
    if (std::ranges::none_of(keys, away)) continue;
    const auto system = set.system ? set.system : astro::SolarSystem::builtIn();
    if (!system) return failure(system);
    auto made = Itinerary::create(*system, keys, set.scene->settings.home.name, shot.eased);
    if (!made)
      return fail(made.error().kind, "Shot {} of the film: {}", i + 1, made.error().message);
    itineraries.emplace(i, std::move(*made));
  }
  return itineraries;
}

}  // namespace

struct FilmCamera::State {
  FilmSet set;
  scene::Film film;
  scene::Time opening;
  std::unordered_map<std::size_t, Itinerary> itineraries;  // Of the shots that leave the set.
  std::unordered_map<std::size_t, ShotCamera> shots;
};

Result<FilmCamera> FilmCamera::create(FilmSet set, scene::Film film, scene::Time opening) {
  if (film.shots.empty()) return fail(ErrorKind::kInvalid, "The film has no shots. Add one.");
  if (const char* fault = faultOf(film))
    return fail(ErrorKind::kInvalid, "The film is not valid: {}.", fault);
  for (std::size_t i = 0; i < film.shots.size(); ++i) {
    const scene::Shot& shot = film.shots[i];
    if (!shot.item || ShotSubject::of(set, shot, opening)) continue;
    return fail(ErrorKind::kInvalid,
                "Shot {} of the film looks at an item that is not in the scene. Give it another "
                "subject, or delete the shot.",
                i + 1);
  }
  auto itineraries = itinerariesOf(set, film);
  if (!itineraries) return failure(itineraries);
  return FilmCamera(std::make_unique<State>(
      State{std::move(set), std::move(film), opening, std::move(*itineraries)}));
}

FilmCamera::FilmCamera(std::unique_ptr<State> state) : state_(std::move(state)) {}
FilmCamera::FilmCamera(FilmCamera&&) noexcept = default;
FilmCamera& FilmCamera::operator=(FilmCamera&&) noexcept = default;
FilmCamera::~FilmCamera() = default;

FilmPose FilmCamera::at(scene::Seconds time) {
  const scene::Film& film = state_->film;
  const auto [index, since, clock] = momentAt(film, state_->opening, time);
  if (const auto away = state_->itineraries.find(index); away != state_->itineraries.end())
    return {away->second.at(since, clock), clock, index};
  const scene::Time start = momentAt(film, state_->opening, startOf(film, index)).time;
  ShotCamera& shot =
      state_->shots.try_emplace(index, state_->set, film.shots[index], start).first->second;
  return {shot.at(since.count()), clock, index};
}

}  // namespace tellurion
