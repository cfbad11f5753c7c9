#include "apps/viewer/space/orbit_properties.h"

#include "apps/viewer/inspector/property_forms.h"
#include "navigation/scale_bar.h"
#include "scene/orbit.h"

namespace tellurion::viewer {
namespace {

using scene::Item;
using scene::Orbit;

bool isSatellite(Now /*now*/, const Item& item) {
  return static_cast<bool>(item.orbit);
}

std::string statusText(Now now, const Item& item) {
  switch (conditionOf(item.orbit->elements, now.time)) {
    case astro::Condition::kCurrent:
      return "Current";
    case astro::Condition::kOld:
      return "Old: it may be far from here";
    case astro::Condition::kDecayed:
      return "Decayed";
    case astro::Condition::kLost:
      break;
  }
  return "Lost: no position at this time";
}

std::string ageText(Now now, const Item& item) {
  const double days = ageInDays(item.orbit->elements, now.time);
  return fmt::format("{:.1f} days{}", std::abs(days), days < 0 ? " before the epoch" : "");
}

template <bool Orbit::*kSwitch>
Property toggle(const char* label, const char* tip) {
  return editable(
      {.label = label, .tip = tip, .applies = isSatellite}, flagForm(),
      [](Now, const Item& item) { return (*item.orbit).*kSwitch; },
      [](Now, Item& item, const bool& on) {
        Orbit orbit = *item.orbit;
        orbit.*kSwitch = on;
        item.orbit = orbit;
      });
}

}  // namespace

std::vector<Property> orbitProperties() {
  return {
      fact("Status", isSatellite, statusText),
      fact("Age", isSatellite, ageText),
      fact("Epoch", isSatellite,
           [](Now, const Item& item) {
             return scene::timeText(floor<std::chrono::seconds>(item.orbit->elements.epoch));
           }),
      fact("Altitude", isSatellite,
           [](Now now, const Item& item) {
             const auto position = positionOn(*item.orbit, now.time);
             return position ? farDistanceText(position->height.metres) : "None";
           }),
      fact("Period", isSatellite,
           [](Now, const Item& item) {
             return fmt::format("{:.2f} min", 1440 / item.orbit->elements.revolutionsPerDay);
           }),
      fact("Eccentricity", isSatellite,
           [](Now, const Item& item) {
             return fmt::format("{:.7f}", item.orbit->elements.eccentricity);
           }),
      fact("Inclination", isSatellite,
           [](Now, const Item& item) {
             return fmt::format("{:.4f}°", item.orbit->elements.inclination.degrees);
           }),
      fact("Node", isSatellite,
           [](Now, const Item& item) {
             return fmt::format("{:.4f}°", item.orbit->elements.node.degrees);
           }),
      fact("Perigee", isSatellite,
           [](Now, const Item& item) {
             return fmt::format("{:.4f}° from the node", item.orbit->elements.perigee.degrees);
           }),
      toggle<&Orbit::showsOrbit>("Show the orbit", "One turn, as it lies in space"),
      toggle<&Orbit::showsGroundTrack>("Show the ground track", "The places that it passes over"),
      toggle<&Orbit::showsFootprint>("Show the footprint", "The ground from which it can be seen")};
}

}  // namespace tellurion::viewer
