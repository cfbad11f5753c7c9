#include "scene/orbit.h"

#include <algorithm>
#include <cmath>

#include "astro/satellites/teme.h"

namespace tellurion::scene {
namespace {

constexpr std::size_t kFewSatellites = 3, kSomeSatellites = 40;
constexpr float kDotScale = 0.25F;
constexpr std::string_view kDesignator = "designator", kAge = "age_days", kStatus = "status";

Position positionOf(const astro::Propagated& now, Time time) {
  const Geodetic at = kWgs84.toGeodetic((astro::fixedFromTeme(time) * now.state.position).xyz);
  return {at.place, {at.height.metres, Datum::kEllipsoid}};
}

std::optional<Time> usualEpoch(std::vector<Time> epochs) {
  if (epochs.empty()) return std::nullopt;
  std::ranges::sort(epochs);
  const Time median = epochs[epochs.size() / 2];
  return *std::prev(std::ranges::upper_bound(epochs, median + std::chrono::days(3)));
}

// Low, eccentric, medium or geosynchronous.
Rgba colourOf(const astro::Elements& elements) {
  if (elements.apogeeMetres() < 2000e3) return {255, 214, 92, 255};
  if (elements.eccentricity > 0.1) return {255, 138, 200, 255};
  return elements.revolutionsPerDay > 1.2 ? Rgba{110, 226, 255, 255} : Rgba{150, 240, 140, 255};
}

std::string ageText(const astro::Elements& elements, Time time) {
  return fmt::format("{}", std::round(astro::ageInDays(elements, time) * 100) / 100 + 0.0);
}

Attributes attributesOf(const astro::Satellite& satellite, Time time) {
  static const auto kKeys =
      std::make_shared<const std::vector<std::string>>(std::vector<std::string>{
          "number", std::string(kDesignator), "epoch", std::string(kAge), std::string(kStatus),
          "period_min", "inclination_deg", "perigee_km", "apogee_km"});
  constexpr auto kNumber = Attributes::Kind::kJson;
  const astro::Elements& elements = satellite.elements;
  return {kKeys,
          {{std::to_string(elements.number), kNumber},
           {satellite.designator},
           {timeText(elements.epoch)},
           {ageText(elements, time), kNumber},
           {nameOf(conditionOf(elements, time))},
           {fmt::format("{:.2f}", elements.period().count() / 60), kNumber},
           {fmt::format("{}", elements.inclination.degrees), kNumber},
           {std::to_string(std::llround(elements.perigeeMetres() / 1000)), kNumber},
           {std::to_string(std::llround(elements.apogeeMetres() / 1000)), kNumber}}};
}

}  // namespace

bool operator==(const Orbit& a, const Orbit& b) = default;

std::optional<Position> positionOn(const Orbit& orbit, Time time) {
  const astro::Propagated now = astro::Sgp4(orbit.elements).at(time);
  return now ? std::optional(positionOf(now, time)) : std::nullopt;
}

Path groundTrackOf(const Orbit& orbit, Period period) {
  // Geodesics between places this far apart stay within 200 m of a low orbit's track.
  constexpr double kStepRadians = 0.02;
  constexpr std::size_t kMostPlaces = 4096;
  astro::Sgp4 sgp4(orbit.elements);
  Path path;
  for (Time time = period.start; time < period.end && path.size() < kMostPlaces;) {
    const astro::Propagated now = sgp4.at(time);
    if (!now && !path.empty()) break;
    if (now) path.push_back({positionOf(now, time).place});
    const auto& [position, velocity] = now.state;
    time += now ? Seconds(std::min(
                      kStepRadians * glm::length(position.xyz) / glm::length(velocity.xyz), 600.0))
                : (period.end - period.start) / 256 + Seconds(1);
  }
  return path;
}

Ring footprintOf(const Orbit& orbit, double metresHigh) {
  constexpr double kMeanRadius = 6'371'000;
  const double elevation = orbit.footprintElevation.radians();
  const double ratio = kMeanRadius / (kMeanRadius + std::max(metresHigh, 0.0));
  return {.outerMetres =
              kMeanRadius * std::max(std::acos(ratio * std::cos(elevation)) - elevation, 0.0)};
}

std::vector<ItemPtr> satellitesOf(const Scene& scene) {
  std::vector<ItemPtr> satellites;
  for (const FlatLayer& flat : flatLayers(scene)) {
    if (!flat.visible) continue;
    std::ranges::copy_if(*flat.layer->items, std::back_inserter(satellites),
                         [](const ItemPtr& item) { return item->orbit && item->visible; });
  }
  return satellites;
}

astro::Satellite satelliteOf(const Item& item) {
  return {item.name,
          std::string(item.attributes.find(kDesignator).value_or(Attributes::Value()).text),
          item.orbit->elements};
}

std::optional<Time> epochOf(std::span<const astro::Satellite> satellites) {
  std::vector<Time> epochs;
  for (const astro::Satellite& satellite : satellites) epochs.push_back(satellite.elements.epoch);
  return usualEpoch(std::move(epochs));
}

std::optional<Time> epochOfSatellites(const Scene& scene) {
  std::vector<Time> epochs;
  for (const ItemPtr& item : satellitesOf(scene)) epochs.push_back(item->orbit->elements.epoch);
  return usualEpoch(std::move(epochs));
}

Item itemOf(const astro::Satellite& satellite, std::size_t among, Time time) {
  const bool few = among <= kFewSatellites;
  const Orbit orbit{satellite.elements, false, few, few};
  const Rgba colour = colourOf(satellite.elements);
  Item item{.name = satellite.name,
            .position = positionOn(orbit, orbit.elements.epoch).value_or(Position()),
            .style = {.stroke = colour,
                      .fill = {colour.r, colour.g, colour.b, 24},
                      .width = few ? 1.5F : 1,
                      .symbolScale = kDotScale,
                      .labelled = false},
            .clamped = false,
            .attributes = attributesOf(satellite, time),
            .orbit = orbit};
  if (among <= kSomeSatellites) singleOut(item);
  return item;
}

void singleOut(Item& satellite) {
  if (satellite.symbol.empty()) {
    satellite.symbol = "satellite";
    satellite.style.symbolScale = 1;
  }
  satellite.style.labelled = true;
  Orbit orbit = *satellite.orbit;
  orbit.showsOrbit = true;
  satellite.orbit = orbit;
}

Attributes attributesAt(const Item& satellite, Time time) {
  const astro::Elements& elements = satellite.orbit->elements;
  Attributes attributes = satellite.attributes;
  attributes.set(kAge, {ageText(elements, time), Attributes::Kind::kJson});
  attributes.set(kStatus, {nameOf(conditionOf(elements, time))});
  return attributes;
}

}  // namespace tellurion::scene
