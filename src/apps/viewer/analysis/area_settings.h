#pragma once

#include "apps/viewer/analysis/area_jobs.h"

namespace tellurion::viewer {

// A row of the analysis panel.
struct AreaSetting {
  Option option;
  QString tip;
  bool rare = false;  // It shows under More Settings.
};

// Those of the request's kind, which edit these two.
std::vector<AreaSetting> settingsOf(AreaRequest& request, Terms& terms);

}  // namespace tellurion::viewer
