#include "engine/info_job.h"

#include "engine/open_scene.h"
#include "engine/openers/opener.h"
#include "engine/scene_camera.h"
#include "engine/scene_inputs.h"
#include "scene/motion.h"

namespace tellurion {
namespace {

void summarise(const std::vector<scene::Layer>& layers, int depth,
               std::vector<LayerSummary>& summaries) {
  for (const scene::Layer& layer : layers) {
    summaries.push_back(
        {layer.name, depth, layer.visible, !layer.map.empty(), layer.items->size()});
    summarise(layer.children, depth + 1, summaries);
  }
}

Result<InputReport> describeScene(const std::string& input, std::string_view kind,
                                  const InputOptions& options, const WarningSink& warn) {
  const auto opened = openScene({&input, 1}, options, Purpose::kEditing, warn);
  if (!opened) return failure(opened);
  for (const auto& [layer, error] : opened->world.unopened) {
    if (warn) warn(error.message);
  }
  InputReport report{kind, {}, inputsOnAllBodies(opened->world)};
  summarise(opened->scene.layers, 0, report.sceneLayers);
  auto bounds = boundsOfShownItems(opened->scene, scene::openingTime(opened->scene));
  for (const InputSummary& map : report.layers)
    bounds = united(bounds.value_or(map.bounds), map.bounds);
  report.bounds = bounds.value_or(Bounds());
  return report;
}

}  // namespace

Result<InputReport> describeInput(const std::string& input, InputOptions options,
                                  const WarningSink& warn) {
  options.builtInEarth = false;
  const auto spec = parseInput(input);
  if (!spec) return failure(spec);
  if (isSceneInput(*spec)) return describeScene(input, "scene", options, warn);
  if (!kVectorFileOpener.claims(*spec) && isImported(input))
    return describeScene(input, "items", options, warn);
  auto world = openWorld({&input, 1}, options, warn);
  // The reader of plans takes more than that of maps, and tells better what it cannot take.
  if (!world && isImported(input)) return describeScene(input, "items", options, warn);
  if (!world) return failure(world);
  world->inputs = inputsOnAllBodies(*world);
  if (world->inputs.empty() && world->system) {
    return InputReport{.addition = world->maps.front()->input.addition, .system = world->system};
  }
  if (world->inputs.empty()) {
    return fail(ErrorKind::kInvalid, "{}: it holds only places. Count them with tellurion check.",
                input);
  }
  InputReport report{world->inputs[0].kind, world->inputs[0].bounds, world->inputs};
  for (const InputSummary& layer : report.layers) {
    if (layer.kind != report.kind) report.kind = "mixed";
    if (layer.bounds != report.bounds) report.bounds = united(report.bounds, layer.bounds);
  }
  return report;
}

}  // namespace tellurion
