#include "engine/rings/survey.h"

#include "analysis/field_area.h"
#include "base/lru_cache.h"
#include "engine/analysis/site_view.h"
#include "engine/rings/sight_mapping.h"

namespace tellurion {
namespace {

using State = RingCoverage::State;

// A coarse survey has between this many cells and twice as many from the centre to the rim.
constexpr double kCoarseCells = 100;
// A range of 200 km on 30 m data is within this. A cell takes 5 bytes while it is worked on.
constexpr std::size_t kMostCells = 300'000'000;
constexpr std::size_t kKeptBytes = std::size_t{48} << 20;
// Heights, with a ReliefKeeper's margin and its bounds.
constexpr std::size_t kKeptBytesPerCell = 10;

using Keepers = LruCache<scene::Id, std::shared_ptr<ReliefKeeper>>;

// The errors of analysis go on to name the options of its commands, which a ring does not have.
tl::unexpected<Error> withRemedy(const Error& error, std::string_view remedy) {
  if (error.kind != ErrorKind::kInvalid && error.kind != ErrorKind::kUsage)
    return tl::unexpected(error);
  return fail(error.kind, "{}. {}", error.message.substr(0, error.message.find(". ")), remedy);
}

Outlook outlookOf(const Lookout& lookout, const World& world) {
  return {.outerMetres = lookout.outerMetres,
          .innerMetres = lookout.innerMetres,
          .bearing = lookout.bearing,
          .sweep = lookout.sweep,
          .lowestElevation = lookout.sensor.lowestElevation,
          .highestElevation = lookout.sensor.highestElevation,
          .target = lookout.sensor.target,
          .refraction = refractionOn(world.body, lookout.sensor.refraction)};
}

double squareMetresOf(const Lookout& lookout, const World& world) {
  return squareMetresOf(
      SightField{lookout.centre.place, lookout.outerMetres, lookout.innerMetres, {}, lookout.sweep},
      world.body.ellipsoid);
}

Survey unknownSurvey(const World& world, const SurveyRequest& request, State state,
                     std::string fault = {}) {
  return {{.ring = request.ring,
           .state = state,
           .fault = std::move(fault),
           .unknownSquareMetres = squareMetresOf(request.lookout, world)},
          unknownSightMap()};
}

// On the source's own cells even for a coarse survey, so that what is wrong with a site does not
// depend on whether it moves.
Result<SiteView> placeSensor(const World& world, const Lookout& lookout) {
  constexpr std::string_view kSmaller = "Give the ring a smaller range.";
  constexpr std::string_view kElsewhere = "Move or raise it, or add a DEM with heights there.";
  const Outlook outlook = outlookOf(lookout, world);
  if (!(lookout.innerMetres < lookout.outerMetres && lookout.sweep.degrees > 0))
    return fail(ErrorKind::kInvalid, "It has no area. Give it a range and a sweep.");
  if (const auto checked = checkOutlook(outlook); !checked)
    return withRemedy(checked.error(), kSmaller);
  const Disc disc{lookout.centre.place, lookout.outerMetres};
  const auto ground = groundAround(world, {&disc, 1});
  if (!ground) return withRemedy(ground.error(), "Add a DEM that covers the ring.");
  const StatedHeight& stand = lookout.centre.height;
  const auto site =
      resolveSite(**ground, {disc.centre, {stand.metres + lookout.sensor.eyeMetres, stand.datum}},
                  "Its sensor");
  if (!site) return withRemedy(site.error(), kElsewhere);
  const auto field = placeOutlook(**ground, disc.centre, outlook);
  if (!field) return withRemedy(field.error(), kSmaller);
  if (cellCount(field->window) > kMostCells) {
    return fail(ErrorKind::kInvalid, "It spans {} × {} cells, past the limit of {} million. {}",
                field->window.width, field->window.height, kMostCells / 1'000'000, kSmaller);
  }
  return SiteView{*ground, *site, *field};
}

// False if the wider cells have no height at the site, as beside a void.
Result<bool> widenCells(const World& world, const Lookout& lookout, SiteView& view) {
  const Window& window = view.field.window;
  const double across = std::max(window.width, window.height) * view.ground->cellMetres();
  const double cellMetres = std::min(lookout.outerMetres, across / 2) / kCoarseCells;
  if (cellMetres < 2 * view.ground->cellMetres()) return true;
  const Disc disc{view.site.place, lookout.outerMetres};
  const auto ground = groundAround(world, {&disc, 1}, {.cellMetres = cellMetres, .threads = 1});
  if (!ground) return failure(ground);
  const auto height = groundHeightAt(**ground, disc.centre);
  if (!height) return failure(height);
  const auto field = placeOutlook(**ground, disc.centre, outlookOf(lookout, world));
  if (std::isnan(*height) || !field) return false;
  // Averaging fills hollows, and must not bury the eye.
  const double mast = std::min(view.site.aboveGround().metres, lookout.sensor.eyeMetres);
  view.site.eye = std::max(view.site.eye, MslHeight(*height + mast));
  view.ground = *ground;
  view.field = *field;
  return true;
}

Result<Survey> survey(const World& world, const SurveyRequest& request, Keepers& keepers,
                      const std::stop_token& stop) {
  auto view = placeSensor(world, request.lookout);
  if (!view) return failure(view);
  if (request.coarse) {
    const auto widened = widenCells(world, request.lookout, *view);
    if (!widened) return failure(widened);
    if (!*widened) return unknownSurvey(world, request, State::kCoarse);
  }
  const WorldGround& ground = *view->ground;
  const Window window = view->field.window;
  const int threads = request.coarse ? 1 : GroundOptions().usableThreads();
  {
    auto keeper = std::make_shared<ReliefKeeper>(0);
    if (const std::size_t bytes = cellCount(window) * kKeptBytesPerCell;
        request.moved && bytes <= kKeptBytes) {
      keeper = keepers.find(request.ring).value_or(std::make_shared<ReliefKeeper>());
      keepers.insert(request.ring, keeper, bytes);
    }
    const auto relief = keeper->reliefOver(view->ground, window, threads, stop);
    if (!relief) return failure(relief);
    auto viewshed = viewshedOf(ground, **relief, view->site, view->field,
                               outlookOf(request.lookout, world), threads, stop);
    if (!viewshed) return failure(viewshed);
    view->viewshed = std::move(*viewshed);
  }

  const Viewshed& seen = view->viewshed;
  const glm::ivec2 cells(window.width, window.height);
  const int halvings = halvingsToFit(cells, request.mostTexels);
  MappedSight mapped = sightMapOf(seen, view->field, ground.extent(), halvings);
  const double rest =
      squareMetresOf(request.lookout, world) - seen.visibleSquareMetres - seen.hiddenSquareMetres;
  return Survey{{.ring = request.ring,
                 .state = ground.facts().reduction > 0 ? State::kCoarse : State::kExact,
                 .visibleSquareMetres = seen.visibleSquareMetres,
                 .hiddenSquareMetres = seen.hiddenSquareMetres,
                 .unknownSquareMetres = mapped.hasUnknown ? std::max(rest, 0.0) : 0,
                 .cellMetres = ground.cellMetres()},
                std::move(mapped.map),
                cells,
                halvings};
}

}  // namespace

Surveyor surveyorOf(World world) {
  struct Kept {
    World world;
    Keepers coarse{kKeptBytes}, exact{kKeptBytes};
  };
  auto kept = std::make_shared<Kept>();
  kept->world = std::move(world);
  return [kept](const SurveyRequest& request,
                const std::stop_token& stop) -> std::optional<Survey> {
    try {
      auto made = survey(kept->world, request, request.coarse ? kept->coarse : kept->exact, stop);
      if (made) return std::move(*made);
      if (stop.stop_requested()) return std::nullopt;
      return unknownSurvey(kept->world, request, State::kUnknown, made.error().message);
    } catch (const std::bad_alloc&) {
      return unknownSurvey(kept->world, request, State::kUnknown,
                           "There is not enough memory. Give the ring a smaller range.");
    }
  };
}

}  // namespace tellurion
