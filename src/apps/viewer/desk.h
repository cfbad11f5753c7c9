#pragma once

#include <QMainWindow>

#include "apps/viewer/job_strip.h"
#include "apps/viewer/notices.h"
#include "apps/viewer/pilot.h"

namespace tellurion::script {
class Playback;
}

namespace tellurion::viewer {

// The parts of the window that its panels and file commands work with. They outlive those.
struct Desk {
  QMainWindow& window;
  Plan& plan;
  MapView& map;
  Workspace& workspace;
  Pilot& pilot;
  ErrorBanner& banner;
  WarningSink warn;

  // Enters what is typed in the inspector, so that it is saved too.
  Task finishTyping;
  // A queue of jobs in the status bar, whose failures go to the banner. The window owns it.
  std::function<JobStrip&()> newJobStrip;
  std::function<std::filesystem::path()> planFolder;
  // Of the plan's scripts, for an export. Null if none are running.
  std::function<std::shared_ptr<script::Playback>()> newPlayback;
};

}  // namespace tellurion::viewer
