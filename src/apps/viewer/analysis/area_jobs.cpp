#include "apps/viewer/analysis/area_jobs.h"

#include <set>

#include "apps/viewer/analysis/profile_panel.h"
#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/tools/selected.h"
#include "engine/analysis/coverage_job.h"
#include "engine/analysis/result_layer.h"
#include "engine/analysis/scene_sectors.h"
#include "engine/analysis/searched_job.h"
#include "scene/motion.h"

namespace tellurion::viewer {
namespace {

using Kind = AreaRequest::Kind;
using Layer = AreaRequest::Layer;

constexpr std::size_t kMostRows = 200;  // Of sites or sectors.

struct Found {
  ResultRaster raster;
  Facts facts;
  std::string table;
};

bool isDrawnArea(const scene::Item& item) {
  const auto* drawing = item.as<scene::Drawing>();
  return drawing &&
         (!drawing->figure.areas.empty() || drawing->kind == scene::Drawing::Kind::kCorridor);
}

// Of the items that show.
std::vector<scene::ItemPtr> itemsWhere(const scene::Scene& scene,
                                       bool (*wanted)(const scene::Item&)) {
  std::vector<scene::ItemPtr> items;
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    if (!flat.visible) continue;
    std::ranges::copy_if(
        *flat.layer->items, std::back_inserter(items),
        [&](const scene::ItemPtr& item) { return item->visible && wanted(*item); });
  }
  return items;
}

std::vector<Sector> sectorsIn(const Subjects& subjects) {
  std::vector<Sector> sectors;
  for (const scene::ItemPtr& item : subjects.areas)
    std::ranges::move(sectorsOf(*subjects.scene, *item, subjects.time),
                      std::back_inserter(sectors));
  return sectors;
}

// Fills in what a viewshed's job and a radio's have in common.
template <class Job>
Job jobFor(const Subjects& subjects, const AreaRequest& request, const Terms& terms) {
  Job job;
  const double snap = terms.snapMetres.value_or(0);
  for (const scene::ItemPtr& entity : subjects.entities)
    job.sites.push_back({siteOf(*subjects.scene, *entity, subjects.time, terms.eye, snap)});
  if (job.sites.empty()) job.sites.push_back({{subjects.point, terms.eye, snap}});
  job.outlook = request.outlook;
  job.outlook.target = terms.target;
  job.ground = {terms.builtInEarth, request.cellMetres.value_or(0)};
  job.bestSites = request.layer == Layer::kBestSite;
  job.choose = request.choose;
  for (const Sector& sector : sectorsIn(subjects)) {
    for (const scene::Polygon& area : sector.areas)
      std::ranges::move(ringsOf(area), std::back_inserter(job.area));
  }
  return job;
}

std::string shareText(double part, double whole) {
  return fmt::format("{}, {:.0f}%", areaText(part), whole > 0 ? 100 * part / whole : 0);
}

template <class Report>
void addSites(Facts& facts, const Report& report, bool chosen) {
  if (chosen) {
    facts.rows.emplace_back(
        "Choice", report.provenBest ? "No other covers more" : "No single swap covers more");
  }
  for (const auto& one : report.sites) {
    if (facts.rows.size() == kMostRows) break;
    const Site& site = one.site;
    std::string text = statedHeightText({site.eye.metres, Datum::kSeaLevel});
    if (report.sites.size() > 1) text.insert(0, areaText(one.visibleSquareMetres) + " from ");
    if (site.movedMetres > 0) text += ", moved " + distanceText(site.movedMetres);
    facts.rows.emplace_back(site.name.empty() ? fmt::format("Site {}", one.index + 1) : site.name,
                            text);
  }
}

std::string heightsText(const Terms& terms) {
  return statedHeightText(terms.eye) + " to " + statedHeightText(terms.target);
}

Result<Found> findViewshed(const World& world, const Subjects& subjects, const AreaRequest& request,
                           const Terms& terms, const ProgressSink& progress,
                           const std::stop_token& stop) {
  auto job = jobFor<ViewshedJob>(subjects, request, terms);
  job.outlook.leastHeights = request.layer == Layer::kLeastHeight;
  job.outlook.refraction = refractionOn(world.body, job.outlook.refraction);
  auto report = runViewshed(world, job, progress, stop);
  if (!report) return failure(report);
  const double known = report->visibleSquareMetres + report->hiddenSquareMetres;
  Facts facts{.rows = {{"Visible", shareText(report->visibleSquareMetres, known) +
                                       (job.area.empty() ? " of known ground"
                                                         : " of the area's known ground")},
                       {"Heights", heightsText(terms)}}};
  addSites(facts, *report, job.choose > 0);
  auto& other = job.bestSites ? report->bestSites : report->leastHeights;
  return Found{std::move(other ? *other : report->seen), facts};
}

Result<Found> findCoverage(const World& world, const Subjects& subjects, const AreaRequest& request,
                           const Terms& terms, const ProgressSink& progress,
                           const std::stop_token& stop) {
  auto job = jobFor<CoverageJob>(subjects, request, terms);
  job.outlook = {.outerMetres = job.outlook.outerMetres,
                 .bearing = job.outlook.bearing,
                 .sweep = job.outlook.sweep,
                 .target = terms.target,
                 .refraction = kRadioRefraction};
  job.radio = terms.radio;
  job.marginDb = request.marginDb;
  job.hilltops = request.hilltops;
  job.hilltopHeight = terms.eye;
  if (job.hilltops > 0 && job.area.empty())
    return fail(ErrorKind::kUsage, "Hilltops are looked for in an area. Select one.");
  if (job.hilltops > 0 && subjects.entities.empty()) job.sites.clear();
  job.outlook.refraction = refractionOn(world.body, job.outlook.refraction);
  auto report = runCoverage(world, job, progress, stop);
  if (!report) return failure(report);
  const double known = report->coveredSquareMetres + report->uncoveredSquareMetres;
  Facts facts{.rows = {{"Covered", shareText(report->coveredSquareMetres, known) +
                                       (job.area.empty() ? " of known ground"
                                                         : " of the area's known ground")},
                       {"Radio", titleOf(job.radio)},
                       {"Heights", heightsText(terms)}}};
  addSites(facts, *report, job.choose > 0);
  return Found{std::move(report->bestSites ? *report->bestSites : report->levels), facts};
}

Result<Found> findSearched(const Subjects& subjects, const AreaRequest& request,
                           const ProgressSink& progress, const std::stop_token& stop) {
  if (subjects.tracks.empty()) {
    return fail(ErrorKind::kUsage,
                "There are no tracks. Import the teams' GPX files, or select the lines that they "
                "walked.");
  }
  SearchedJob job{.sectors = sectorsIn(subjects),
                  .sweepMetres = request.sweepMetres,
                  .cellMetres = request.sweptCellMetres.value_or(0),
                  .longestStepMetres = request.longestStepMetres.value_or(0)};
  for (const scene::ItemPtr& item : subjects.tracks) job.tracks.push_back(routeOf(*item));
  auto report = runSearched(job, progress, stop);
  if (!report) return failure(report);
  Facts facts{.rows = {{"Searched", areaText(report->searchedSquareMetres)},
                       {"Tracks", distanceText(report->trackMetres) + ", swept " +
                                      metresText(job.sweepMetres) + " wide"}}};
  for (const SearchedSector& sector : report->sectors) {
    if (facts.rows.size() == kMostRows) break;
    facts.rows.emplace_back(sector.name, fmt::format("{:.1f}% of {}", 100 * sector.share(),
                                                     areaText(sector.squareMetres)));
  }
  return Found{std::move(report->searched), facts, job.sectors.empty() ? "" : csvOf(*report)};
}

// A result lies beneath the plan, where an entity would cover the dot of its own site.
void enlargeCoveredDots(scene::Layer& result, const Subjects& subjects) {
  constexpr float kHaloScale = 3.4F;
  std::set<std::pair<double, double>> taken;
  const auto keyOf = [](LatLon place) { return std::pair(place.lat.degrees, place.lon.degrees); };
  for (const scene::ItemPtr& entity : subjects.entities)
    taken.insert(keyOf(scene::positionAt(*subjects.scene, *entity, subjects.time).place));
  std::vector<scene::ItemPtr> items = *result.items;
  for (scene::ItemPtr& item : items) {
    if (item->shape || !taken.contains(keyOf(item->position.place))) continue;
    scene::Item halo = *item;
    halo.style.symbolScale = kHaloScale;
    halo.style.priority = 1;
    item = std::make_shared<const scene::Item>(std::move(halo));
  }
  result.items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items));
}

}  // namespace

