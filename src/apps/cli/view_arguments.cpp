#include "apps/cli/view_arguments.h"

#include "apps/cli/aid_arguments.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/scene_scripts.h"
#include "apps/cli/view_replay.h"
#include "engine/models/model_input.h"
#include "engine/place_search.h"
#include "engine/scene_camera.h"
#include "engine/space_source.h"
#include "engine/viewed_place.h"
#include "scene/environment.h"
#include "scene/motion.h"
#include "scene/orbit.h"
#include "scene/properties.h"
#include "scene/space.h"
#include "scene/validity.h"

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

void declarePicture(Options& options, ViewArguments& view) {
  Picture& picture = view.picture;
  options.heading("Picture");
  options.value("--size", "WxH", view.size, parseSize, "In pixels (default 1280x720)");
  options.value("--light", "LIGHT", view.light, parseLight,
                "hillshade, flat or sun (default: the scene's, or hillshade)");
  options.value("--light-azimuth", "ANGLE", picture.lightAzimuth, between(-360, 360),
                "Where the light comes from (default 315)");
  options.value("--light-elevation", "ANGLE", picture.lightElevation, between(0, 90),
                "How high it stands (default 40)");
  options.value("--quality", "QUALITY", picture.quality, parseQuality,
                "low, medium or high (default: to suit the device)");
  options.value("--background", "'#rrggbb'", picture.background, parseColour,
                "In place of the sky");
  options.value("--exaggeration", "FACTOR", view.exaggeration,
                between<double>(0, scene::kMaxExaggeration),
                "Multiplies heights (default: the scene's, or 1)");
  options.flag("--drain-sea", picture.drainSea, true, "Show the sea floor");
  options.flag("--show-levels", picture.showLevels, true, "Outline the tiles, coloured by level");
  options.flag("--show-unknown", picture.showUnknown, true,
               "Hatch the ground where data has voids");
  options.flag("--no-credits", picture.credits, false, "Leave out the credits of the data");
}

void declareItems(Options& options, ViewArguments& view) {
  scene::Aids& aids = view.picture.aids;
  options.heading("Items and names");
  options.value("--time", "TIME", view.time, parseStatedTime,
                "ISO 8601, or a word such as sunset (default: the scene's, or its tracks' end)");
  options.flag("--no-cluster", aids.cluster, false, "Draw crowded symbols one by one");
  options.flag("--no-labels", aids.labels, false, "Leave out the names of items");
  options.flag("--buildings", view.buildings, true, "Raise the footprints of buildings");
  options.flag("--place-names", aids.placeNames, true, "Name the towns, and what open maps name");
  options.repeated("--places", "FILE", view.placeFiles, parseText,
                   "Name this list's places too (repeats)");
}

void declareSatellites(Options& options, SatelliteChoice& choice) {
  const std::optional<bool> on = true, off = false;
  options.heading("Satellites");
  options.repeated("--satellite", "NAME", choice.names, parseText,
                   "Single out those of this name or number, and switch only theirs (repeats)");
  options.flag("--orbits", choice.orbits, on,
               "Draw their orbits (default: for up to 40), or without any the bodies'");
  options.flag("--ground-tracks", choice.groundTracks, on,
               "Draw their ground tracks (default: for up to 3)");
  options.flag("--footprints", choice.footprints, on,
               "Shade the ground that sees them (default: for up to 3)");
  options.flag("--no-orbits", choice.orbits, off, "Leave out the orbits");
  options.flag("--no-ground-tracks", choice.groundTracks, off, "Leave out the ground tracks");
  options.flag("--no-footprints", choice.footprints, off, "Leave out the footprints");
}

void declareSpace(Options& options, ViewArguments& view) {
  const std::optional on(true), off(false);
  options.heading("Space");
  options.value("--towards", "BODY", view.towards, parseText, "Turn the camera to this body");
  options.flag("--body-labels", view.bodyLabels, on,
               "Name the bodies (default: in space, and at night)");
  options.flag("--no-body-labels", view.bodyLabels, off, "Leave out their names");
  options.flag("--ecliptic-grid", view.eclipticGrid, on,
               "Draw the ecliptic, with distances from the Sun");
  options.flag("--no-ecliptic-grid", view.eclipticGrid, off, "Leave out a scene's");
}

void applySpace(const ViewArguments& view, std::optional<bool> orbits, scene::Settings& settings) {
  const scene::Space stored = settings.space ? *settings.space : scene::Space();
  const scene::Space asked{orbits ? orbits : stored.orbits,
                           view.bodyLabels ? view.bodyLabels : stored.labels,
                           view.eclipticGrid.value_or(stored.eclipticGrid)};
  if (asked != stored) settings.space = asked;
}

// A picture that a program has filled in counts as a choice too.
template <class Value>
std::optional<Value> chosen(const std::optional<Value>& option, const Picture& picture,
                            Value Picture::*member) {
  if (option || picture.*member == Picture().*member) return option;
  return picture.*member;
}

}  // namespace

