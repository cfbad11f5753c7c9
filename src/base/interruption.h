#pragma once

#include <stop_token>
#include <thread>

namespace tellurion {

// From now on a limit on file size fails the write, as a full disk does, and not the process.
void surviveFileSizeLimit();

// While it lasts, Ctrl-C, SIGTERM or SIGHUP stops a job, which can then remove what it has written.
// A second signal ends the process. There is one at a time.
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
