// Where things are, cameras, times and weather: what needs the world under the scene.
#include "engine/film/film_set.h"
#include "engine/height_job.h"
#include "engine/scene_camera.h"
#include "engine/stated_time.h"
#include "engine/viewed_place.h"
#include "geo/geodesic.h"
#include "scene/animation.h"
#include "scene/edits.h"
#include "scene/figures.h"
#include "scene/motion.h"
#include "scene/node.h"
#include "scene/orbit.h"
#include "scene/picking.h"
#include "scene/validity.h"
#include "script/bindings.h"
#include "script/lua_json.h"

namespace tellurion::script {
namespace {

using namespace scene;

constexpr glm::ivec2 kUsualSize(1280, 720);

// For names, times and the like, whose readers were not made for megabytes.
std::string wordsAt(lua_State* lua, int index) {
  constexpr std::size_t kLongest = 500;
  return textAt(lua, index).substr(0, kLongest);
}

Position positionAt(lua_State* lua, int index) {
  const auto position = valueAt<Position>(lua, index);
  if (const auto fault = faultOf(Item{.id = {1}, .position = position}))
    throw ScriptFault("{}.", *fault);
  return position;
}

Position placeOf(Context& context, const ItemPtr& item, Time time) {
  const Ring* ring = item->as<Ring>();
  if (ring && ring->follows) context.bench.scene();
  const bool staged = item->node && (item->node->parent || item->node->floats ||
                                     item->node->offset != glm::dvec3(0) ||
                                     findChannel(item->animation, "node.offset_m"));
  if (!staged) return scene::positionAt(context.bench.outline(), *item, time);
  return filmSetOf(context.world(), sceneAt(context.bench.scene(), time), 1)
      .positionOf(*item, time);
}

Ellipsoid homeOf(Context& context) {
  return context.bench.outline().settings.home.ellipsoid;
}

bool holds(Context& context, const ItemPtr& stored, const Position& position) {
  const Ellipsoid on = homeOf(context);
  const ItemPtr area = itemAt(stored, context.now);
  if (const auto* drawing = area->as<Drawing>())
    return contains(figureOf(*drawing, on), position.place, on);
  const Ring* ring = area->as<Ring>();
  if (!ring) throw ScriptFault("{} is neither a ring nor an area.", mention("item", area->name));
  const Position centre = placeOf(context, area, context.time());
  if (!contains(*ring, centre.place, position.place, on)) return false;
  if (ring->form == Ring::Form::kDraped) return true;

  const FilmSet set = filmSetOf(context.world(), nullptr, 1);
  const auto heightOf = [&](const Position& at) { return set.resolve(at).height.metres; };
  const double height = heightOf(position), rise = height - heightOf(centre);
  if (ring->floor && height < heightOf({centre.place, *ring->floor})) return false;
  if (ring->ceiling && height > heightOf({centre.place, *ring->ceiling})) return false;
  if (ring->form == Ring::Form::kCylinder) return ring->ceiling || rise <= ring->outerMetres;
  return std::hypot(courseBetween(centre.place, position.place, on).metres, rise) <=
         ring->outerMetres;
}

Camera cameraOf(Context& context) {
  if (context.camera) return *context.camera;
  return orRaise(
      resolveCamera(context.world(), *context.bench.scene(), context.time(), {}, kUsualSize));
}

int aimCamera(Context& context, lua_State* lua) {
  std::optional<LatLon> at, lookAt;
  std::optional<StatedHeight> altitude;
  CameraRequest request{.warn = context.host.warn};
  constexpr std::size_t kMostValues = 100;
  readAsJson(lua, 1, kMostValues, [&](Reading& in) {
    readObject(in, request, Extra{"at", at}, Extra{"altitude", altitude}, Extra{"look_at", lookAt},
               Extra{"range", request.range}, Extra{"heading", request.heading},
               Extra{"pitch", request.pitch}, Extra{"roll", request.roll},
               Extra{"fov", request.fov}, Extra{"projection", request.projection});
  });
  const Camera stated{.position = {at.value_or(lookAt.value_or(LatLon())),
                                   EllipsoidHeight(altitude ? altitude->metres : 0)},
                      .heading = request.heading.value_or(Degrees()),
                      .pitch = request.pitch.value_or(Degrees()),
                      .fov = request.fov};
  if (const char* fault = faultOf(stated)) throw ScriptFault("The view is not valid: {}.", fault);
  if (const double range = request.range.value_or(1); range <= 0 || range > 1e12)
    throw ScriptFault("A camera's range is above 0, and at most 1e12 m.");
  if (at) request.at = *at;
  if (lookAt) request.lookAt = *lookAt;
  request.altitude = altitude;
  const World& world = context.world();
  const double exaggeration = context.bench.outline().settings.exaggeration;
  Scene unframed = *context.bench.scene();
  unframed.settings.camera.reset();
  pushValue(lua, orRaise(resolveCamera(world, unframed, context.time(), request, kUsualSize,
                                       exaggeration)));
  return 1;
}

void bindGeography(Context& context) {
  Interpreter& lua = context.lua;
  lua.define("parse_place", [&](lua_State* state) {
    const StatedPosition stated = orRaise(parseStatedPosition(wordsAt(state, 1)));
    if (const auto* place = std::get_if<LatLon>(&stated)) return pushValue(state, *place), 1;
    const auto found = orRaise(PositionFinder(&context.world(), context.host.warn).find(stated));
    return pushValue(state, found.place.position), 1;
  });
  lua.define("course", [&](lua_State* state) {
    const Course course =
        courseBetween(positionAt(state, 1).place, positionAt(state, 2).place, homeOf(context));
    lua_pushnumber(state, course.metres);
    lua_pushnumber(state, std::fmod(course.bearing.degrees + 360, 360));
    return 2;
  });
  lua.define("destination", [&](lua_State* state) {
    const Course course{valueAt<double>(state, 3), valueAt<Degrees>(state, 2)};
    return pushValue(state, destination(positionAt(state, 1).place, course, homeOf(context))), 1;
  });
  lua.define("ground", [&](lua_State* state) {
    const auto ground =
        orRaise(heightsAt(context.world(), {{positionAt(state, 1).place}}))[0].ground;
    ground ? lua_pushnumber(state, ground->height.metres) : lua_pushnil(state);
    return 1;
  });
  lua.define("place_of", [&](lua_State* state) {
    const Time time = context.bench.outline().settings.epoch + valueAt<Seconds>(state, 2);
    const ItemPtr item = context.itemAt(state, 1);
    if (item->orbit && !positionOn(*item->orbit, time)) {
      throw ScriptFault("{} has no position at {}: its elements are of {}. Give a nearer time.",
                        item->name, timeText(time), timeText(item->orbit->elements.epoch));
    }
    return pushValue(state, placeOf(context, item, time)), 1;
  });
  lua.define("holds", [&](lua_State* state) {
    const Position position = lua_type(state, 2) == LUA_TSTRING
                                  ? placeOf(context, context.itemAt(state, 2), context.time())
                                  : positionAt(state, 2);
    return lua_pushboolean(state, holds(context, context.itemAt(state, 1), position)), 1;
  });
}

}  // namespace

void bindPlaces(Context& context) {
  bindGeography(context);
  Interpreter& lua = context.lua;
  lua.define("camera", [&](lua_State* state) {
    // With its defaults, which a file leaves out.
    JsonWriter out;
    out.open('{');
    writeProperties(out, cameraOf(context), ~PropertySet{0});
    out.close('}');
    return pushJson(state, std::move(out).finish()), 1;
  });
  lua.define("aim", [&](lua_State* state) { return aimCamera(context, state); });
  lua.define("epoch", [&](lua_State* state) {
    return lua_pushnumber(state, context.bench.outline().settings.epoch.time_since_epoch().count()),
           1;
  });
  lua.define("time_text",
             [](lua_State* state) { return pushValue(state, valueAt<Time>(state, 1)), 1; });
  lua.define("parse_time", [&](lua_State* state) {
    const StatedTime stated = orRaise(parseStatedTime(wordsAt(state, 1)));
    const LatLon place = !lua_isnoneornil(state, 2) ? positionAt(state, 2).place
                         : stated.event
                             ? viewedPlace(cameraOf(context), context.world().body.ellipsoid)
                             : LatLon();
    const Time time = orRaise(resolveTime(stated, *context.bench.scene(), place));
    return lua_pushnumber(state, time.time_since_epoch().count()), 1;
  });
  lua.define("weather", [&](lua_State* state) {
    const WeatherPreset* preset = orRaise(weatherNamed(wordsAt(state, 1)));
    const Camera camera = cameraOf(context);
    const Relief relief = reliefInView(context.world(), camera);
    context.bench.apply(editSettings(context.bench.outline(), [&](Settings& settings) {
      setWeather(settings, *preset, relief);
      settings.light = Light::kSun;
    }));
    return 0;
  });
}

}  // namespace tellurion::script
