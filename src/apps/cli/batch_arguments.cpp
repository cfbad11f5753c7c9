#include "apps/cli/batch_arguments.h"

#include <set>

#include "analysis/site_tally.h"
#include "apps/cli/option_values.h"
#include "apps/cli/work_values.h"
#include "base/system.h"
#include "engine/analysis/shard_part.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

Result<> checkOutputs(const World& world, const ViewshedJob& job,
                      std::initializer_list<fs::path> outputs) {
  if (job.shard && !extensionOf(*outputs.begin()).starts_with(".tif")) {
    return fail(ErrorKind::kUsage,
                "{}: a shard must be a GeoTIFF, to be joined. End its name in .tif.",
                outputs.begin()->string());
  }
  std::set<fs::path> taken;
  for (const fs::path& path : outputs) {
    if (path.empty()) continue;
    if (auto checked = checkResultPath(world, path); !checked) return checked;
    std::error_code ignored;
    if (!taken.insert(fs::weakly_canonical(fs::absolute(path, ignored), ignored)).second)
      return fail(ErrorKind::kUsage, "{}: it is named for two results. Give each its own file.",
                  path.string());
  }
  return {};
}

}  // namespace

void BatchArguments::declare(Options& options, ViewshedJob& job) {
  sites.declare(options);
  options.value(
      "--choose", "K", job.choose,
      [](std::string_view text) { return parseWholeNumber(text, 1, kMaxSites); },
      "Only the K sites that together cover the most");
  options.value("--area", "FILE|W,S,E,N", area, parseText,
                "Count and choose by the ground in these polygons, or this box");
  options.value("--shard", "I/N", job.shard, parseShard,
                "Only part I of N of the sites. Add all N results to the inputs to join them");
  sight.declare(options);
  ground.declare(options);
}

Result<World> BatchArguments::open(ViewshedJob& job, std::initializer_list<fs::path> outputs) {
  prepareForBulkWork();
  std::erase_if(ground.inputs, [&](const std::string& input) {
    if (!isShardPart(input)) return false;
    job.parts.emplace_back(input);
    return true;
  });
  auto world = ground.open();
  if (!world) return world;
  world->documents.insert(world->documents.end(), job.parts.begin(), job.parts.end());
  auto listed = sites.sites(*world, sight, ground.inputOptions);
  if (!listed) return failure(listed);
  job.sites = std::move(*listed);
  job.outlook = sight.outlookOn(*world, sites.outlook);
  job.ground = ground.options;
  if (!area.empty()) {
    auto rings = areaOf(area, *world, ground.inputOptions);
    if (!rings) return failure(rings);
    job.area = std::move(*rings);
  }
  return checkOutputs(*world, job, outputs).map([&] { return std::move(*world); });
}

}  // namespace tellurion