void declareView(Options& options, ViewArguments& view) {
  declareInputs(options, view.inputs);
  declareNoBase(options, view.inputOptions);
  declareCamera(options, view.camera);
  declarePicture(options, view);
  declareEnvironment(options, view.environment);
  declareItems(options, view);
  declareSatellites(options, view.satellites);
  declareAids(options, view.picture);
  declareSpace(options, view);
  options.heading("The scene's scripts");
  options.flag("--trust", view.trustsScripts, true,
               "Let them use files and programs, without limits");
  options.flag("--no-scripts", view.runsScripts, false, "Do not run them");
  declareInputOptions(options, view.inputOptions);
  notePositions(options);
  options.note(R"(Lengths are metres, or end in km, ft, nm or au. Angles are degrees.
With neither --at nor --look-at, the view is the scene's, or else frames the inputs.)");
}

CommandSyntax viewSyntax(ViewArguments& view) {
  CommandSyntax syntax{"view", "Fly over the inputs in a window"};
  Options& options = syntax.options;
  options.value("--connect", "HOST:PORT", view.server, parseText,
                "Join a server. Of the inputs, only the maps are kept");
  options.value("--key", "FILE", view.keyFile, parseText,
                "viewer.key or editor.key, from that server");
  options.value("--name", "NAME", view.userName, parseText, "As the others there see you");
  options.repeated("--feed", "FEED", view.feeds, parseText,
                   "Show a source of positions, as serve takes it (repeats)");
  declareView(options, view);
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
  const auto light = lightFor(view.environment, chosen(view.light, view.picture, &Picture::light));
  if (!light) return failure(light);
  auto opened =
      view.opened ? *view.opened : openScene(view.inputs, view.inputOptions, purpose, warn);
  if (!opened) return failure(opened);
  SceneScripts scripts;
  if (purpose == Purpose::kDrawing) {
    if (const auto ran = scripts.open(view, *opened, warn); !ran) return failure(ran);
  }
  SatelliteChoice satellites = view.satellites;
  std::optional<bool> bodyOrbits;
  if (satellites.orbits && !scene::epochOfSatellites(opened->scene))
    bodyOrbits.swap(satellites.orbits);
  if (const auto shown = applyChoice(satellites, opened->scene); !shown) return failure(shown);
  CameraRequest wanted = view.camera;
  if (const auto stood = standLooseModels(view.inputs, opened->world, opened->scene, wanted);
      !stood)
    return failure(stood);
  scene::Settings& settings = opened->scene.settings;
  const scene::Settings asked{view.picture.aids};
  scene::copyProperties(asked, scene::differences(asked, {}), settings);

  // A sunlit scene with an epoch has chosen its light.
  const bool timed =
      settings.time || (settings.light == Light::kSun && settings.epoch != scene::Time());
  settings.light = light->value_or(settings.light);
  settings.exaggeration = chosen(view.exaggeration, view.picture, &Picture::exaggeration)
                              .value_or(settings.exaggeration);
  applySpace(view, bodyOrbits, settings);
  if (view.buildings) {
    scene::Environment environment =
        settings.environment ? *settings.environment : scene::Environment();
    environment.buildings = true;
    settings.environment = environment;
  }
  if (view.picture.aids.grid > scene::GridKind::kLatLon) {
    if (const auto here = checkEarth(opened->world, "That --grid"); !here) return failure(here);
  }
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
  picture.light = settings.light;
  picture.exaggeration = settings.exaggeration;

  // The camera frames what moves, so it depends on the time; the hour of sunset depends on the
  // view.
  const auto cameraOf = [&](const scene::Scene& scene, const CameraRequest& request) {
    return resolveCamera(opened->world, scene, scene::openingTime(scene), request, view.size,
                         picture.exaggeration);
  };
  const bool needsPlace = view.time && view.time->event;
  const bool needsDaylight =
      settings.light == Light::kSun && !timed && !(view.time && view.time->isAbsolute());
  LatLon place;
  if (needsPlace || needsDaylight) {
    scene::Scene unchanged = opened->scene;
    std::ignore = setOpeningTime(unchanged, {}, {});
    CameraRequest quiet = wanted;
    quiet.warn = [](const std::string&) {};
    const auto first = cameraOf(unchanged, quiet);
    if (!first) return failure(first);
    place = viewedPlace(*first, opened->world.body.ellipsoid);
  }
  const bool onEarth = opened->world.body.isEarth();
  if (needsDaylight && onEarth) putInDaylight(opened->scene, place);
  if (const auto set = setOpeningTime(opened->scene, view.time, place); !set) return failure(set);
  if (needsDaylight && !onEarth && !view.time) {
    if (const auto lit = putInMorning(opened->world, place, opened->scene); !lit)
      return failure(lit);
  }
  auto replay = beginReplay(*opened, warn);
  if (!replay) return failure(replay);
  const auto camera = cameraOf(opened->scene, wanted);
  if (!camera) return failure(camera);
  // A view of the south pole faces south. Lit from behind the eye, its craters would look like
  // domes.
  constexpr double kNearSouthPole = -80;
  if (!opened->world.body.isEarth() && camera->position.place.lat.degrees < kNearSouthPole &&
      picture.lightAzimuth == Picture().lightAzimuth && !wanted.at &&
      camera->projection != Projection::kMap) {
    picture.lightAzimuth.degrees += camera->heading.degrees;
  }
  applyEnvironment(view.environment, opened->world, *camera, settings, warn);

  picture.time = scene::openingTime(opened->scene);
  warnOfConditions(opened->scene, picture.time, "not drawn", warn);
  picture.scene = std::make_shared<const scene::Scene>(std::move(opened->scene));
  const auto turned =
      view.towards ? turnedTowards(opened->world, *camera, *view.towards, picture) : *camera;
  if (!turned) return failure(turned);
  OpenedView result{std::move(opened->world), *turned, std::move(picture), std::move(*replay)};
  const Result<> begun = result.direct && purpose == Purpose::kDrawing
                             ? result.direct(result.picture, result.camera)
                             : scripts.begin(view, result);
  return begun.map([&] { return std::move(result); });
}

}  // namespace tellurion
