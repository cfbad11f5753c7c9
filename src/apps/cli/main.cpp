#include <cstdio>
#include <filesystem>

#include "apps/cli/arguments.h"
#include "apps/cli/output.h"
#include "apps/cli/report.h"
#include "base/system.h"
#include "engine/example.h"
#include "engine/points_file.h"

namespace tellurion {
namespace {

// Each command gives what it has to print.
using Printed = Result<std::string>;

template <class Report>
Printed printed(const Result<Report>& report, const Arguments& arguments) {
  if (!report) return failure(report);
  return arguments.json ? asJson(*report) : asText(*report);
}

Printed info(const Arguments& arguments) {
  const ViewArguments& view = arguments.view;
  return printed(describeInput(view.inputs[0], view.inputOptions, reportWarning), arguments);
}

Printed height(const Arguments& arguments) {
  std::vector<LatLon> places = arguments.places;
  if (!arguments.pointsFile.empty()) {
    const auto listed = readPoints(arguments.pointsFile, reportWarning);
    if (!listed) return failure(listed);
    places.insert(places.end(), listed->begin(), listed->end());
  }
  const auto world = openWorld(arguments.view.inputs, arguments.view.inputOptions, reportWarning);
  if (!world) return failure(world);
  return printed(heightsAt(*world, places), arguments);
}

Printed renderOrBench(const Arguments& arguments) {
  const ViewArguments& view = arguments.view;
  const auto world = openWorld(view.inputs, view.inputOptions, reportWarning);
  if (!world) return failure(world);
  const auto camera = resolveCamera(*world, view.camera, view.size, view.picture.exaggeration);
  if (!camera) return failure(camera);
  if (arguments.command == Command::kBench) {
    return printed(runBench(*world, {*camera, view.picture, view.size, arguments.frames}),
                   arguments);
  }
  const RenderRequest request{*camera, view.picture, view.size, arguments.picks, arguments.output};
  return printed(renderToFile(*world, request, reportWarning), arguments);
}

// The viewer is a program of its own, so that this one starts without Qt.
Printed startViewer(std::vector<std::string> words) {
  if (!hasDisplay()) {
    return fail(ErrorKind::kUnavailable,
                "There is no display for the viewer. To draw to a file, use tellurion render.");
  }
  return tl::unexpected(replaceProcess(programDirectory() / "tellurion-viewer", std::move(words)));
}

std::filesystem::path unusedPictureName() {
  std::filesystem::path name = "tellurion.png";
  std::error_code ignored;
  for (int n = 2; std::filesystem::exists(std::filesystem::symlink_status(name, ignored)); ++n) {
    name = fmt::format("tellurion-{}.png", n);
  }
  return std::filesystem::absolute(name, ignored);
}

Printed showExample() {
  if (hasDisplay()) return startViewer({});
  Arguments arguments;
  arguments.command = Command::kRender;
  arguments.view.inputs = {examplePath().string()};
  arguments.view.camera = exampleCamera();
  arguments.output = unusedPictureName();
  return renderOrBench(arguments).map([&](auto&&) { return arguments.output.string() + "\n"; });
}

int finish(const Printed& text) {
  if (!text) return reportError(text.error());
  if (std::fputs(text->c_str(), stdout) == EOF || std::fflush(stdout) != 0) {
    return reportError({ErrorKind::kUnavailable, "The standard output cannot be written."});
  }
  return 0;
}

int run(const std::vector<std::string>& words) {
  if (words.empty()) return finish(showExample());
  const auto parsed = parseArguments(words);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  const auto& arguments = std::get<Arguments>(parsed);
  if (arguments.command == Command::kView) {
    return finish(startViewer({words.begin() + 1, words.end()}));
  }
  if (arguments.command == Command::kInfo) return finish(info(arguments));
  if (arguments.command == Command::kHeight) return finish(height(arguments));
  return finish(renderOrBench(arguments));
}

}  // namespace
}  // namespace tellurion

int main(int argc, char** argv) {
  using tellurion::ErrorKind;
  try {
    return tellurion::run({argv + 1, argv + argc});
  } catch (const std::bad_alloc&) {
    return tellurion::reportError({ErrorKind::kUnavailable, "There is not enough memory."});
  } catch (const std::exception& error) {
    return tellurion::reportError({ErrorKind::kUnavailable, error.what()});
  }
}
