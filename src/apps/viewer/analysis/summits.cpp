#include "apps/viewer/analysis/summits.h"

#include <map>

#include "apps/viewer/controls.h"
#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/tools/selected.h"
#include "geo/geodesic.h"
#include "scene/edits.h"
#include "scene/motion.h"

namespace tellurion::viewer {
namespace {

constexpr double kUsualReachMetres = 250;

struct Move {
  LatLon from, to;
};
using Moves = std::map<scene::Id, Move>;

Moves climbersOf(const Plan& plan) {
  const scene::Scene& scene = *plan.scene();
  Moves moves;
  for (const scene::Id id : selectedIn(scene, *plan.selection()).unlocked) {
    scene::ItemPtr item = findItem(scene, id);
    if (!canClimb(scene, *item)) continue;
    const auto* ring = item->as<scene::Ring>();
    if (const auto followed = ring ? findItem(scene, ring->follows) : nullptr) item = followed;
    moves[item->id] = {item->position.place, item->position.place};
  }
  return moves;
}

QString applyMoves(Plan& plan, const Moves& moves, double reach) {
  const scene::Scene& scene = *plan.scene();
  std::vector<scene::Id> ids;
  double farthest = 0;
  for (const auto& [id, move] : moves) {
    const scene::ItemPtr item = findItem(scene, id);
    const double metres = courseBetween(move.from, move.to, scene.settings.home.ellipsoid).metres;
    // The user may have moved it meanwhile.
    if (!item || item->position.place != move.from || metres < 0.01) continue;
    ids.push_back(id);
    farthest = std::max(farthest, metres);
  }
  const QString within = QString::fromStdString("the highest ground within " + metresText(reach));
  if (ids.empty()) return "Already on " + within;
  const auto climb = [&](scene::Item& item) { item.position.place = moves.at(item.id).to; };
  if (!plan.apply(editItems(scene, ids, climb), "Move " + subjectOf(scene, ids) + " Uphill"))
    return {};
  return QString(ids.size() == 1 ? "Moved %1, to %2" : "Moved up to %1, to %2")
      .arg(QString::fromStdString(distanceText(farthest)), within);
}

}  // namespace

bool canClimb(const scene::Scene& scene, const scene::Item& item) {
  return (!item.shape || item.as<scene::Ring>()) && !moves(scene, item);
}

void moveToHighestGround(const Desk& desk, const Terms& terms, JobStrip& jobs) {
  desk.finishTyping();
  const double reach = terms.snapMetres.value_or(kUsualReachMetres);
  const GroundOptions options{.builtInEarth = terms.builtInEarth};
  jobs.start(
      "Finding the highest ground", "Nothing was moved.",
      [=, &plan = desk.plan, climbers = climbersOf(desk.plan), world = desk.workspace.world()](
          const ProgressSink& progress, const std::stop_token& stop) -> Result<JobStrip::Sequel> {
        Moves moves = climbers;
        ProgressMeter meter(progress, moves.size());
        meter.setStage("Finding the highest ground");
        for (auto& [id, move] : moves) {
          if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Cancelled.");
          const Disc disc{move.from, reach};
          const auto site =
              groundAround(world, {&disc, 1}, options).and_then([&](const auto& ground) {
                return resolveSite(*ground, {.place = disc.centre, .snapMetres = reach},
                                   "The site");
              });
          if (!site) return fail(site.error().kind, "{}", adviceOf(site.error().message));
          move.to = site->place;
          meter.advance();
        }
        return [&plan, moves, reach] { return applyMoves(plan, moves, reach); };
      });
}

}  // namespace tellurion::viewer
