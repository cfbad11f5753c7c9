// Changes to the plan's environment, at the plan's time. Each also turns on the Sun.
#pragma once

#include <QString>

#include "apps/viewer/plan.h"
#include "scene/environment.h"

namespace tellurion::viewer {

scene::Environment environmentNow(const Plan& plan);

// What differs from environmentNow is set. A property that has keyframes gets one.
void setEnvironment(Plan& plan, const scene::Environment& wanted, const QString& title);

// On every property.
void setKeyframe(Plan& plan);
void removeKeyframe(Plan& plan);

// Of any property, in order and once each.
std::vector<scene::Time> keyframeTimes(const scene::Settings& settings);

}  // namespace tellurion::viewer
