// A satellite's path round the Earth.
#pragma once

#include "astro/satellites/condition.h"
#include "scene/scene.h"

namespace tellurion::scene {

struct Orbit {
  astro::Elements elements;
  bool showsOrbit = true, showsGroundTrack = false, showsFootprint = false;
  Degrees footprintElevation;  // From the footprint's edge it stands this high.

  friend bool operator==(const Orbit& a, const Orbit& b);
};

// Above the ellipsoid. Nothing once it has decayed, or if its elements do not reach that time.
std::optional<Position> positionOn(const Orbit& orbit, Time time);

// The places beneath it during a period, for as long as it is aloft.
Path groundTrackOf(const Orbit& orbit, Period period);

// The ground from which it can be seen, on a smooth Earth, when it is that high.
Ring footprintOf(const Orbit& orbit, double metresHigh);

// Those of visible layers that are visible themselves, from the bottom up.
std::vector<ItemPtr> satellitesOf(const Scene& scene);
astro::Satellite satelliteOf(const Item& item);

// The newest of their epochs, but for those that lie days after most. Nothing if there are none.
std::optional<Time> epochOf(std::span<const astro::Satellite> satellites);
std::optional<Time> epochOfSatellites(const Scene& scene);

// An entity, with attributes as they are at `time`. How much is drawn of it depends on how many it
// is `among`: all of a few, the orbits of some, and only a dot for each of a crowd.
Item itemOf(const astro::Satellite& satellite, std::size_t among, Time time);

// Gives a satellite its symbol, its label and its orbit's line.
void singleOut(Item& satellite);

// A satellite's attributes, with "age_days" and "status" brought up to a time.
Attributes attributesAt(const Item& satellite, Time time);

}  // namespace tellurion::scene
