#include "live/transport/waiter.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>

namespace tellurion::live {

// Should it fail, poll passes over it, and work waits for the time-out.
Waiter::Waiter() : event_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

Waiter::~Waiter() {
  if (event_ >= 0) close(event_);
}

void Waiter::wait(int socket, Milliseconds longest) const {
  std::array<pollfd, 2> files{{{event_, POLLIN}, {socket, POLLIN}}};
  poll(files.data(), files.size(), static_cast<int>(longest.count()));
  eventfd_t count = 0;
  if (files[0].revents != 0) eventfd_read(event_, &count);
}

void Waiter::wake() const {
  eventfd_write(event_, 1);
}

}  // namespace tellurion::live
