// A scene's items, as TAK is told of them.
#pragma once

#include <functional>

#include "feeds/report.h"
#include "scene/scene.h"

namespace tellurion::feeds::cot {

// Whether it has a place on the Earth, and a form that events can take.
bool hasEvents(const scene::Scene& scene, const scene::Item& item);

// The uid that it came with, if it came from TAK and that is not `taken`, or else one from its id.
std::string uidOf(const scene::Item& item, const std::function<bool(const std::string&)>& taken);

// As it is at `time` on the scene's clock. The caller gives it a uid and its times.
Report reportOf(const scene::Scene& scene, const scene::Item& item, scene::Time time);

}  // namespace tellurion::feeds::cot
