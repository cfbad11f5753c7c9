#include "apps/cli/progress_bar.h"

#include <cmath>
#include <cstdio>

#include "apps/cli/report.h"
#include "base/system.h"

namespace tellurion {
namespace {

constexpr int kBarWidth = 20;
constexpr Milliseconds kBetweenDraws{100};

}  // namespace

std::string progressText(const Progress& progress) {
  const auto filled = static_cast<std::size_t>(progress.share() * kBarWidth);
  return fmt::format("{:.36}  [{:.<{}}] {:3.0f}%{}", printable(progress.stage),
                     std::string(filled, '#'), kBarWidth, std::floor(progress.share() * 100),
                     progress.left ? "  " + durationText(*progress.left) + " left" : "");
}

ProgressBar::~ProgressBar() {
  if (drawn_ != Instant()) std::fputs("\033[K", stderr);
}

ProgressSink ProgressBar::sink() {
  if (!isTerminal(stderr)) return [](const Progress&) {};
  return [this](const Progress& progress) {
    if (steadyNow() - drawn_ < kBetweenDraws) return;
    drawn_ = steadyNow();
    // The cursor returns to the start, so that a warning overwrites the bar.
    std::fputs((progressText(progress) + "\033[K\r").c_str(), stderr);
  };
}

}  // namespace tellurion
