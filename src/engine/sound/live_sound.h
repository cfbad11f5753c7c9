#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/result.h"
#include "engine/film/film_set.h"

namespace tellurion {

// Plays a scene on the audio device, from a thread of its own, so slow frames do not break it up.
// The device is opened when there is first something to play. If there is none, nothing happens.
class LiveSound {
 public:
  struct Moment {
    FilmSet set;
    scene::Time time;
    double rate = 0;  // At which the clock runs on from there.
    Camera camera;
    bool hasSea = false;
    std::shared_ptr<const void> ground;  // It differs whenever the answers of `set` may.
  };

  // The thread calls `warn`.
  explicit LiveSound(WarningSink warn);

  void follow(Moment moment);
  void pause();
  void setVolume(float volume) { volume_ = volume; }

 private:
  void serve(const std::stop_token& stop);

  WarningSink warn_;
  std::atomic<float> volume_ = 1;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<Moment> unheard_;
  std::chrono::steady_clock::time_point posted_;
  std::jthread thread_;
};

}  // namespace tellurion
