#pragma once

#include <unordered_map>

#include "engine/film/bearing.h"
#include "engine/film/film_set.h"
#include "scene/film.h"

namespace tellurion {

// A shot's item or place, with the jitter of its track and of the ground under it smoothed out.
// Smoothing looks as far ahead as back, so nothing lags. Times are seconds into the shot.
class ShotSubject {
 public:
  // Nothing if the shot has none. `set` must outlast the result.
  static std::optional<ShotSubject> of(const FilmSet& set, const scene::Shot& shot,
                                       scene::Time start);

  Geodetic positionAt(double time);

  // The way that it goes. At rest, that is the way that it last went, or will first go.
  Degrees courseAt(double time);

 private:
  struct Heading {
    CarriedBearing bearing;
    double turn;  // Degrees from that, with no jumps of a whole turn.
  };

  ShotSubject(const FilmSet& set, const scene::Shot& shot, scene::Time start);
  scene::Position sampled(std::int64_t step) const;
  void layCourses();

  const FilmSet* set_;
  scene::ItemPtr item_;
  scene::Position place_;
  scene::Time start_;
  double rate_, length_, smoothing_;
  std::unordered_map<std::int64_t, Ecef> points_;
  std::vector<Heading> courses_;
};

}  // namespace tellurion
