#pragma once

#include <string>
#include <variant>
#include <vector>

#include "apps/cli/command_line.h"
#include "apps/cli/report.h"
#include "engine/camera_request.h"
#include "engine/open_scene.h"
#include "render/picture.h"

namespace tellurion {

// What `view`, `render` and `bench` are asked to show.
struct ViewArguments {
  std::vector<std::string> inputs;
  InputOptions inputOptions;
  CameraRequest camera;
  Picture picture;
  glm::ivec2 size{1280, 720};
  std::optional<scene::Time> time;
  std::vector<std::string> placeFiles;
};

// Declare a command's own options before these.
void declareView(Options& options, ViewArguments& view);

// Of the command `view`.
CommandSyntax viewSyntax(ViewArguments& view);

struct OpenedView {
  World world;
  Camera camera;
  // With the scene, which is never null. That has the aids that were asked for in its settings.
  Picture picture;
};

[[nodiscard]] Result<OpenedView> openView(const ViewArguments& view,
                                          Purpose purpose = Purpose::kDrawing,
                                          const WarningSink& warn = reportWarning);

// Parses the arguments of `tellurion view`, without the program's name and the word "view". After
// printing help or a usage error it gives the exit status instead.
[[nodiscard]] std::variant<ViewArguments, int> parseViewArguments(
    std::vector<std::string> arguments);

}  // namespace tellurion
