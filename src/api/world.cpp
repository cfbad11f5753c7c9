// Opening a world, and what it says of single places.
#include "api/bridge.h"
#include "api/host_tiles.h"
#include "api/named_options.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/report.h"
#include "engine/drawn_ground.h"
#include "engine/height_job.h"
#include "engine/map_stack.h"
#include "engine/stated_position.h"

namespace tellurion::impl {
namespace {

void addSources(const api::WorldSetup& setup, OpenWorld& open) {
  if (setup.imagery.empty() && setup.elevation.empty()) return;
  World& world = open.opened.world;
  const auto add = [&](const auto& sources) {
    for (const auto& source : sources) {
      InputSummary& summary = world.opened.emplace_back(layerOf(source, open.warn)).summary;
      summary.body = world.body.isEarth() ? "" : world.body.name;
      summary.resolutionMetres *= sizeAgainstEarth(world.body.ellipsoid);
      world.inputs.push_back(summary);
    }
  };
  add(setup.elevation);
  add(setup.imagery);
  world = orThrow(restacked(world, open.options.builtInEarth, open.warn));
}

std::shared_ptr<const OpenWorld> opened(const api::WorldSetup& setup) {
  OpenWorld open{.inputs = setup.inputs, .warn = setup.warn ? setup.warn : reportWarning};
  Options declared;
  declareNoBase(declared, open.options);
  declareInputOptions(declared, open.options);
  takeOptions(setup.options, declared, namesOf(declared), "a world");
  open.opened = orThrow(openScene(open.inputs, open.options, Purpose::kDrawing, open.warn));
  addSources(setup, open);
  return std::make_shared<const OpenWorld>(std::move(open));
}

bool isKnown(const World& world, LatLon place) {
  return orThrow(world.layers->ground(place)).has_value();
}

}  // namespace
}  // namespace tellurion::impl

namespace tellurion::api {

using impl::in, impl::out, impl::orThrow;

World::World(std::vector<std::string> inputs, Options options)
    : state_(impl::opened({std::move(inputs), std::move(options)})) {}

World World::open(const WorldSetup& setup) {
  return World(impl::opened(setup));
}

std::vector<LayerInfo> World::layers() const {
  std::vector<LayerInfo> layers;
  for (const InputSummary& input : state_->opened.world.inputs) {
    const auto& [west, south, east, north] = input.bounds;
    layers.push_back({input.name,
                      std::string(input.kind),
                      {west, south, east > 180 && east < west + 360 ? east - 360 : east, north},
                      input.resolutionMetres});
  }
  return layers;
}

Place World::find(std::string_view text) const {
  const StatedPosition stated = orThrow(parseStatedPosition(text));
  const FoundPlace found =
      orThrow(PositionFinder(&state_->opened.world, state_->warn).find(stated));
  return {out(found.place.position),
          std::holds_alternative<std::string>(stated) ? found.place.name : ""};
}

Ecef World::toEcef(const Position& position) const {
  const auto& world = state_->opened.world;
  const auto [place, height] = in(position);
  if (position.datum == Datum::kGround && !impl::isKnown(world, place)) {
    impl::raise(fail(tellurion::ErrorKind::kInvalid,
                     "The ground at {:.6f},{:.6f} is unknown. Give a height above sea level.",
                     position.lat, position.lon)
                    .value());
  }
  return out(world.body.ellipsoid.toEcef(orThrow(drawnPosition(world, place, height, 1))));
}

Position World::toPosition(const Ecef& point, Datum datum) const {
  const auto& world = state_->opened.world;
  const Geodetic geodetic = world.body.ellipsoid.toGeodetic(in(point));
  Position position = out(geodetic);
  position.datum = datum;
  const StatedHeight zero{0, static_cast<tellurion::Datum>(datum)};
  position.height -= datum == Datum::kGround && !impl::isKnown(world, geodetic.place)
                         ? std::nan("")
                         : orThrow(drawnPosition(world, geodetic.place, zero, 1)).height.metres;
  return position;
}

Heights World::heights(std::span<const LatLon> places) const {
  std::vector<tellurion::LatLon> own(places.size());
  std::ranges::transform(places, own.begin(), [](LatLon place) { return in(place); });
  const std::vector<PointHeight> points = orThrow(heightsAt(state_->opened.world, own));

  const std::vector<double> unknown(points.size(), std::nan(""));
  Heights heights{unknown, unknown, unknown, std::vector<std::int32_t>(points.size(), -1)};
  std::unordered_map<std::string_view, std::int32_t> sources;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::optional<GroundSample>& ground = points[i].ground;
    if (!ground) continue;
    const auto [source, isNew] =
        sources.try_emplace(ground->source, static_cast<std::int32_t>(sources.size()));
    if (isNew) heights.sourceNames.push_back(ground->source);
    heights.msl[i] = ground->height.metres;
    heights.hae[i] = points[i].aboveEllipsoid.metres;
    heights.resolution[i] = ground->resolutionMetres;
    heights.source[i] = source->second;
  }
  return heights;
}

}  // namespace tellurion::api
