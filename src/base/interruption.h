#pragma once

#include <stop_token>
#include <thread>

namespace tellurion {

// While it lasts, Ctrl-C, SIGTERM or SIGHUP stops a job, which can then remove what it has written.
// A second signal ends the process. A limit on file size becomes an error. There is one at a time.
class Interruption {
 public:
  Interruption();
  ~Interruption();

  std::stop_token token() const { return stop_.get_token(); }

 private:
  std::stop_source stop_;
  std::jthread watcher_;
};

}  // namespace tellurion
