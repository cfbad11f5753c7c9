#pragma once

#include "apps/viewer/desk.h"

namespace tellurion::viewer {

// Asks for a name and, if the plan has maps, whether they go in. `scene` is called for what to
// write. The plan keeps the file that it has.
void saveAsBundle(const Desk& desk, JobStrip& jobs, const QString& stem,
                  const std::function<scene::Scene()>& scene);

}  // namespace tellurion::viewer
