// A node's properties. A line here gives one its place in scene files and in keyframes.
#pragma once

#include "scene/node.h"
#include "scene/properties.h"

namespace tellurion::scene {

template <>
inline constexpr auto kNames<ShadowKind> = std::to_array<std::string_view>({"none", "map",
                                                                            "volume"});
template <>
inline constexpr auto kNames<Lamp::Kind> = std::to_array<std::string_view>({"omni", "spot",
                                                                            "directional"});
template <>
inline constexpr auto kNames<Emitter::Kind> = std::to_array<std::string_view>({"fire", "smoke",
                                                                               "spray"});

template <>
inline constexpr std::tuple kProperties<ModelUse>{
    Property<&ModelUse::file>{"file"},
    Property<&ModelUse::clip>{"clip"},
    Property<&ModelUse::clipSpeed>{"clip_speed", {-1e6, 1e6}},
    Property<&ModelUse::clipTime>{"clip_time_s"},
    Property<&ModelUse::tint>{"tint"},
    Property<&ModelUse::glow>{"glow", {0, 1e9}},
    Property<&ModelUse::shadow>{"shadow"},
    Property<&ModelUse::decal>{"decal"},
    Property<&ModelUse::material>{"material"}};

template <>
inline constexpr std::tuple kProperties<Lamp>{Property<&Lamp::kind>{"kind"},
                                              Property<&Lamp::colour>{"colour"},
                                              Property<&Lamp::intensity>{"intensity", {0, 1e12}},
                                              Property<&Lamp::rangeMetres>{"range_m", {0, 1e6}},
                                              Property<&Lamp::inner>{"inner_deg", {0, 90}},
                                              Property<&Lamp::outer>{"outer_deg", {0, 90}},
                                              Property<&Lamp::shadows>{"shadows"},
                                              Property<&Lamp::glare>{"glare"}};

template <>
inline constexpr std::tuple kProperties<Emitter>{
    Property<&Emitter::kind>{"kind"},
    Property<&Emitter::strength>{"strength", {0, 100}},
    Property<&Emitter::radiusMetres>{"radius_m", {0, 1e4}},
    Property<&Emitter::metresPerSecond>{"speed_mps", {0, 1000}},
    Property<&Emitter::life>{"life_s", {0.01, 3600}},
    Property<&Emitter::colour>{"colour"}};

template <>
inline constexpr std::tuple kProperties<Sound>{
    Property<&Sound::file>{"file"},
    Property<&Sound::gain>{"gain", {0, 100}},
    Property<&Sound::pitch>{"pitch", {0.01, 100}},
    Property<&Sound::referenceMetres>{"reference_m", {0.01, 1e6}},
    Property<&Sound::start>{"start_s"},
    Property<&Sound::loops>{"loops"},
    Property<&Sound::ambient>{"ambient"}};

template <>
inline constexpr std::tuple kProperties<Node>{Property<&Node::parent>{"parent"},
                                              Property<&Node::socket>{"socket"},
                                              Property<&Node::offset>{"offset_m", {-1e8, 1e8}},
                                              Property<&Node::heading>{"heading_deg"},
                                              Property<&Node::pitch>{"pitch_deg"},
                                              Property<&Node::roll>{"roll_deg"},
                                              Property<&Node::scale>{"scale", {-1e7, 1e7}},
                                              Property<&Node::hangs>{"hangs"},
                                              Property<&Node::floats>{"floats"},
                                              Property<&Node::model>{"model"},
                                              Property<&Node::lamp>{"lamp"},
                                              Property<&Node::emitter>{"emitter"},
                                              Property<&Node::sound>{"sound"}};

}  // namespace tellurion::scene
