#include "apps/cli/arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

#include "apps/cli/option_values.h"
#include "apps/cli/report.h"
#include "engine/positions.h"
#include "engine/quantities.h"

namespace tellurion {
namespace {

constexpr const char* kOverview = R"(
With no command, tellurion opens the viewer on an example.
For a command's options: tellurion COMMAND --help

Examples:
  tellurion view alps.tif
  tellurion render alps.tif --at 47.55,11.5 --altitude 5km --heading 180 -o alps.png
  tellurion height alps.tif --at 47.26,11.36 --json)";

constexpr const char* kInputHelp =
    R"(INPUT is a raster, a zip or folder of rasters, or a folder of z/x/y tiles. Prefixes say
more: elevation: imagery: terrarium: terrain-rgb: levels=8-12: vertical-unit=ft:)";

constexpr const char* kPositionHelp = R"(
POS is 47.26,11.36 (latitude first), degrees-minutes-seconds, MGRS, UTM, a British grid
reference or a Maidenhead locator.)";

constexpr const char* kCameraHelp = R"(
Lengths are metres, or end in km, ft or nm. Angles are degrees.
With neither --at nor --look-at, the view frames the inputs.)";

// Declares options under one heading of a command's help.
struct OptionGroup {
  CLI::App& command;
  const char* heading;

  // `parse` turns text into a Result, whose value goes to `target`.
  template <class Target, class Parse>
  CLI::Option* value(const char* name, const char* type, Target& target, Parse parse,
                     const char* help) const {
    return add(name, type, help, [&target, parse](const std::string& text) {
      return parse(text).map([&](const auto& parsed) { target = parsed; });
    });
  }

  template <class Item, class Parse>
  CLI::Option* repeated(const char* name, const char* type, std::vector<Item>& items, Parse parse,
                        const char* help) const {
    const auto append = [&items, parse](const std::string& text) {
      return parse(text).map([&](const Item& item) { items.push_back(item); });
    };
    return add(name, type, help, append)->take_all();
  }

  template <class Target>
  void flag(const char* name, Target& target, Target chosen, const char* help) const {
    command
        .add_flag_callback(
            name, [&target, chosen] { target = chosen; }, help)
        ->group(heading);
  }

  CLI::Option* add(const char* name, const char* type, const char* help,
                   const std::function<Result<>(const std::string&)>& take) const {
    const auto takeAll = [name, take](const CLI::results_t& texts) {
      for (const std::string& text : texts) {
        if (const auto taken = take(text); !taken) {
          throw CLI::ValidationError(name, taken.error().message);
        }
      }
      return true;
    };
    return command.add_option(name, CLI::callback_t(takeAll), help)
        ->type_name(type)
        ->group(heading);
  }
};

Result<std::string> parseText(const std::string& text) {
  if (text.empty()) return fail(ErrorKind::kUsage, "It is empty.");
  return text;
}

template <class Number = Degrees>
auto between(double lowest, double highest) {
  return [=](const std::string& text) {
    return parseNumber(text, lowest, highest).map([](double number) { return Number(number); });
  };
}

void addInputOptions(CLI::App& command, InputOptions& options) {
  const OptionGroup group{command, "What a file leaves out"};
  group.value("--crs", "CRS", options.crs, parseText, "Coordinate system, such as EPSG:27700");
  group.value("--vertical-unit", "UNIT", options.metresPerVerticalUnit, parseUnit,
              "Unit of heights: m, ft, us-ft, dm, cm or mm");
  group.value("--datum", "msl|hae", options.datum, parseGridDatum,
              "Heights are above sea level (default) or the ellipsoid");
}

void addCameraOptions(CLI::App& command, CameraRequest& camera) {
  const OptionGroup group{command, "Camera"};
  group.value("--at", "POS", camera.at, parsePosition, "Where the camera is");
  group.value("--altitude", "HEIGHT", camera.altitude, parseAltitude,
              "Above sea level, or end in hae or agl (default 1500agl)");
  group.value("--look-at", "POS", camera.lookAt, parsePosition, "The ground in the middle");
  group.value("--range", "LENGTH", camera.range, parseRange, "Distance from it (default 10km)");
  group.value("--heading", "ANGLE", camera.heading, between(-360, 360), "Clockwise from north");
  group.value("--pitch", "ANGLE", camera.pitch, between(-90, 90), "Negative looks down");
  group.value("--roll", "ANGLE", camera.roll, between(-360, 360), "Positive lowers the right side");
  group.value("--fov", "ANGLE", camera.fov, between(0.001, 179),
              "Horizontal field of view (default 60)");
  group.flag("--2d", camera.projection, Projection::kMap, "A flat map, north up");
}

