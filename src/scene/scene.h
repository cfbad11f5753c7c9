// The document. Copies are cheap, because they share their items: a changed item, or a changed list
// of items, is a new object, so comparing pointers tells what has changed.
#pragma once

#include <map>

#include "base/files.h"
#include "scene/item.h"
#include "terrain/body.h"
#include "terrain/camera.h"

namespace tellurion::scene {

using ItemList = std::shared_ptr<const std::vector<ItemPtr>>;

// It holds items, or a map, or, as a group, other layers. Later ones draw on top: items over
// earlier items, children over their parent's items, maps over earlier maps and under all items.
struct Layer {
  Id id;
  std::string name;
  bool visible = true;
  bool locked = false;  // Its items cannot be selected on the map or changed.
  double opacity = 1;
  std::string map;  // An input as the command line takes it, with an absolute path.
  ItemList items = std::make_shared<const std::vector<ItemPtr>>();  // Never null.
  std::vector<Layer> children;
};

struct Bookmark {
  Id id;
  std::string name;
  Camera camera;
  bool operator==(const Bookmark&) const = default;
};

enum class GridKind : std::uint8_t { kNone, kLatLon, kMgrs, kUtm, kBritish };

// What is drawn to help in reading the map.
struct Aids {
  bool contours = false;
  std::optional<double> contourMetres;  // By default the interval follows the view.
  bool slope = false;
  GridKind grid = GridKind::kNone;
  bool labels = true;  // Of items.
  bool placeNames = false;
  bool cluster = true;
  bool operator==(const Aids&) const = default;
};

enum class Light : std::uint8_t {
  kFlat,       // The layers' own colours.
  kHillshade,  // One light, a plain sky and haze, tone mapped.
  kSun,        // The Sun and the Moon in a scattering atmosphere, with the Environment.
};

// In scene/environment.h, scene/film.h, scene/scripts.h and scene/space.h.
struct Environment;
struct Film;
struct Scripts;
struct Space;
bool operator==(const Environment& a, const Environment& b);
bool operator==(const Film& a, const Film& b);
bool operator==(const Scripts& a, const Scripts& b);
bool operator==(const Space& a, const Space& b);

// The body that the items lie on.
struct Home {
  std::string name{kEarth};
  Ellipsoid ellipsoid = kWgs84;
  bool operator==(const Home&) const = default;
};

struct Settings {
  Aids aids;
  std::optional<Camera> camera;  // The view that the scene opens on.
  std::optional<Time> time;      // And the time.
  Time epoch;                    // When things that move, and state no time, set out.
  Light light = Light::kHillshade;
  double exaggeration = 1;
  Shared<Environment> environment;  // Null for the defaults.
  Shared<Animation> animation;      // Of the environment.
  Shared<Film> film;
  Shared<Scripts> scripts;
  Home home;
  Shared<Space> space;  // Null for the defaults.
  bool operator==(const Settings&) const = default;
};

// Picture files, as they were given, by a key made from their contents.
using Images = std::map<std::string, std::shared_ptr<const Bytes>, std::less<>>;

struct Scene {
  std::vector<Layer> layers;
  std::vector<Bookmark> bookmarks;
  Images images;
  Settings settings;
};

// Returns its key.
std::string addImage(Images& images, Bytes file);

// A layer with what it inherits from its groups. It points into the scene.
struct FlatLayer {
  const Layer* layer;
  bool visible, locked;
  double opacity;
};

// Every layer, from the bottom up.
std::vector<FlatLayer> flatLayers(const Scene& scene);

// Null if there is none. Items are found in constant time, once a list has been indexed.
const Layer* findLayer(const Scene& scene, Id layer);
ItemPtr findItem(const Scene& scene, Id item);
const Layer* layerOf(const Scene& scene, Id item);

std::size_t countItems(const Scene& scene);

}  // namespace tellurion::scene
