#include "engine/info_job.h"

namespace tellurion {

Result<InputReport> describeInput(const std::string& input, InputOptions options,
                                  const WarningSink& warn) {
  options.builtInEarth = false;
  const auto world = openWorld({&input, 1}, options, warn);
  if (!world) return failure(world);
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
