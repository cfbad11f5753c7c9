#include "engine/check/check_job.h"

#include <algorithm>

#include "engine/world.h"
#include "geo/tiling.h"
#include "io/pack/pack_file.h"
#include "vector/street_map.h"

namespace tellurion {
namespace {

constexpr std::uint64_t kWorkPerLayer = 1000;

Result<Verification> verify(const std::filesystem::path& path, const World& world,
                            const ProgressSink& progress, const std::stop_token& stop) {
  if (isPackFile(path)) return verifyPack(path, progress, stop);
  if (world.opened.size() == 1 && world.opened[0].store) {
    return verifyStore(*world.opened[0].store, progress, stop);
  }
  return fail(ErrorKind::kInvalid,
              "{}: only a pack, an MBTiles or PMTiles file or a folder of tiles can be checked. "
              "Pack it first.",
              path.string());
}

// What all the contents have in common, since a fetch overshoots its area by different amounts.
Bounds usualArea(const World& world) {
  std::map<Content, std::vector<InputSummary>> byContent;
  for (const OpenedLayer& layer : world.opened)
    byContent[contentOf(layer)].push_back(layer.summary);
  Bounds area = boundsOf(world.inputs);
  for (const auto& [content, layers] : byContent) {
    const Bounds own = boundsOf(layers);
    const double turn = own.west < area.west - 180 ? 360 : own.west > area.west + 180 ? -360 : 0;
    const Bounds common{std::max(area.west, own.west + turn), std::max(area.south, own.south),
                        std::min(area.east, own.east + turn), std::min(area.north, own.north)};
    if (common.west >= common.east || common.south >= common.north) return boundsOf(world.inputs);
    area = Bounds::between(common.west, common.south, common.east, common.north);
  }
  return area;
}

Result<> addCovers(CheckReport& report, const World& world, const WarningSink& warn,
                   const ProgressSink& progress, const std::stop_token& stop) {
  if (report.area.south >= kMercatorLimit.degrees || report.area.north <= -kMercatorLimit.degrees) {
    if (!report.request.area) return {};
    return fail(ErrorKind::kUsage, "Coverage is not surveyed within 5° of a pole.");
  }
  const AreaGrid grid(report.area);
  auto sea = seaIn(grid, warn);
  if (!sea) return failure(sea);
  report.sea = std::move(*sea);
  ProgressMeter meter(progress, kWorkPerLayer * world.opened.size());
  meter.setStage("Surveying");
  for (const Content content : {Content::kElevation, Content::kImagery, Content::kMap}) {
    std::vector<OpenedLayer> layers;
    std::ranges::copy_if(world.opened, std::back_inserter(layers),
                         [&](const OpenedLayer& layer) { return contentOf(layer) == content; });
    if (layers.empty()) continue;
    const auto findings = surveyArea(layers, grid, meter, kWorkPerLayer * layers.size(), stop);
    if (!findings) return failure(findings);
    report.covers.push_back(judgeCover(layers, grid, *findings, report.sea, report.request.level));
  }
  return {};
}

}  // namespace

bool CheckReport::passed() const {
  const auto whole = [](const ContentCover& cover) { return cover.gaps.empty(); };
  return verified.faultCount == 0 &&
         (!request.area || (!covers.empty() && std::ranges::all_of(covers, whole)));
}

Result<CheckReport> checkPack(const CheckRequest& request, const WarningSink& warn,
                              const ProgressSink& progress, const std::stop_token& stop) {
  // The layers would only repeat the faults that verifying finds.
  auto world = openWorld({{request.pack.string()}}, {.builtInEarth = false, .bulk = true},
                         [](const std::string&) {});
  if (!world) return failure(world);
  if (const auto here = request.area ? checkEarth(*world, "Checking an area") : Result<>(); !here)
    return failure(here);
  auto verified = verify(request.pack, *world, progress, stop);
  if (!verified) return failure(verified);
  // An overlay is empty wherever it has no features, so it can neither cover an area nor lack one.
  std::erase_if(world->opened, [](const OpenedLayer& layer) {
    return contentOf(layer) == Content::kMap && holdsOnlyOverlays(*layer.store);
  });
  CheckReport report{.request = request,
                     .verified = std::move(*verified),
                     .layers = world->inputs,
                     .area = request.area ? *request.area : usualArea(*world)};
  if (!world->body.isEarth()) return report;
  return addCovers(report, *world, warn, progress, stop).map([&] { return std::move(report); });
}

}  // namespace tellurion
