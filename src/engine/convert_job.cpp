#include "engine/convert_job.h"

#include "engine/bundle/scene_files.h"
#include "engine/input_spec.h"
#include "engine/replay.h"
#include "engine/satellites/satellite_view.h"
#include "engine/world.h"
#include "io/satellites/elements_file.h"
#include "io/tables/text_file.h"
#include "scene/motion.h"
#include "scene/orbit.h"

namespace tellurion {
namespace {

constexpr std::size_t kMostSkipsListed = 1000;

// The same for the same file, and far from any other's, so that the scenes can be merged.
scene::Id firstIdFor(const std::filesystem::path& file) {
  const std::hash<std::string> hash;
  return {(hash(readDocument(file).value_or("")) ^ hash(file.filename().string())) / 2 + 1};
}

Result<scene::Scene> load(const ConvertRequest& request, ImportOptions options,
                          const WarningSink& warn) {
  if (!request.body.empty() && (holdsScene(request.input) || isElementsFile(request.input) ||
                                feeds::isRecording(request.input))) {
    return fail(ErrorKind::kUsage, "{}: it says which body it belongs to. Leave out --body.",
                request.input.string());
  }
  if (holdsScene(request.input)) return readSceneFile(request.input);
  if (feeds::isRecording(request.input)) {
    return feeds::Recording::open(request.input, warn).and_then([&](const auto& recording) {
      return tracksOf(recording, request.time.value_or(recording->period().end), {}, options.stop);
    });
  }
  if (holdsScene(request.output)) options.firstId = firstIdFor(request.input);
  auto plan = importFile(request.input, options, warn);
  if (!plan || request.body.empty()) return plan;
  return bodyNamed({}, request.body).map([&](const Body& body) {
    plan->settings.home = {body.name, body.ellipsoid};
    return std::move(*plan);
  });
}

// A format that keeps no orbits holds only the satellites that are aloft at `time`.
void count(const scene::Scene& plan, bool keepsOrbits, scene::Time time, ConvertReport& report) {
  for (const scene::FlatLayer& flat : flatLayers(plan)) {
    ++report.layers;
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (item->orbit && !keepsOrbits && !positionOn(*item->orbit, time)) continue;
      ++(item->shape ? report.overlays : report.entities);
      if (item->track && !item->shape) ++report.tracks;
    }
  }
}

}  // namespace

Result<ConvertReport> runConvert(const ConvertRequest& request, const WarningSink& warn,
                                 const ProgressSink& progress, const std::stop_token& stop) {
  ConvertReport report;
  ExportOptions exporting{
      .time = request.time,
      .progress = progress,
      .stop = stop,
      .inputs = filesOfImport(request.input),
      .written = [&](const std::filesystem::path& file) { report.files.push_back(file); }};
  const Result<> allowed =
      (holdsScene(request.output) ? Result<>() : checkExportable(request.output)).and_then([&] {
        return refuseToOverwrite(request.output, exporting.inputs);
      });
  if (!allowed) return failure(allowed);

  const auto listSkip = [&](const Skipped& skipped) {
    if (++report.skippedCount <= kMostSkipsListed) report.skipped.push_back(skipped);
  };
  const auto plan = load(request,
                         {.crs = request.crs,
                          .progress = progress,
                          .stop = stop,
                          .encoding = request.encoding,
                          .skipped = listSkip},
                         warn);
  if (!plan) return failure(plan);
  const scene::Time time = request.time.value_or(scene::openingTime(*plan));
  count(*plan, holdsScene(request.output), time, report);
  warnOfConditions(*plan, time, holdsScene(request.output) ? "kept, but not drawn" : "left out",
                   warn);
  // A scene's maps are inputs too, and a GeoPackage may be one.
  for (const scene::FlatLayer& flat : flatLayers(*plan)) {
    if (const auto map = parseInput(flat.layer->map)) {
      for (const std::filesystem::path& file : filesOfImport(map->path))
        exporting.inputs.push_back(file);
    }
  }
  const Result<> written = holdsScene(request.output)
                               ? writeSceneFile(*plan, request.output, warn).map([&] {
                                   exporting.written(request.output);
                                 })
                               : exportFile(*plan, request.output, exporting, warn);
  return written.map([&] { return std::move(report); });
}

}  // namespace tellurion
