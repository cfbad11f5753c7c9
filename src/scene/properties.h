// The properties of everything in a scene, each declared once. Commands address them by their
// place in these lists, and JSON by their names.
#pragma once

#include <tuple>

#include "scene/command.h"
#include "scene/limits.h"

namespace tellurion::scene {

// A member, or a member's member.
template <auto... Members>
struct Property {
  std::string_view name;
  Limits limits;           // Of a number, or of each number of a vector.
  std::string_view label;  // In a form. One without a label is not offered there.

  template <class Owner>
  static auto& of(Owner& owner) {
    return (owner.*....*Members);
  }
};

template <class Owner>
inline constexpr std::tuple kProperties{};

// Of an enumeration, in the order of its values.
template <class Enum>
inline constexpr std::array<std::string_view, 0> kNames{};
template <>
inline constexpr auto kNames<Datum> = std::to_array<std::string_view>({"msl", "hae", "agl"});
template <>
inline constexpr auto kNames<Dash> = std::to_array<std::string_view>({"solid", "dashed", "dotted"});
template <>
inline constexpr auto kNames<Ring::Form> = std::to_array<std::string_view>({"draped", "cylinder",
                                                                            "dome"});
template <>
inline constexpr auto kNames<Drawing::Kind> = std::to_array<std::string_view>(
    {"plain", "route", "corridor", "arrow", "boundary", "text", "sector_grid"});
template <>
inline constexpr auto kNames<GridKind> = std::to_array<std::string_view>({"none", "latlon", "mgrs",
                                                                          "utm", "british"});
template <>
inline constexpr auto kNames<Projection> = std::to_array<std::string_view>({"perspective", "map"});
template <>
inline constexpr auto kNames<Light> = std::to_array<std::string_view>({"flat", "hillshade", "sun"});

inline constexpr auto kShapeTags =
    std::to_array<std::string_view>({"ring", "drawing", "ground_image"});
static_assert(kShapeTags.size() == std::variant_size_v<Shape>);

template <>
inline constexpr std::tuple kProperties<Item>{
    Property<&Item::name>{"name"},
    Property<&Item::symbol>{"symbol"},
    Property<&Item::position>{"position"},
    Property<&Item::style, &Style::stroke>{"stroke"},
    Property<&Item::style, &Style::fill>{"fill"},
    Property<&Item::style, &Style::width>{"width"},
    Property<&Item::style, &Style::symbolScale>{"symbol_scale"},
    Property<&Item::style, &Style::dash>{"dash"},
    Property<&Item::style, &Style::labelled>{"labelled"},
    Property<&Item::style, &Style::priority>{"priority"},
    Property<&Item::visible>{"visible"},
    Property<&Item::clamped>{"clamped"},
    Property<&Item::attributes>{"attributes"},
    Property<&Item::motion>{"motion"},
    Property<&Item::track>{"track"},
    Property<&Item::shownDuring>{"shown_during"},
    Property<&Item::shape>{"shape"},
    Property<&Item::node>{"node"},
    Property<&Item::animation>{"animation"},
    Property<&Item::orbit>{"orbit"}};

template <>
inline constexpr std::tuple kProperties<Motion>{Property<&Motion::metresPerSecond>{"speed_mps"},
                                                Property<&Motion::course>{"course_deg"},
                                                Property<&Motion::since>{"since"}};

template <>
inline constexpr std::tuple kProperties<Track>{Property<&Track::trail>{"trail_s"},
                                               Property<&Track::segments>{"segments"}};

template <>
inline constexpr std::tuple kProperties<Period>{Property<&Period::start>{"start"},
                                                Property<&Period::end>{"end"}};

template <>
inline constexpr std::tuple kProperties<Sensor>{
    Property<&Sensor::eyeMetres>{"eye_m"}, Property<&Sensor::target>{"target"},
    Property<&Sensor::refraction>{"refraction"}, Property<&Sensor::lowestElevation>{"lowest_deg"},
    Property<&Sensor::highestElevation>{"highest_deg"}};

template <>
inline constexpr std::tuple kProperties<Ring>{
    Property<&Ring::form>{"form"},           Property<&Ring::innerMetres>{"inner_m"},
    Property<&Ring::outerMetres>{"outer_m"}, Property<&Ring::bearing>{"bearing_deg"},
    Property<&Ring::sweep>{"sweep_deg"},     Property<&Ring::floor>{"floor"},
    Property<&Ring::ceiling>{"ceiling"},     Property<&Ring::follows>{"follows"},
    Property<&Ring::sensor>{"sensor"}};

template <>
inline constexpr std::tuple kProperties<Polygon>{Property<&Polygon::outer>{"outer"},
                                                 Property<&Polygon::holes>{"holes"}};

template <>
inline constexpr std::tuple kProperties<Drawing>{
    Property<&Drawing::kind>{"kind"},
    Property<&Drawing::widthMetres>{"width_m"},
    Property<&Drawing::rows>{"rows"},
    Property<&Drawing::columns>{"columns"},
    Property<&Drawing::extruded>{"extruded"},
    Property<&Drawing::waypointNames>{"waypoint_names"},
    Property<&Drawing::figure, &Figure::points>{"points"},
    Property<&Drawing::figure, &Figure::lines>{"lines"},
    Property<&Drawing::figure, &Figure::areas>{"areas"}};

template <>
inline constexpr std::tuple kProperties<GroundImage>{Property<&GroundImage::image>{"image"},
                                                     Property<&GroundImage::corners>{"corners"},
                                                     Property<&GroundImage::tint>{"tint"}};

template <>
inline constexpr std::tuple kProperties<Layer>{
    Property<&Layer::name>{"name"}, Property<&Layer::visible>{"visible"},
    Property<&Layer::locked>{"locked"}, Property<&Layer::opacity>{"opacity"},
    Property<&Layer::map>{"map"}};

template <>
inline constexpr std::tuple kProperties<Camera>{
    Property<&Camera::position, &Geodetic::place>{"place"},
    Property<&Camera::position, &Geodetic::height, &EllipsoidHeight::metres>{"hae_m"},
    Property<&Camera::heading>{"heading_deg"},
    Property<&Camera::pitch>{"pitch_deg"},
    Property<&Camera::roll>{"roll_deg"},
    Property<&Camera::fov>{"fov_deg"},
    Property<&Camera::projection>{"projection"},
    Property<&Camera::body>{"body"}};

template <>
inline constexpr std::tuple kProperties<Bookmark>{Property<&Bookmark::name>{"name"},
                                                  Property<&Bookmark::camera>{"camera"}};

template <>
inline constexpr std::tuple kProperties<Home>{
    Property<&Home::name>{"name"},
    Property<&Home::ellipsoid, &Ellipsoid::equatorialRadius>{"radius_m"},
    Property<&Home::ellipsoid, &Ellipsoid::flattening>{"flattening"}};

template <>
inline constexpr std::tuple kProperties<Settings>{
    Property<&Settings::aids, &Aids::contours>{"contours"},
    Property<&Settings::aids, &Aids::contourMetres>{"contour_m"},
    Property<&Settings::aids, &Aids::slope>{"slope"},
    Property<&Settings::aids, &Aids::grid>{"grid"},
    Property<&Settings::aids, &Aids::labels>{"labels"},
    Property<&Settings::aids, &Aids::placeNames>{"place_names"},
    Property<&Settings::aids, &Aids::cluster>{"cluster"},
    Property<&Settings::home>{"home"},
    Property<&Settings::light>{"light"},
    Property<&Settings::exaggeration>{"exaggeration"},
    Property<&Settings::environment>{"environment"},
    Property<&Settings::space>{"space"},
    Property<&Settings::animation>{"animation"},
    Property<&Settings::scripts>{"scripts"},
    Property<&Settings::camera>{"camera"},
    Property<&Settings::time>{"time"},
    Property<&Settings::epoch>{"epoch"},
    Property<&Settings::film>{"film"}};

template <class Owner>
concept HasProperties = std::tuple_size_v<decltype(kProperties<Owner>)> >
0;

// Calls `visit(property, bit)` for each.
template <HasProperties Owner, class Visit>
void forEachProperty(const Visit& visit) {
  static_assert(std::tuple_size_v<decltype(kProperties<Owner>)> <= 8 * sizeof(PropertySet));
  PropertySet bit = 1;
  std::apply([&](auto... property) { ((visit(property, bit), bit <<= 1), ...); },
             kProperties<Owner>);
}

template <class Owner>
PropertySet differences(const Owner& a, const Owner& b) {
  PropertySet differing = 0;
  forEachProperty<Owner>([&](auto property, PropertySet bit) {
    if (!(property.of(a) == property.of(b))) differing |= bit;
  });
  return differing;
}

template <class Owner>
void copyProperties(const Owner& from, PropertySet properties, Owner& to) {
  forEachProperty<Owner>([&](auto property, PropertySet bit) {
    if ((properties & bit) != 0) property.of(to) = property.of(from);
  });
}

// Without its items and children.
inline Layer propertiesOf(const Layer& layer) {
  Layer values{.id = layer.id};
  copyProperties(layer, ~PropertySet{0}, values);
  return values;
}

}  // namespace tellurion::scene
