#include "scene/film.h"

#include <algorithm>
#include <cmath>

#include "scene/motion.h"
#include "scene/validity.h"

namespace tellurion::scene {
namespace {

// Lengths add up with rounding errors, which must not put a frame on the wrong side of a cut.
constexpr Seconds kSlack{1e-9};

// False for NaN.
bool isBetween(double value, double least, double most) {
  return value >= least && value <= most;
}

const char* faultOfKeys(const std::vector<CameraKey>& keys) {
  if (keys.empty()) return "a path or a still of its film has no keys";
  double earliest = 0;
  for (const CameraKey& key : keys) {
    if (!isBetween(key.at.count(), earliest, kLongestFilm.count()))
      return "the times of a shot's keys do not rise from 0, by a millisecond at least";
    if (const char* fault = faultOf(key.camera)) return fault;
    if (std::abs(key.camera.position.height.metres) > 1e13) return "a key's height is out of range";
    earliest = key.at.count() + 0.999e-3;
  }
  return nullptr;
}

const char* faultOfStance(const Shot& shot) {
  if (!shot.item && !shot.place) return "an orbit or a chase of its film has no item or place";
  if (!isBetween(shot.rangeMetres, 0.01, 1e13) ||
      !isBetween(shot.endRangeMetres.value_or(1), 0.01, 1e13)) {
    return "a shot's range is under 0.01 m or too large";
  }
  if (!isBetween(shot.pitch.degrees, -90, 90)) return "a shot's pitch is not between -90 and 90";
  if (!isBetween(shot.sweep.degrees, -1e6, 1e6)) return "a shot's sweep is out of range";
  return faultOf(Camera{.heading = shot.heading, .fov = shot.fov});
}

const char* faultOfShot(const Shot& shot) {
  if (!isBetween(lengthOf(shot).count(), 1e-3, kLongestFilm.count()))
    return "a shot's length is not between a millisecond and 24 hours";
  if (!isBetween(shot.rate, -1e9, 1e9) ||
      !isBetween(shot.start.value_or(Time()).time_since_epoch().count(), -1e15, 1e15)) {
    return "the start or the rate of a shot's clock is out of range";
  }
  if (!isBetween(shot.smoothing.count(), 0, 60))
    return "a shot's smoothing is not between 0 and 60 seconds";
  if (shot.place) {
    const Camera there{{shot.place->place, EllipsoidHeight(shot.place->height.metres)}};
    if (const char* fault = faultOf(there)) return fault;
  }
  return shot.hasKeys() ? faultOfKeys(shot.keys) : faultOfStance(shot);
}

}  // namespace

bool operator==(const Film& a, const Film& b) = default;

Seconds lengthOf(const Shot& shot) {
  const bool travels = shot.kind == Shot::Kind::kPath && shot.keys.size() > 1;
  return shot.length.value_or(travels ? shot.keys.back().at : kUsualShotLength);
}

Seconds lengthOf(const Film& film) {
  return startOf(film, film.shots.size());
}

Seconds startOf(const Film& film, std::size_t shot) {
  Seconds start{0};
  for (std::size_t i = 0; i < shot; ++i) start += lengthOf(film.shots[i]);
  return start;
}

FilmMoment momentAt(const Film& film, Time opening, Seconds at) {
  for (std::size_t i = 0;; ++i) {
    const Shot& shot = film.shots.at(i);
    const Seconds length = lengthOf(shot);
    opening = shot.start.value_or(opening);
    if (at < length - kSlack || i + 1 == film.shots.size()) {
      const Seconds since = std::max(at, Seconds(0));
      return {i, since, opening + since * shot.rate};
    }
    opening += length * shot.rate;
    at -= length;
  }
}

Time filmOpening(const Scene& scene, Time otherwise) {
  if (scene.settings.time) return *scene.settings.time;
  const auto period = periodOf(scene);
  return period ? period->start : otherwise;
}

const char* faultOf(const Film& film) {
  for (const Shot& shot : film.shots) {
    if (const char* fault = faultOfShot(shot)) return fault;
  }
  return lengthOf(film) > kLongestFilm ? "its film is longer than the limit of 24 hours" : nullptr;
}

}  // namespace tellurion::scene
