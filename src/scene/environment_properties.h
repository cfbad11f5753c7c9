// The environment's properties. A line here gives one its place in scene files, in keyframes, in
// `--set` and, if it has a label, in the viewer's panel.
#pragma once

#include "scene/environment.h"
#include "scene/properties.h"

namespace tellurion::scene {

template <>
inline constexpr auto kNames<Extrusion> = std::to_array<std::string_view>({"finite", "infinite",
                                                                           "clamped"});

template <>
inline constexpr std::tuple kProperties<Wind>{
    Property<&Wind::metresPerSecond>{"speed_mps", {0, 100, 40}, "Speed"},
    Property<&Wind::from>{"from_deg", {-36000, 36000, 360, 0}, "From"}};

template <>
inline constexpr std::tuple kProperties<Clouds>{
    Property<&Clouds::cover>{"cover", {0, 1}, "Cover"},
    Property<&Clouds::baseMetres>{"base_m", {-500, 20000, 10000, 0}, "Base"},
    Property<&Clouds::thicknessMetres>{"thickness_m", {10, 15000, 6000, 100}, "Thickness"},
    Property<&Clouds::sizeMetres>{"size_m", {100, 200000, 20000, 500}, "Size"},
    Property<&Clouds::density>{"density", {0, 20, 4}, "Density"},
    Property<&Clouds::absorption>{"absorption", {0, 1}, "Darkness"},
    Property<&Clouds::softness>{"softness", {0, 1}, "Softness"},
    Property<&Clouds::silverLining>{"silver_lining", {0, 10, 3}, "Silver lining"},
    Property<&Clouds::seed>{"seed", {0, 4294967295, 100}, "Pattern"}};

template <>
inline constexpr std::tuple kProperties<Sea>{
    Property<&Sea::levelMetres>{"level_m", {-11000, 9000, 100, -100}, "Level"},
    Property<&Sea::waveMetres>{"waves_m", {0, 30, 12}, "Waves"},
    Property<&Sea::colour>{"colour", {}, "Colour"},
    Property<&Sea::clarityMetres>{"clarity_m", {0.1, 200, 60, 1}, "Clarity"}};

template <>
inline constexpr std::tuple kProperties<Fog>{
    Property<&Fog::density>{"density", {0, 10, 1}, "Density"},
    Property<&Fog::topMetres>{"top_m", {-11000, 20000, 4000, 0}, "Top"},
    Property<&Fog::falloffMetres>{"falloff_m", {1, 10000, 1000}, "Falloff"},
    Property<&Fog::colour>{"colour", {}, "Colour"}};

template <>
inline constexpr std::tuple kProperties<Environment>{
    Property<&Environment::skyShift>{"sky_shift_s", {-1e11, 1e11}},
    Property<&Environment::haze>{"haze", {0, 100, 20}, "Haze"},
    Property<&Environment::wind>{"wind"},
    Property<&Environment::clouds>{"clouds"},
    Property<&Environment::sea>{"sea"},
    Property<&Environment::fog>{"fog"},
    Property<&Environment::rain>{"rain", {0, 1}, "Rain"},
    Property<&Environment::snow>{"snow", {0, 1}, "Snow"},
    Property<&Environment::lightningPerMinute>{"lightning_per_min", {0, 600, 60}, "Lightning"},
    Property<&Environment::thunder>{"thunder"},
    Property<&Environment::thunderGain>{"thunder_gain", {0, 100}},
    Property<&Environment::cityLights>{"city_lights", {0, 100, 4}, "City lights"},
    Property<&Environment::exposureStops>{"exposure_stops", {-20, 20, 4, -4}, "Exposure"},
    Property<&Environment::bloom>{"bloom", {0, 20, 4}, "Bloom"},
    Property<&Environment::buildings>{"buildings", {}, "Buildings"},
    Property<&Environment::shadows>{"shadows", {}, "Shadows"},
    Property<&Environment::shadowExtrusion>{"shadow_extrusion"},
    Property<&Environment::occlusion>{"occlusion", {}, "Occlusion"}};

}  // namespace tellurion::scene