Subjects subjectsOf(const Plan& plan, Kind kind, LatLon point) {
  Subjects subjects{.scene = plan.scene(), .time = plan.time(), .point = point};
  for (const scene::ItemPtr& item : selectedIn(*plan.scene(), *plan.selection()).items) {
    if (!item->shape) subjects.entities.push_back(item);
    if (isDrawnArea(*item) || item->as<scene::Ring>()) {
      subjects.areas.push_back(item);
    } else if (hasProfile(*item)) {
      subjects.tracks.push_back(item);
    }
  }
  if (kind != Kind::kSearched) return subjects;
  // A line without times may be only a plan, so it counts only if it is selected.
  if (subjects.tracks.empty()) {
    subjects.tracks =
        itemsWhere(*plan.scene(), [](const scene::Item& item) { return item.track != nullptr; });
  }
  if (subjects.areas.empty()) subjects.areas = itemsWhere(*plan.scene(), isDrawnArea);
  return subjects;
}

Result<AreaResult> analyse(const World& world, const Subjects& subjects, const AreaRequest& request,
                           const Terms& terms, const ProgressSink& progress,
                           const std::stop_token& stop) {
  const bool ofSites = request.kind != Kind::kSearched;
  const auto find = request.kind == Kind::kRadio ? findCoverage : findViewshed;
  auto found = ofSites ? find(world, subjects, request, terms, progress, stop)
                       : findSearched(subjects, request, progress, stop);
  if (!found) return failure(found);

  progress({.stage = "Drawing the result"});
  // Entities mark their own places, but not which of them were chosen.
  const bool withSites = subjects.entities.empty() || terms.snapMetres || request.choose > 0 ||
                         (request.kind == Kind::kRadio && request.hilltops > 0);
  auto shown = sceneOfResult(found->raster, withSites, stop);
  if (!shown) return failure(shown);
  enlargeCoveredDots(shown->layers.front(), subjects);
  Facts& facts = found->facts;
  const auto& items = *shown->layers.front().items;
  if (!items.empty()) facts.key = ResultKey::in(items.front()->attributes).entries;
  const WorldGround& ground = *found->raster.ground;
  facts.smallPrint = ofSites ? "Ground: " + textOf(ground.facts())
                             : "Drawn in cells of " + metresText(ground.cellMetres());
  return AreaResult{std::make_shared<const ResultRaster>(std::move(found->raster)),
                    std::move(*shown), std::move(facts), found->table};
}

}  // namespace tellurion::viewer
