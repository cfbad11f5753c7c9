// An orbit's properties. A line here gives one its place in scene files and in scripts.
#pragma once

#include "scene/orbit.h"
#include "scene/properties.h"

namespace tellurion::scene {

template <>
inline constexpr std::tuple kProperties<Orbit>{
    Property<&Orbit::elements, &astro::Elements::number>{"number"},
    Property<&Orbit::elements, &astro::Elements::epoch>{"epoch"},
    Property<&Orbit::elements, &astro::Elements::revolutionsPerDay>{"revolutions_per_day"},
    Property<&Orbit::elements, &astro::Elements::eccentricity>{"eccentricity"},
    Property<&Orbit::elements, &astro::Elements::inclination>{"inclination_deg"},
    Property<&Orbit::elements, &astro::Elements::node>{"node_deg"},
    Property<&Orbit::elements, &astro::Elements::perigee>{"perigee_deg"},
    Property<&Orbit::elements, &astro::Elements::meanAnomaly>{"mean_anomaly_deg"},
    Property<&Orbit::elements, &astro::Elements::drag>{"bstar"},
    Property<&Orbit::showsOrbit>{"line"},
    Property<&Orbit::showsGroundTrack>{"ground_track"},
    Property<&Orbit::showsFootprint>{"footprint"},
    Property<&Orbit::footprintElevation>{"footprint_elevation_deg", {0, 90}}};

}  // namespace tellurion::scene
