#include "apps/cli/line_arguments.h"

#include "apps/cli/option_values.h"
#include "apps/cli/report.h"
#include "engine/analysis/chart.h"

namespace tellurion {

void LineArguments::declare(Options& options) {
  options.value("--from", "POS", from, parseStatedPosition, "The observer").required = true;
  options.value("--to", "POS", to, parseStatedPosition, "The target").required = true;
  options.value("-o,--output", "FILE", chart, parseText,
                "The profile, as a .png chart or a .csv table");
  sight.declare(options);
  options.flag("--snap-target", snapTarget, true, "Snap the target too");
}

Result<LosRequest> LineArguments::request(const World& world) const {
  if (const auto checked = chart.empty() ? Result<>() : checkChartPath(world, chart); !checked)
    return failure(checked);
  PositionFinder finder(&world, reportWarning);
  const auto observer = sight.siteAt(from, finder);
  if (!observer) return failure(observer);
  return sight.siteAt(to, finder).map([&](StatedSite target) {
    target.height = sight.targetHeight;
    if (!snapTarget) target.snapMetres = 0;
    return LosRequest{*observer, target, sight.refractionOn(world), ground.options};
  });
}

}  // namespace tellurion