void addPictureOptions(CLI::App& command, Picture& picture, glm::ivec2& size) {
  const OptionGroup group{command, "Picture"};
  group.value("--size", "WxH", size, parseSize, "In pixels (default 1280x720)");
  group.value("--light", "LIGHT", picture.light, parseLight, "hillshade (default) or flat");
  group.value("--light-azimuth", "ANGLE", picture.lightAzimuth, between(-360, 360),
              "Where the light comes from (default 315)");
  group.value("--light-elevation", "ANGLE", picture.lightElevation, between(0, 90),
              "How high it stands (default 40)");
  group.value("--quality", "QUALITY", picture.quality, parseQuality,
              "low, medium or high (default: to suit the device)");
  group.value("--background", "'#rrggbb'", picture.background, parseColour, "In place of the sky");
  group.value("--exaggeration", "FACTOR", picture.exaggeration, between<double>(0, 100),
              "Multiplies heights (default 1)");
  group.flag("--drain-sea", picture.drainSea, true, "Show the sea floor");
  group.flag("--show-levels", picture.showLevels, true, "Outline the tiles, coloured by level");
  group.flag("--show-unknown", picture.showUnknown, true, "Hatch the ground where data has voids");
  group.flag("--no-credits", picture.credits, false, "Leave out the credits of the data");
}

// Declares a command with what it shares with others, and returns the group for its own options.
OptionGroup addCommand(CLI::App& program, Command which, const char* name, const char* summary,
                       Arguments& arguments) {
  CLI::App& command = *program.add_subcommand(name, summary)->group("Commands");
  command.callback([&arguments, which] { arguments.command = which; });
  ViewArguments& view = arguments.view;
  CLI::Option* inputs = command.add_option("INPUT", view.inputs, "Elevation or imagery");
  inputs->type_name("");
  const OptionGroup own{command, "Options"};
  std::string footer = kInputHelp;
  if (which != Command::kView) own.flag("--json", arguments.json, true, "Print one JSON object");
  if (which == Command::kInfo) {
    inputs->required();
  } else {
    own.flag("--no-base", view.inputOptions.builtInEarth, false, "Leave out the built-in Earth");
    footer += kPositionHelp;
  }
  if (which != Command::kInfo && which != Command::kHeight) {
    addCameraOptions(command, view.camera);
    addPictureOptions(command, view.picture, view.size);
    footer += kCameraHelp;
  }
  addInputOptions(command, view.inputOptions);
  command.footer(footer);
  return own;
}

void addCommands(CLI::App& program, Arguments& to) {
  addCommand(program, Command::kView, "view", "Fly over the inputs in a window", to);

  const OptionGroup render = addCommand(program, Command::kRender, "render", "Draw a picture", to);
  render.value("-o,--output", "FILE", to.output, parseText, "A .png or .jpg file")->required();
  render.repeated("--pick", "X,Y", to.picks, parsePixel, "Print the place at a pixel (repeats)");

  addCommand(program, Command::kBench, "bench", "Time the drawing of a view", to)
      .value("--frames", "N", to.frames, parseFrames, "How many to time (default 15)");

  addCommand(program, Command::kInfo, "info", "Say what an input is, and where", to);

  const OptionGroup height =
      addCommand(program, Command::kHeight, "height", "Give the ground's height at places", to);
  height.repeated("--at", "POS", to.places, parsePosition, "A place (repeats)");
  height.value("--points", "FILE", to.pointsFile, parseText, "A CSV file with lat and lon columns");
}

// What no option can tell by itself.
Result<> checkTogether(const Arguments& arguments) {
  const glm::ivec2 size = arguments.view.size;
  for (const glm::ivec2 pick : arguments.picks) {
    if (pick.x < size.x && pick.y < size.y) continue;
    return fail(ErrorKind::kUsage, "--pick: {},{} is outside the picture, which ends at {},{}.",
                pick.x, pick.y, size.x - 1, size.y - 1);
  }
  if (arguments.command == Command::kHeight && arguments.places.empty() &&
      arguments.pointsFile.empty()) {
    return fail(ErrorKind::kUsage, "height needs places: give --at POS or --points FILE.");
  }
  if (arguments.command == Command::kInfo && arguments.view.inputs.size() != 1) {
    return fail(ErrorKind::kUsage, "info takes one input.");
  }
  return {};
}

Error usageError(const CLI::App& program, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = program.get_subcommands();
  if (chosen.empty()) {
    return {ErrorKind::kUsage,
            "Start with a command: view, render, bench, info or height. See tellurion --help."};
  }
  const std::string cause = error.what();
  if (cause.ends_with('.')) return {ErrorKind::kUsage, cause};
  return {ErrorKind::kUsage,
          fmt::format("{}. See tellurion {} --help.", cause, chosen[0]->get_name())};
}

}  // namespace

std::variant<Arguments, int> parseArguments(std::vector<std::string> words) {
  Arguments arguments;
  CLI::App program("Tellurion: a globe for your own elevation and imagery, offline.", "tellurion");
  program.set_version_flag("--version", "tellurion " TELLURION_VERSION, "Print the version");
  program.set_help_flag("-h,--help", "Print this help");
  program.require_subcommand(1);
  program.footer(kOverview + 1);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.get_formatter()->label("Positionals", "Inputs");
  addCommands(program, arguments);

  std::reverse(words.begin(), words.end());  // CLI11 takes them from the back.
  try {
    program.parse(words);
  } catch (const CLI::Success& request) {
    return program.exit(request);
  } catch (const CLI::ParseError& error) {
    return reportError(usageError(program, error));
  }
  if (const auto checked = checkTogether(arguments); !checked) return reportError(checked.error());
  return arguments;
}

std::variant<ViewArguments, int> parseViewArguments(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "view");
  auto parsed = parseArguments(std::move(arguments));
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  return std::get<Arguments>(std::move(parsed)).view;
}

}  // namespace tellurion
