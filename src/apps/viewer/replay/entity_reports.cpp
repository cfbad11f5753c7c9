#include "apps/viewer/replay/entity_reports.h"

#include "feeds/live_layer.h"
#include "scene/hex.h"

namespace tellurion::viewer {
namespace {

using feeds::Report;

Report reportOf(const scene::Item& item, Report::Kind kind, scene::Time now) {
  const scene::Time time = item.motion ? item.motion->since.value_or(now) : now;
  Report report{.kind = kind, .uid = "entity:" + scene::idText(item.id), .time = time};
  // Dated as its last position, so that it may come back with that.
  if (kind == Report::Kind::kDelete) return report;
  report.stale = feeds::isStale(item) ? now : scene::Time(scene::Seconds(HUGE_VAL));
  report.position = item.position;
  report.aloft = !item.clamped;
  report.metresPerSecond = item.motion ? item.motion->metresPerSecond : 0;
  if (item.motion) report.course = item.motion->course;
  report.name = item.name;
  report.symbol = item.symbol;
  report.style = item.style;
  report.shape = item.shape;
  report.attributes = item.attributes;
  return report;
}

// Its track differs all the time, while it is eased towards a correction.
bool isAlike(const scene::Item& a, const scene::Item& b) {
  return std::tie(a.position, a.motion, a.name, a.symbol, a.style, a.shape, a.attributes) ==
         std::tie(b.position, b.motion, b.name, b.symbol, b.style, b.shape, b.attributes);
}

}  // namespace

std::vector<Report> EntityReports::changesIn(const scene::Layer& entities, const scene::Scene& plan,
                                             scene::Time now) {
  std::vector<Report> reports;
  auto gone = std::exchange(last_, {});
  const scene::Scene all{.layers = {entities}};
  for (const scene::FlatLayer& flat : flatLayers(all)) {
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (findItem(plan, item->id)) continue;
      last_[item->id] = item;
      const auto before = gone.extract(item->id);
      if (before && (before.mapped() == item || isAlike(*before.mapped(), *item))) continue;
      reports.push_back(reportOf(*item, Report::Kind::kUpdate, now));
    }
  }
  for (const auto& [id, item] : gone)
    reports.push_back(reportOf(*item, Report::Kind::kDelete, now));
  return reports;
}

}  // namespace tellurion::viewer
