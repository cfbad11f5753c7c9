#pragma once

#include "astro/satellites/catalogue.h"
#include "render/markers/marker_art.h"
#include "scene/legs.h"

namespace tellurion {

// A place on an item that has a symbol, text or both.
struct Marker {
  enum class Role : std::uint8_t {
    kNone,
    kSymbol,    // With the item's name beside it, if it is `named`.
    kName,      // The name of a shape, centred.
    kText,      // A text drawing.
    kPartName,  // Of a grid's cell.
    kWaypoint,  // The name beside a route's vertex.
  };

  glm::dvec3 up{};  // upAt its place.
  StatedHeight height;
  SymbolLook* look = nullptr;
  scene::Id id;  // Copied, as reaching a million items would take longer than all else.
  Role role = Role::kNone;
  bool named = false;
  bool staged = false;  // Its item has a node, which says where it is.
  bool orbits = false;
  bool faded = false;  // A satellite whose elements are old.
};

// The markers of one layer's items, kept in step with them.
class MarkerList {
 public:
  struct Part {
    Marker marker;
    std::string text;
    std::uint32_t item;
  };

  // Works only on the items that have changed or that move.
  void update(const scene::Scene& scene, const scene::ItemList& items, scene::Time time,
              MarkerArt& art);

  const scene::ItemList& items() const { return items_; }
  const std::vector<Marker>& markers() const { return markers_; }  // One for each item.
  const std::vector<Part>& parts() const { return parts_; }

 private:
  // An item whose marker depends on the time.
  struct Timed {
    std::uint32_t item;
    Marker::Role role;
    std::optional<scene::Legs> legs;
  };

  struct Orbiter {
    std::uint32_t item;
    Marker::Role role;
    bool timed;  // It has a time to be shown in.
    scene::Time epoch;
  };

  void replace(const scene::Scene& scene, const scene::ItemList& items, scene::Time time,
               MarkerArt& art);
  void describe(const scene::Scene& scene, std::uint32_t index, scene::Time time, MarkerArt& art);
  void advance(const scene::Scene& scene, Timed& timed, scene::Time time);
  void advanceSatellites(scene::Time time);

  scene::ItemList items_ = scene::Layer().items;
  scene::Time epoch_;
  std::vector<Marker> markers_;
  std::vector<Part> parts_;
  std::vector<Timed> timed_;
  std::vector<Orbiter> satellites_;
  std::optional<astro::Catalogue> catalogue_;  // Of those, unless they have changed.
  std::optional<scene::Time> satellitesTime_;
};

}  // namespace tellurion
