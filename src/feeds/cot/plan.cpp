#include "feeds/cot/plan.h"

#include "feeds/cot/event.h"
#include "geo/geodesic.h"
#include "scene/hex.h"
#include "scene/motion.h"
#include "scene/node.h"

namespace tellurion::feeds::cot {

bool hasEvents(const scene::Scene& scene, const scene::Item& item) {
  const bool isAttached = item.node && item.node->parent;
  return scene.settings.home.name == kEarth && item.as<scene::GroundImage>() == nullptr &&
         !isAttached;
}

std::string uidOf(const scene::Item& item, const std::function<bool(const std::string&)>& taken) {
  if (const auto own = item.attributes.find(kUidKey); own && item.attributes.find(kTypeKey)) {
    if (std::string uid(own->text); !uid.empty() && !taken(uid)) return uid;
  }
  return "tellurion-" + scene::idText(item.id);
}

Report reportOf(const scene::Scene& scene, const scene::Item& item, scene::Time time) {
  Report report{.position = scene::positionAt(scene, item, time),
                .aloft = !item.clamped,
                .name = item.name,
                .symbol = item.symbol,
                .style = item.style,
                .shape = item.shape,
                .attributes = item.attributes};
  if (scene::moves(scene, item)) {
    const scene::Position next = scene::positionAt(scene, item, time + scene::Seconds(1));
    const Course course = courseBetween(report.position->place, next.place);
    report.metresPerSecond = course.metres;
    if (course.metres > 0) report.course = course.bearing;
  } else if (item.clamped) {
    report.position->height = item.position.height;
  }
  return report;
}

}  // namespace tellurion::feeds::cot
