#pragma once

#include "gpu/command_list.h"

namespace tellurion::gpu {

// Two command lists in turn, so that the processor records one while the device runs the other.
class CommandRing {
 public:
  explicit CommandRing(const Device& device) : lists_{CommandList(device), CommandList(device)} {}

  // The list being recorded, begun if need be.
  CommandList& current() {
    if (!recording_) {
      lists_[index_].begin();
      // Its copies may replace what the previous frame is drawing with.
      lists_[index_].separateCopiesAndDraws();
      recording_ = true;
    }
    return lists_[index_];
  }

  void submit(vk::Semaphore wait = {}, vk::Semaphore signal = {}) {
    current().submit(wait, signal);
    recording_ = false;
    index_ = 1 - index_;
  }

  // Until everything submitted has run.
  void wait() const {
    for (const CommandList& list : lists_) list.wait();
  }

  std::size_t index() const { return index_; }

 private:
  std::array<CommandList, 2> lists_;
  std::size_t index_ = 0;
  bool recording_ = false;
};

}  // namespace tellurion::gpu
