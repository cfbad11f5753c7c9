// How the camera and the clock move through a film. engine/film/film_camera.h plays it.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

inline constexpr Seconds kUsualShotLength{10};
inline constexpr Seconds kLongestFilm{24 * 3600};

struct CameraKey {
  Seconds at{0};  // Since its shot's start.
  Camera camera;
  std::string name;
  bool operator==(const CameraKey&) const = default;
};

// Its times are the film's own, whatever the rate of the scene's clock.
struct Shot {
  enum class Kind : std::uint8_t {
    kPath,   // Through the keys.
    kOrbit,  // Round the subject.
    kChase,  // With the subject, turning as it turns.
    kStill,  // At the first key.
  };
  Kind kind = Kind::kPath;
  std::string name;
  std::optional<Seconds> length;  // By default up to a path's last key, or kUsualShotLength.
  bool eased = true;              // A path or an orbit starts from rest, and comes to rest.

  std::optional<Time> start;  // Of the scene's clock. By default it runs on from the shot before.
  double rate = 1;            // The scene's seconds in one of the film's.

  std::vector<CameraKey> keys;  // At rising times.

  // The subject: the item while it exists, or else the place. A path or a still need have none.
  // If it does, the camera keeps looking at it.
  Id item;
  std::optional<Position> place;

  // Of an orbit or a chase. The angles are those of the line of sight at the subject.
  double rangeMetres = 1000;
  std::optional<double> endRangeMetres;
  Degrees heading;  // An orbit's at its start. A chase's is from the course: 0 is from behind.
  Degrees pitch{-25};
  Degrees fov{60};
  Degrees sweep{360};    // Of an orbit: positive goes clockwise, seen from above.
  Seconds smoothing{2};  // How long a chase takes over a sudden turn.

  bool hasKeys() const { return kind == Kind::kPath || kind == Kind::kStill; }
  bool operator==(const Shot&) const = default;
};

struct Film {
  std::vector<Shot> shots;  // With cuts between them.
  friend bool operator==(const Film& a, const Film& b);
};

Seconds lengthOf(const Shot& shot);
Seconds lengthOf(const Film& film);

// When the shot of that index begins.
Seconds startOf(const Film& film, std::size_t shot);

struct FilmMoment {
  std::size_t shot;
  Seconds since;  // That shot's start.
  Time time;      // On the scene's clock.
};

// The film has a shot. A cut belongs to the shot after it, and the last shot runs on past the end.
// `opening` is the scene's time at the start, unless the first shot states one.
FilmMoment momentAt(const Film& film, Time opening, Seconds at);

// Settings::time, or else the start of the tracks, or else `otherwise`.
Time filmOpening(const Scene& scene, Time otherwise);

// As those of scene/validity.h.
const char* faultOf(const Film& film);

}  // namespace tellurion::scene
