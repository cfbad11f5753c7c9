// How the commands that draw run a scene's scripts, and heed a script that has called them.
#pragma once

#include "apps/cli/view_arguments.h"
#include "base/interruption.h"
#include "script/playback.h"

namespace tellurion {

// With all the commands, and no limits.
script::Host trustedHost();

class SceneScripts {
 public:
  // Runs their bodies, so that the options outrank what those set.
  [[nodiscard]] Result<> open(const ViewArguments& view, OpenedScene& opened,
                              const WarningSink& warn);
  // Sets OpenedView::direct, and runs their timers up to the picture's time.
  [[nodiscard]] Result<> begin(const ViewArguments& view, OpenedView& opened) const;

 private:
  std::shared_ptr<script::Playback> playback_;
};

// The calling script's Stop button, or else Ctrl-C. `caller` may be null.
class CommandStop {
 public:
  explicit CommandStop(const script::Caller* caller);
  CommandStop(const CommandStop&) = delete;
  CommandStop& operator=(const CommandStop&) = delete;
  ~CommandStop();

  const std::stop_token& token() const { return token_; }

 private:
  std::optional<Interruption> interruption_;
  std::stop_token token_;
};

}  // namespace tellurion
