#include "apps/cli/route_arguments.h"

#include "apps/cli/option_values.h"
#include "apps/cli/report.h"
#include "base/text.h"
#include "engine/analysis/scene_routes.h"
#include "engine/input_spec.h"
#include "engine/open_scene.h"
#include "io/exchange/exchange.h"

namespace tellurion {
namespace {

constexpr std::size_t kListedRoutes = 12;

std::string listOf(std::span<const Route> routes) {
  std::string list;
  for (std::size_t i = 0; i < std::min(routes.size(), kListedRoutes); ++i)
    list += fmt::format("{}{} '{}'", i > 0 ? ", " : "", i + 1, routes[i].name);
  return list + (routes.size() > kListedRoutes
                     ? fmt::format(" and {} more", routes.size() - kListedRoutes)
                     : "");
}

}  // namespace

void addDocuments(World& world, std::span<const std::string> files) {
  for (const std::string& file : files) {
    const auto spec = parseInput(file);
    std::ranges::move(filesOfImport(spec ? spec->path : file), std::back_inserter(world.documents));
  }
}

void RouteArguments::declare(Options& options) {
  options.heading("Route");
  options.value("--from", "POS", from_, parseStatedPosition, "Its start");
  options.repeated("--via,--at", "POS", via_, parseStatedPosition, "A waypoint (repeats)");
  options.value("--to", "POS", to_, parseStatedPosition, "Its end");
  options.repeated(
      "--route", "FILE", files_, parseText,
      "Or a file or a scene with a route, a line or a track. It may be among the inputs instead");
  options.value("--name", "NAME|N", name_, parseText, "Which one, if there are several");
}

Result<World> RouteArguments::open(GroundArguments& ground) {
  std::erase_if(ground.inputs, [&](const std::string& input) {
    if (!isImported(input)) return false;
    files_.push_back(input);
    return true;
  });
  auto world = ground.open();
  if (world) addDocuments(*world, files_);
  return world;
}

Result<Route> RouteArguments::route(const GroundArguments& ground, PositionFinder& finder) const {
  std::vector<StatedPosition> positions = via_;
  if (from_) positions.insert(positions.begin(), *from_);
  if (to_) positions.push_back(*to_);
  if (positions.empty()) {
    return sceneOfInputs(files_.empty() ? ground.inputs : files_, ground.inputOptions,
                         reportWarning)
        .and_then([&](const scene::Scene& scene) { return namedAmong(routesOf(scene)); });
  }
  if (!files_.empty() || !name_.empty())
    return fail(ErrorKind::kUsage, "Give a route by its positions or by a file, and not both.");
  if (positions.size() < 2)
    return fail(ErrorKind::kUsage, "A route needs two positions. Give --from and --to.");
  std::vector<Waypoint> waypoints;
  for (const StatedPosition& position : positions) {
    const auto found = finder.find(position);
    if (!found) return failure(found);
    waypoints.push_back({found->place.position});
  }
  return Route{.segments = {std::move(waypoints)}};
}

Result<Route> RouteArguments::namedAmong(std::vector<Route> routes) const {
  if (routes.empty() && files_.empty())
    return fail(
        ErrorKind::kUsage,
        "There is no route. Give --from and --to, or a file with a route, a line or a track.");
  if (routes.empty()) {
    return fail(ErrorKind::kInvalid,
                "{}: it has no route, line or track. Give a file with one, or --from and --to.",
                files_.front());
  }
  if (name_.empty() && routes.size() == 1) return std::move(routes.front());
  const auto isNamed = [&](const Route& route) {
    return !name_.empty() && lowerCase(route.name) == lowerCase(name_);
  };
  const auto named = std::ranges::count_if(routes, isNamed);
  if (named == 1) return std::move(*std::ranges::find_if(routes, isNamed));
  if (const auto number = numberIn<std::size_t>(name_);
      number && *number >= 1 && *number <= routes.size())
    return std::move(routes[*number - 1]);
  return fail(ErrorKind::kUsage, "{}. Give --name with a name or a number: {}.",
              name_.empty() ? fmt::format("There are {} routes", routes.size())
                            : fmt::format("{} route is called '{}'",
                                          named == 0 ? "No" : "More than one", name_),
              listOf(routes));
}

}  // namespace tellurion
