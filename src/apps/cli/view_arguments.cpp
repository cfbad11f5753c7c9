#include "apps/cli/view_arguments.h"

#include "apps/cli/aid_arguments.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/option_values.h"
#include "engine/place_search.h"
#include "engine/scene_camera.h"
#include "scene/motion.h"
#include "scene/properties.h"

namespace tellurion {
namespace {

template <class Number = Degrees>
auto between(double lowest, double highest) {
  return [=](const std::string& text) {
    return parseNumber(text, lowest, highest).map([](double number) { return Number(number); });
  };
}

void declareCamera(Options& options, CameraRequest& camera) {
  options.heading("Camera");
  camera.warn = reportWarning;
  options.value("--at", "POS", camera.at, parseStatedPosition, "Where the camera is");
  options.value("--altitude", "HEIGHT", camera.altitude, parseAltitude,
                "Above sea level, or end in hae or agl (default 1500agl)");
  options.value("--look-at", "POS", camera.lookAt, parseStatedPosition, "The ground in the middle");
  options.value("--range", "LENGTH", camera.range, parseRange,
                "Distance from it (default 10km, or to fit a named place)");
  options.value("--heading", "ANGLE", camera.heading, between(-360, 360), "Clockwise from north");
  options.value("--pitch", "ANGLE", camera.pitch, between(-90, 90), "Negative looks down");
  options.value("--roll", "ANGLE", camera.roll, between(-360, 360),
                "Positive lowers the right side");
  options.value("--fov", "ANGLE", camera.fov, between(0.001, 179),
                "Horizontal field of view (default 60)");
  options.flag("--2d", camera.projection, Projection::kMap, "A flat map, north up");
}

void declarePicture(Options& options, Picture& picture, glm::ivec2& size) {
  options.heading("Picture");
  options.value("--size", "WxH", size, parseSize, "In pixels (default 1280x720)");
  options.value("--light", "LIGHT", picture.light, parseLight, "hillshade (default), flat or sun");
  options.value("--light-azimuth", "ANGLE", picture.lightAzimuth, between(-360, 360),
                "Where the light comes from (default 315)");
  options.value("--light-elevation", "ANGLE", picture.lightElevation, between(0, 90),
                "How high it stands (default 40)");
  options.value("--quality", "QUALITY", picture.quality, parseQuality,
                "low, medium or high (default: to suit the device)");
  options.value("--background", "'#rrggbb'", picture.background, parseColour,
                "In place of the sky");
  options.value("--exaggeration", "FACTOR", picture.exaggeration, between<double>(0, 100),
                "Multiplies heights (default 1)");
  options.flag("--drain-sea", picture.drainSea, true, "Show the sea floor");
  options.flag("--show-levels", picture.showLevels, true, "Outline the tiles, coloured by level");
  options.flag("--show-unknown", picture.showUnknown, true,
               "Hatch the ground where data has voids");
  options.flag("--no-credits", picture.credits, false, "Leave out the credits of the data");
}

void declareItems(Options& options, ViewArguments& view) {
  scene::Aids& aids = view.picture.aids;
  options.heading("Items and names");
  options.value("--time", "TIME", view.time, parseTime,
                "ISO 8601 (default: the scene's, or the end of its tracks)");
  options.flag("--no-cluster", aids.cluster, false, "Draw crowded symbols one by one");
  options.flag("--no-labels", aids.labels, false, "Leave out the names of items");
  options.flag("--place-names", aids.placeNames, true, "Name the towns, and what open maps name");
  options.repeated("--places", "FILE", view.placeFiles, parseText,
                   "Name this list's places too (repeats)");
}

}  // namespace

void declareView(Options& options, ViewArguments& view) {
  declareInputs(options, view.inputs);
  declareNoBase(options, view.inputOptions);
  declareCamera(options, view.camera);
  declarePicture(options, view.picture, view.size);
  declareItems(options, view);
  declareAids(options, view.picture);
  declareInputOptions(options, view.inputOptions);
  notePositions(options);
  options.note(R"(Lengths are metres, or end in km, ft or nm. Angles are degrees.
With neither --at nor --look-at, the view is the scene's, or else frames the inputs.)");
}

CommandSyntax viewSyntax(ViewArguments& view) {
  CommandSyntax syntax{"view", "Fly over the inputs in a window"};
  declareView(syntax.options, view);
  return syntax;
}

std::variant<ViewArguments, int> parseViewArguments(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "view");
  ViewArguments view;
  const CommandSyntax syntax = viewSyntax(view);
  const auto parsed = parseCommandLine({&syntax, 1}, std::move(arguments));
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  return view;
}

Result<OpenedView> openView(const ViewArguments& view, Purpose purpose, const WarningSink& warn) {
  auto opened = openScene(view.inputs, view.inputOptions, purpose, warn);
  if (!opened) return failure(opened);
  scene::Settings& settings = opened->scene.settings;
  const scene::Settings asked{view.picture.aids};
  scene::copyProperties(asked, scene::differences(asked, {}), settings);

  // What moves, in files that tell no time, is where they put it when the view opens.
  const bool timeless = !settings.time && settings.epoch == scene::Time();
  if (view.time) settings.time = view.time;
  if (timeless) settings.epoch = scene::openingTime(opened->scene);
  if (!view.placeFiles.empty()) settings.aids.placeNames = true;

  Picture picture = view.picture;
  // The viewer indexes its maps in the background.
  if (settings.aids.placeNames && purpose == Purpose::kDrawing) {
    auto places = openGazetteers(view.inputOptions.builtInEarth, view.placeFiles, &opened->world,
                                 warn, view.inputOptions.crs);
    if (!places) return failure(places);
    picture.places = std::move(*places);
  }
  picture.aids = settings.aids;
  picture.time = scene::openingTime(opened->scene);
  picture.scene = std::make_shared<const scene::Scene>(std::move(opened->scene));
  const auto camera = resolveCamera(opened->world, *picture.scene, picture.time, view.camera,
                                    view.size, picture.exaggeration);
  if (!camera) return failure(camera);
  return OpenedView{std::move(opened->world), *camera, std::move(picture)};
}

}  // namespace tellurion
