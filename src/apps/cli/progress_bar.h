#pragma once

#include "base/progress.h"

namespace tellurion {

// Draws on standard error if that is a terminal, and rubs itself out at the end.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // Valid while the bar lasts.
  ProgressSink sink();

 private:
  Instant drawn_{};
};

// "elevation  [#####...............]  25%  1 min 20 s left"
std::string progressText(const Progress& progress);

}  // namespace tellurion
