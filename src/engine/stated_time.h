// Times as users state them, which may depend on the place and the scene.
#pragma once

#include "astro/sun_times.h"
#include "base/result.h"
#include "scene/scene.h"

namespace tellurion {

// With neither an instant nor an event, the offset counts from the scene's epoch.
struct StatedTime {
  std::optional<scene::Time> instant;  // With an event, it gives only the date.
  std::optional<astro::SunEvent> event;
  scene::Seconds offset{0};

  bool isAbsolute() const { return instant || event; }
};

// ISO 8601; "sunset", "2025-06-21Tsunset" or "sunset-20min"; or "+90s".
[[nodiscard]] Result<StatedTime> parseStatedTime(std::string_view text);

// An event without a date is on the scene's day, or on a fixed one if the scene tells no time.
[[nodiscard]] Result<scene::Time> resolveTime(const StatedTime& stated, const scene::Scene& scene,
                                              LatLon place);

// Sets the time that the scene opens at, if one is stated. In a scene that tells no time, what
// moves sets out then.
[[nodiscard]] Result<> setOpeningTime(scene::Scene& scene, const std::optional<StatedTime>& stated,
                                      LatLon place);

// Puts a place in good daylight when the scene opens, and leaves its items where they are: by the
// clock if nothing depends on that, or else by Environment::skyShift, unless that is in use.
void putInDaylight(scene::Scene& scene, LatLon place);

// A time on the day of `near` with the Sun well up. `near` itself if it is one.
scene::Time daylightNear(scene::Time near, LatLon place);

}  // namespace tellurion
