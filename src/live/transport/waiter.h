#pragma once

#include "base/clock.h"

namespace tellurion::live {

// Lets a thread sleep until its socket can be read, or another thread has work for it.
class Waiter {
 public:
  Waiter();
  Waiter(const Waiter&) = delete;
  Waiter& operator=(const Waiter&) = delete;
  ~Waiter();

  void wait(int socket, Milliseconds longest) const;  // `socket` may be -1.
  void wake() const;                                  // Any thread may call it.

 private:
  int event_;
};

}  // namespace tellurion::live
