// The command `view`, and what the program does with no command.
#include "apps/cli/command.h"
#include "apps/cli/report.h"
#include "apps/cli/view_arguments.h"
#include "base/system.h"
#include "engine/example.h"
#include "engine/render_job.h"

namespace tellurion {
namespace {

std::filesystem::path unusedPictureName() {
  std::filesystem::path name = "tellurion.png";
  std::error_code ignored;
  for (int n = 2; std::filesystem::exists(std::filesystem::symlink_status(name, ignored)); ++n) {
    name = fmt::format("tellurion-{}.png", n);
  }
  return std::filesystem::absolute(name, ignored);
}

}  // namespace

// The viewer is a program of its own, so that this one starts without Qt.
Error startViewer(std::vector<std::string> arguments) {
  if (!hasDisplay()) {
    return {ErrorKind::kUnavailable,
            "There is no display for the viewer. To draw to a file, use tellurion render."};
  }
  return replaceProcess(programDirectory() / "tellurion-viewer", std::move(arguments));
}

Result<std::string> showExample() {
  if (hasDisplay()) return tl::unexpected(startViewer({}));
  ViewArguments view;
  view.inputs = {firstExamplePlan().string()};
  const auto opened = openView(view);
  if (!opened) return failure(opened);
  const RenderRequest request{opened->camera, opened->picture, view.size, {}, unusedPictureName()};
  const auto report = renderToFile(opened->world, request, reportWarning);
  if (!report) return failure(report);
  return request.output.string() + "\n";
}

}  // namespace tellurion
