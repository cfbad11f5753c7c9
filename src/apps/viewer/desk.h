#pragma once

#include <QMainWindow>

#include "apps/viewer/job_strip.h"
#include "apps/viewer/notices.h"
#include "apps/viewer/pilot.h"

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
};

}  // namespace tellurion::viewer
