#pragma once

#include <string>

#include "base/result.h"

namespace tellurion {

// Something in a file that was left out.
struct Skipped {
  int line = 0;  // From 1, or 0 where the format has none.
  std::string reason;
};
using SkipSink = std::function<void(const Skipped&)>;

// Tells of what a reader leaves out. Warnings wait for finish(), so that a file that is refused
// gets one message, and there are only the first few of them.
class Skips {
 public:
  // `each` may be empty. It hears of every one.
  Skips(std::string file, WarningSink warn, SkipSink each = {})
      : file_(std::move(file)), warn_(std::move(warn)), each_(std::move(each)) {}

  void add(int line, std::string reason);

  // A warning about something that was kept.
  void note(int line, const std::string& text);

  // If nothing was kept, the first thing that was left out is the error.
  [[nodiscard]] Result<> finish(std::size_t kept) const;

 private:
  std::string located(int line, const std::string& text) const;

  std::string file_;
  WarningSink warn_;
  SkipSink each_;
  std::vector<std::string> skipped_, notes_;
  std::size_t count_ = 0;
};

}  // namespace tellurion
