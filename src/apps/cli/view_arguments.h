#pragma once

#include <string>
#include <variant>
#include <vector>

#include "apps/cli/command_line.h"
#include "apps/cli/environment_arguments.h"
#include "apps/cli/report.h"
#include "engine/camera_request.h"
#include "engine/open_scene.h"
#include "engine/satellites/satellite_view.h"
#include "engine/stated_time.h"
#include "render/picture.h"

namespace tellurion {

namespace script {
struct Caller;
}

// What `view`, `render` and `bench` are asked to show.
struct ViewArguments {
  std::vector<std::string> inputs;
  InputOptions inputOptions;
  const OpenedScene* opened = nullptr;  // Those inputs, if they are open already.
  CameraRequest camera;
  Picture picture;
  glm::ivec2 size{1280, 720};
  std::optional<StatedTime> time;
  std::vector<std::string> placeFiles;
  // These outrank the scene's, and `picture`'s.
  std::optional<Light> light;
  std::optional<double> exaggeration;
  bool buildings = false;
  std::optional<bool> bodyLabels, eclipticGrid;
  std::optional<std::string> towards;  // A body.
  EnvironmentArguments environment;
  SatelliteChoice satellites;
  bool runsScripts = true, trustsScripts = false;  // The scene's own.
  const script::Caller* caller = nullptr;          // As Command::caller.
  // Of `view` alone: a server to join, with what key and under what name, and feeds to show.
  std::string server, keyFile, userName;
  std::vector<std::string> feeds;
};

// Declare a command's own options before these.
void declareView(Options& options, ViewArguments& view);

// Of the command `view`.
CommandSyntax viewSyntax(ViewArguments& view);

struct OpenedView {
  World world;
  Camera camera;
  // With the scene, which is never null. Its settings hold what the options asked for.
  Picture picture;
  // Brings a picture of another time up to date with the scripts. Null if there are none. For
  // editing they are not run.
  std::function<Result<>(Picture&, Camera&)> direct;
};

[[nodiscard]] Result<OpenedView> openView(const ViewArguments& view,
                                          Purpose purpose = Purpose::kDrawing,
                                          const WarningSink& warn = reportWarning);

// Parses the arguments of `tellurion view`, without the program's name and the word "view". After
// printing help or a usage error it gives the exit status instead.
[[nodiscard]] std::variant<ViewArguments, int> parseViewArguments(
    std::vector<std::string> arguments);

}  // namespace tellurion
