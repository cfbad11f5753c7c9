// Turns the layers into the one pyramid of an MBTiles or PMTiles file.
#include <fmt/format.h>

#include <set>

#include "engine/pack/layer_job.h"
#include "io/pack/patches.h"
#include "tiles/blend.h"
#include "tiles/survey.h"

namespace tellurion {
namespace {

// As it is drawn, with the edges between DEMs feathered, but void where none has data.
Result<ReadPatch<float>> composedHeights(StackContents contents, Workshop& workshop) {
  contents.builtInEarth = false;
  contents.warn = workshop.faults();
  const auto stack = LayerStack::create(std::move(contents));
  if (!stack) return failure(stack);
  return [stack = *stack, stop = workshop.stop()](const TileKey& key, Window) -> Patch<float> {
    const auto tile = stack->elevation(key, Fidelity::kExact, stop);
    if (!tile) return {};
    Patch<float> patch{tileArea(kTileBorder), tile->heights};
    for (std::size_t i = 0; i < patch.texels.pixels.size(); ++i) {
      if ((tile->flags.pixels[i] & kUnknownGround) != 0) patch.texels.pixels[i] = kVoidHeight;
    }
    return patch;
  };
}

ReadPatch<Rgba> composedColours(std::vector<ImageryLayer> layers, const std::stop_token& stop) {
  return [surveys = surveysOf(std::move(layers)), stop](const TileKey& key, Window area) {
    Patch<Rgba> patch = blankPatch<Rgba>(tileArea(0));
    for (const SourceSurvey<Rgba>& survey : surveys) {
      const Image beneath =
          survey.drawnAt(key.zoom()) ? survey.read(key, 0, Fidelity::kExact, stop).texels : Image();
      if (beneath.empty()) continue;
      putBeneath(beneath, patch.texels);
      if (isSolid(patch.texels)) break;
    }
    return partOf(patch, area);
  };
}

template <class Pixel>
ReadPatch<Pixel> clipped(ReadPatch<Pixel> read, const Bounds& clip) {
  return [read = std::move(read), clip](const TileKey& key, Window area) -> Patch<Pixel> {
    area = texelsWithin(clip, key, area);
    if (isEmpty(area)) return {};
    Patch<Pixel> patch = blankPatch<Pixel>(area);
    paste(read(key, area), area, {0, 0}, patch);
    return patch;
  };
}

// Each area goes as deep as the finest layer there.
PyramidPlan unitedPlan(std::span<const LayerJob> jobs) {
  PyramidPlan plan{.maxZoom = 0};
  auto plans = std::make_shared<std::vector<PyramidPlan>>();
  for (const LayerJob& job : jobs) {
    plans->push_back(job.plan);
    plan.lastLevel[0] =
        std::max(plan.lastLevel[0], std::min(job.plan.lastLevel[0], job.plan.maxZoom));
    plan.maxZoom = std::max(plan.maxZoom, job.plan.maxZoom);
  }
  const auto any = [plans](auto test) {
    return [plans, test](const TileKey& key) {
      return std::ranges::any_of(*plans, [&](const PyramidPlan& one) { return (one.*test)(key); });
    };
  };
  plan.reaches = any(&PyramidPlan::reaches);
  plan.wants = any(&PyramidPlan::wants);
  return plan;
}

Result<LayerJob> composedJob(std::span<const OpenedLayer> layers, std::span<const LayerJob> jobs,
                             Workshop& workshop) {
  LayerJob job;
  job.layer = jobs[0].layer;
  job.layer.tileSize = kTileSize;
  job.plan = unitedPlan(jobs);
  for (const LayerJob& other : jobs) {
    job.layer.bounds = united(job.layer.bounds, other.layer.bounds);
    job.layer.extent = united(job.layer.extent, other.layer.extent);
    job.layer.resolutionMetres = std::min(job.layer.resolutionMetres, other.layer.resolutionMetres);
  }
  StackContents contents = stackOf(layers);
  if (job.layer.kind == PackKind::kImagery) {
    job.readColours =
        clipped(composedColours(std::move(contents.imagery), workshop.stop()), job.layer.extent);
    return job;
  }
  return composedHeights(std::move(contents), workshop).map([&](const ReadPatch<float>& read) {
    job.readHeights = clipped(read, job.layer.extent);
    return job;
  });
}

Result<> checkOneKind(std::span<const LayerJob> jobs, const PackRequest& request) {
  for (const LayerJob& job : jobs.subspan(1)) {
    const PackLayer &first = jobs[0].layer, &other = job.layer;
    if (other.kind == first.kind && first.kind != PackKind::kVectors) continue;
    return fail(
        ErrorKind::kInvalid,
        "{}: this format holds one layer, so it cannot take both the {} of {} and the {} of "
        "{}. Write a .pack, or one file for each.",
        request.output.string(), nameOf(first.kind), first.name, nameOf(other.kind), other.name);
  }
  return {};
}

}  // namespace

Result<std::vector<LayerJob>> jobForStandardFile(std::span<const OpenedLayer> layers,
                                                 const PackRequest& request, Workshop& workshop) {
  std::vector<LayerJob> jobs = jobsForPack(layers, request, workshop);
  if (jobs.empty()) return jobs;
  if (auto checked = checkOneKind(jobs, request); !checked) return failure(checked);
  auto job = jobs.size() == 1 ? jobs[0] : composedJob(layers, jobs, workshop);
  if (!job) return failure(job);

  job->plan.wants = [wants = job->plan.wants](const TileKey& key) {
    return key.face == Face::kMercator && wants(key);
  };
  std::set<std::string> credits;
  for (const LayerJob& one : jobs) credits.insert(one.layer.credit);
  credits.erase("");
  PackLayer& layer = job->layer;
  layer.bordered = false;
  layer.grid.reset();
  layer.credit = fmt::to_string(fmt::join(credits, "; "));
  layer.metadata["name"] = std::filesystem::path(layer.name).stem().string();
  layer.metadata["type"] = "baselayer";
  if (!layer.credit.empty()) layer.metadata["attribution"] = layer.credit;
  if (layer.kind == PackKind::kElevation) layer.metadata["encoding"] = "terrarium";
  if (!job->copied) layer.format = job->readHeights ? TileFormat::kPng : TileFormat::kJpeg;
  return std::vector{std::move(*job)};
}

}  // namespace tellurion
