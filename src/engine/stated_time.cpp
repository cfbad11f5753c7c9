#include "engine/stated_time.h"

#include <algorithm>

#include "base/text.h"
#include "scene/animation.h"
#include "scene/environment.h"
#include "scene/motion.h"

namespace tellurion {
namespace {

namespace chrono = std::chrono;
using astro::SunEvent;
using scene::Seconds;
using scene::Time;

// In the order of SunEvent.
constexpr auto kEventNames = std::to_array<std::string_view>(
    {"dawn", "sunrise", "morning", "noon", "evening", "sunset", "dusk", "night"});
constexpr double kGoodElevation = 30, kLeastElevation = 10;
constexpr chrono::sys_days kEquinox = chrono::year(2025) / 3 / 20;

// Late spring, when even the pole has the Sun well up.
chrono::sys_days usualDay(LatLon place) {
  return chrono::year(2025) / (place.lat.degrees >= 0 ? 5 : 11) / 1;
}

std::optional<Seconds> offsetIn(std::string_view text) {
  if (text.empty()) return Seconds(0);
  if (text[0] != '+' && text[0] != '-') return std::nullopt;
  const std::size_t end = std::min(text.find_first_not_of("0123456789.", 1), text.size());
  const auto number = numberIn(text.substr(1, end - 1));
  const std::string_view unit = trimmed(text.substr(end));
  const double seconds = unit.empty() || unit == "s" ? 1
                         : unit == "min"             ? 60
                         : unit == "h"               ? 3600
                                                     : 0;
  if (!number || seconds == 0 || *number > 1e7) return std::nullopt;
  return Seconds((text[0] == '-' ? -seconds : seconds) * *number);
}

std::optional<StatedTime> eventIn(std::string_view text) {
  for (std::size_t i = 0; i < kEventNames.size(); ++i) {
    const std::size_t at = text.find(kEventNames[i]);
    if (at == std::string_view::npos) continue;
    std::string_view date = text.substr(0, at);
    if (date.ends_with('t') || date.ends_with(' ')) date.remove_suffix(1);
    const auto day =
        date.size() <= std::string_view("2025-06-21").size() ? scene::timeIn(date) : std::nullopt;
    const auto offset = offsetIn(trimmed(text.substr(at + kEventNames[i].size())));
    if (offset && (day || at == 0)) return StatedTime{day, static_cast<SunEvent>(i), *offset};
  }
  return std::nullopt;
}

bool tellsNoTime(const scene::Settings& settings) {
  return !settings.time && settings.epoch == Time();
}

// Whether an item is tied to a date, and so would be elsewhere on another.
bool hasDatedItems(const scene::Scene& scene) {
  return std::ranges::any_of(scene::flatLayers(scene), [](const scene::FlatLayer& flat) {
    return std::ranges::any_of(*flat.layer->items, [](const scene::ItemPtr& item) {
      return item->track || item->orbit || item->shownDuring ||
             (item->motion && item->motion->since);
    });
  });
}

Time daylightOn(chrono::sys_days day, LatLon place) {
  const auto afternoon = astro::timeAtElevation(Degrees(kGoodElevation), true, place, day);
  return afternoon ? *afternoon : *astro::timeOf(SunEvent::kNoon, place, day);
}

}  // namespace

Result<StatedTime> parseStatedTime(std::string_view text) {
  if (const auto time = scene::timeIn(text)) return StatedTime{time};
  const std::string words = lowerCase(trimmed(text));
  if (const auto offset = offsetIn(words); offset && !words.empty())
    return StatedTime{.offset = *offset};
  if (const auto event = eventIn(words)) return *event;
  return fail(ErrorKind::kUsage,
              "'{}' is not a time. Write it as 2025-06-01T09:30:00Z; as dawn, sunrise, morning, "
              "noon, evening, sunset, dusk or night; as 2025-06-01Tsunset-20min; or as +90s.",
              text);
}

Result<Time> resolveTime(const StatedTime& stated, const scene::Scene& scene, LatLon place) {
  if (!stated.event) return stated.instant.value_or(scene.settings.epoch) + stated.offset;
  if (scene.settings.home.name != kEarth) {
    return fail(ErrorKind::kInvalid,
                "'{}' is known only on the Earth, and not on {}. Give the time in ISO 8601.",
                kEventNames.at(static_cast<std::size_t>(*stated.event)), scene.settings.home.name);
  }
  const Time opening = scene::openingTime(scene);
  const bool anyDay = !stated.instant && opening == Time();
  const chrono::sys_days day = stated.instant ? floor<chrono::days>(*stated.instant)
                               : anyDay       ? usualDay(place)
                                              : astro::solarDayOf(place, opening);
  auto time = astro::timeOf(*stated.event, place, day);
  const bool sunUpAtNight =
      stated.event == SunEvent::kNight && astro::sunElevation(place, *time).degrees > -12;
  if (anyDay && (!time || sunUpAtNight)) time = astro::timeOf(*stated.event, place, kEquinox);
  if (time) return *time + stated.offset;
  return fail(ErrorKind::kInvalid,
              "There is no {} at {:.2f}, {:.2f} on {:.10}: the Sun stays too high or too low. "
              "Choose another date, or give the hour.",
              kEventNames.at(static_cast<std::size_t>(*stated.event)), place.lat.degrees,
              place.lon.degrees, scene::timeText(day));
}

Result<> setOpeningTime(scene::Scene& scene, const std::optional<StatedTime>& stated,
                        LatLon place) {
  scene::Settings& settings = scene.settings;
  const bool timeless = tellsNoTime(settings);
  if (timeless) settings.epoch = scene::openingTime(scene);
  if (!stated) return {};
  return resolveTime(*stated, scene, place).map([&](Time time) {
    // A word speaks of the sky, which a scene may have shifted from its clock.
    settings.time = stated->event ? time - environmentAt(settings, time).skyShift : time;
    if (timeless && stated->isAbsolute()) settings.epoch = *settings.time;
  });
}

Time daylightNear(Time near, LatLon place) {
  if (astro::sunElevation(place, near).degrees >= 2 * kLeastElevation) return near;
  const Time best = daylightOn(astro::solarDayOf(place, near), place);
  if (astro::sunElevation(place, best).degrees >= kLeastElevation) return best;
  return daylightOn(usualDay(place), place);
}

void putInDaylight(scene::Scene& scene, LatLon place) {
  scene::Settings& settings = scene.settings;
  if (tellsNoTime(settings) && !hasDatedItems(scene)) {
    settings.epoch = daylightOn(usualDay(place), place);
    return;
  }
  scene::Environment environment =
      settings.environment ? *settings.environment : scene::Environment();
  if (environment.skyShift != Seconds(0) || findChannel(settings.animation, "sky_shift_s")) return;
  const Time opening = scene::openingTime(scene);
  environment.skyShift = daylightNear(opening, place) - opening;
  if (environment.skyShift != Seconds(0)) settings.environment = environment;
}

}  // namespace tellurion
