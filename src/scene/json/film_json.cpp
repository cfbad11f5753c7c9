// The part of values.h that spells a film.
#include "scene/film.h"
#include "scene/json/values.h"

namespace tellurion::scene {

template <>
inline constexpr auto kNames<Shot::Kind> = std::to_array<std::string_view>({"path", "orbit",
                                                                            "chase", "still"});

template <>
inline constexpr std::tuple kProperties<CameraKey>{Property<&CameraKey::at>{"at_s"},
                                                   Property<&CameraKey::name>{"name"},
                                                   Property<&CameraKey::camera>{"camera"}};

template <>
inline constexpr std::tuple kProperties<Shot>{Property<&Shot::kind>{"kind"},
                                              Property<&Shot::name>{"name"},
                                              Property<&Shot::length>{"length_s"},
                                              Property<&Shot::eased>{"eased"},
                                              Property<&Shot::start>{"start"},
                                              Property<&Shot::rate>{"rate"},
                                              Property<&Shot::item>{"item"},
                                              Property<&Shot::place>{"place"},
                                              Property<&Shot::rangeMetres>{"range_m"},
                                              Property<&Shot::endRangeMetres>{"end_range_m"},
                                              Property<&Shot::heading>{"heading_deg"},
                                              Property<&Shot::pitch>{"pitch_deg"},
                                              Property<&Shot::fov>{"fov_deg"},
                                              Property<&Shot::sweep>{"sweep_deg"},
                                              Property<&Shot::smoothing>{"smoothing_s"},
                                              Property<&Shot::keys>{"keys"}};

// The templates of values.h find this by its arguments' namespace.
static void write(JsonWriter& out, const std::vector<CameraKey>& keys) {
  writeList(out, keys, /*oneALine=*/true);
}

void write(JsonWriter& out, const Shared<Film>& film) {
  film ? writeList(out, film->shots, /*oneALine=*/true) : out.raw("null");
}

void read(Reading& in, Shared<Film>& film) {
  film = {};
  if (in.takeNull()) return;
  Film given;
  read(in, given.shots);
  film = std::move(given);
}

}  // namespace tellurion::scene
