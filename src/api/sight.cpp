// World's sight lines, viewsheds and rays.
#include "api/bridge.h"
#include "api/named_options.h"
#include "apps/cli/sight_arguments.h"
#include "base/in_parallel.h"
#include "engine/analysis/los_job.h"
#include "engine/analysis/ray_hit.h"
#include "engine/analysis/result_geotiff.h"
#include "engine/analysis/viewshed_job.h"
#include "geo/geodesic.h"

namespace tellurion::impl {
namespace {

struct SightChoices {
  SightChoices(const api::Options& given, std::vector<std::string> allowed, std::string_view what) {
    Options declared;
    sites.declare(declared);
    sight.declare(declared);
    ground.declare(declared);
    allowed.insert(allowed.end(), {"refraction", "use-base", "resolution", "threads"});
    takeOptions(given, declared, allowed, what);
  }

  SitesArguments sites;
  SightArguments sight;
  GroundArguments ground;
};

StatedSite siteAt(const api::Position& position) {
  const auto [place, height] = in(position);
  if (std::abs(height.metres) > kHighestSiteMetres)
    misuse("{} m is past the limit of {} km for a height.", height.metres,
           kHighestSiteMetres / 1e3);
  return {place, height};
}

Result<api::SightLine> lineBetween(const World& world, const api::Position& from,
                                   const api::Position& to, const SightChoices& choices) {
  const LosRequest request{siteAt(from), siteAt(to), choices.sight.refractionOn(world),
                           choices.ground.options};
  return lineOfSight(world, request).map([](const LosReport& report) {
    api::SightLine line{static_cast<api::Visibility>(report.line.verdict), report.profile.metres,
                        report.clearanceMetres().value_or(std::nan(""))};
    if (const auto& first = report.line.firstObstruction)
      line.firstObstruction = out(report.placeAt(first->metresAlong));
    return line;
  });
}

static_assert(static_cast<Verdict>(api::Visibility::kHidden) == Verdict::kHidden &&
              static_cast<Verdict>(api::Visibility::kVisible) == Verdict::kVisible &&
              static_cast<Verdict>(api::Visibility::kUnknown) == Verdict::kUnknown);

api::Raster<std::uint16_t> countsOf(const ResultRaster& seen) {
  api::Raster<std::uint16_t> counts{seen.window.width, seen.window.height};
  counts.cells.resize(cellCount(seen.window));
  std::visit(
      [&]<class Cell>(const Raster<Cell>& cells) {
        constexpr std::uint16_t kUnknown = sizeof(Cell) == 1 ? UINT8_MAX : UINT16_MAX;
        std::ranges::transform(cells.pixels, counts.cells.begin(), [](Cell cell) {
          const auto count = static_cast<std::uint16_t>(cell);
          return count == kUnknown ? api::Viewshed::kUnknown : count;
        });
      },
      seen.cells);
  return counts;
}

Result<std::optional<api::Hit>> hitOf(const OpenWorld& open, const Ray& ray) {
  return castOnGround(open.opened.world, ray, open.options.builtInEarth)
      .map([&](const std::optional<RayHit>& hit) -> std::optional<api::Hit> {
        if (!hit) return std::nullopt;
        return api::Hit{out(ray.at(hit->metres)),
                        out(hit->position.place),
                        hit->height.metres,
                        hit->position.height.metres,
                        hit->metres,
                        hit->known};
      });
}

}  // namespace
}  // namespace tellurion::impl

namespace tellurion::api {

using impl::in, impl::orThrow;

SightLine World::sightLine(const Position& from, const Position& to, const Options& options) const {
  return orThrow(impl::lineBetween(state_->opened.world, from, to, {options, {}, "a sight line"}));
}

std::vector<SightLine> World::sightLines(std::span<const Position> from,
                                         std::span<const Position> to,
                                         const Options& options) const {
  if (from.size() != 1 && from.size() != to.size()) {
    impl::misuse("There are {} observers for {} targets. Give one, or one for each.", from.size(),
                 to.size());
  }
  // Here, since a worker must not throw.
  for (const auto positions : {from, to}) std::ranges::for_each(positions, impl::siteAt);
  const auto& world = state_->opened.world;
  impl::SightChoices choices(options, {}, "sight lines");
  const int threads = choices.ground.options.usableThreads();
  choices.ground.options.threads = 1;
  // Else every line would be unknown, with no word of why.
  if (!to.empty() && !choices.ground.options.builtInEarth && world.body.isEarth() &&
      std::ranges::none_of(world.opened, [](const OpenedLayer& one) { return !!one.elevation; }))
    orThrow(impl::lineBetween(world, from[0], to[0], choices));

  std::vector<SightLine> lines(to.size());
  orThrow(inParallel(to.size(), threads, {}, [&](std::size_t i, const std::stop_token&) {
    const Position& observer = from[from.size() == 1 ? 0 : i];
    const auto line = impl::lineBetween(world, observer, to[i], choices);
    if (!line && line.error().kind != tellurion::ErrorKind::kInvalid)
      return Result<>(failure(line));
    lines[i] =
        line ? *line
             : SightLine{
                   Visibility::kUnknown,
                   courseBetween(in(observer).place, in(to[i]).place, world.body.ellipsoid).metres,
                   std::nan("")};
    return Result<>();
  }));
  return lines;
}

Viewshed World::viewshed(std::span<const Position> sites, const Options& options) const {
  if (sites.empty()) impl::misuse("There is no site. Give at least one.");
  const auto& world = state_->opened.world;
  impl::SightChoices choices(options,
                             {"radius", "inner-radius", "bearing", "sweep", "min-elevation",
                              "max-elevation", "target-height", "snap"},
                             "a viewshed");
  ViewshedJob job{.outlook = choices.sight.outlookOn(world, choices.sites.outlook),
                  .ground = choices.ground.options};
  for (const Position& position : sites) {
    StatedSite& site = job.sites.emplace_back(ListedSite{impl::siteAt(position)}).site;
    site.snapMetres = choices.sight.snapMetres;
    choices.sites.at.emplace_back(site.place);
  }
  orThrow(choices.sites.check());
  const ViewshedReport report = orThrow(runViewshed(world, job));
  GridMapping mapping = mappingOf(report.seen);
  return {impl::countsOf(report.seen), std::move(mapping.crs), mapping.affine,
          report.visibleSquareMetres, report.hiddenSquareMetres};
}

std::optional<Hit> World::cast(const Ray& ray) const {
  return orThrow(impl::hitOf(*state_, in(ray)));
}

std::vector<std::optional<Hit>> World::cast(std::span<const Ray> rays) const {
  std::vector<tellurion::Ray> own(rays.size());
  std::ranges::transform(rays, own.begin(), [](const Ray& ray) { return in(ray); });
  std::vector<std::optional<Hit>> hits(rays.size());
  orThrow(inParallel(
      rays.size(), GroundOptions().usableThreads(), {}, [&](std::size_t i, const std::stop_token&) {
        return impl::hitOf(*state_, own[i]).map([&](const auto& hit) { hits[i] = hit; });
      }));
  return hits;
}

}  // namespace tellurion::api
