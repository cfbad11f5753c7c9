#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <mutex>

namespace tellurion::audio {

// Discards the standard error while it lives. ALSA, JACK and mpg123 write there whatever they
// dislike, and OpenAL and libsndfile offer no way to stop them.
class Quiet {
 public:
  Quiet() {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (saved_ >= 0) dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  ~Quiet() {
    dup2(saved_, STDERR_FILENO);
    close(saved_);
  }
  Quiet(const Quiet&) = delete;
  Quiet& operator=(const Quiet&) = delete;

 private:
  static inline std::mutex mutex;
  std::lock_guard<std::mutex> lock_{mutex};
  int saved_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
};

}  // namespace tellurion::audio
