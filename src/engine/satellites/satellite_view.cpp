#include "engine/satellites/satellite_view.h"

#include <algorithm>
#include <cmath>

#include "astro/satellites/teme.h"
#include "scene/motion.h"
#include "scene/orbit.h"

namespace tellurion {
namespace {

constexpr std::int8_t kChosenPriority = 100;
constexpr Rgba kChosenColour{255, 255, 255, 255}, kChosenFill{255, 255, 255, 32};
constexpr double kFill = 0.92;  // Of the picture's shorter side.
// A crowd has a few strays, which would shrink all the rest.
constexpr double kShareFramed = 0.98;
// From straight above a satellite its orbit is a straight line.
constexpr Degrees kAside{28};

// What is changed also comes to the top of its layer.
template <class Change>
void changeItems(std::vector<scene::Layer>& layers, const scene::IdSet& ids, const Change& change) {
  for (scene::Layer& layer : layers) {
    changeItems(layer.children, ids, change);
    const auto isMeant = [&](const scene::ItemPtr& item) { return ids.contains(item->id); };
    if (std::ranges::none_of(*layer.items, isMeant)) continue;
    std::vector<scene::ItemPtr> items;
    std::ranges::remove_copy_if(*layer.items, std::back_inserter(items), isMeant);
    for (const scene::ItemPtr& item : *layer.items) {
      if (isMeant(item)) items.push_back(std::make_shared<const scene::Item>(change(*item)));
    }
    layer.items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items));
  }
}

LatLon placeBeside(const scene::Item& satellite, scene::Time time) {
  const auto [position, velocity] = astro::Sgp4(satellite.orbit->elements).at(time).state;
  const glm::dvec3 pole = glm::normalize(glm::cross(position.xyz, velocity.xyz));
  const astro::Vector<astro::Teme> eye{glm::normalize(position.xyz) * std::cos(kAside.radians()) +
                                       pole * std::copysign(std::sin(kAside.radians()), pole.z)};
  return placeWithNormal((astro::fixedFromTeme(time) * eye).xyz);
}

}  // namespace

Result<> applyChoice(const SatelliteChoice& choice, scene::Scene& scene) {
  if (choice == SatelliteChoice()) return {};
  const std::vector<scene::ItemPtr> items = satellitesOf(scene);
  if (items.empty()) {
    return fail(ErrorKind::kUsage,
                "There are no satellites to show so. Give a file of their elements as an input.");
  }
  std::vector<astro::Satellite> satellites;
  scene::IdSet meant;
  for (const scene::ItemPtr& item : items) {
    satellites.push_back(satelliteOf(*item));
    if (choice.names.empty()) meant.insert(item->id);
  }
  const auto named = astro::satellitesCalled(satellites, choice.names);
  if (!named) return failure(named);
  for (const std::size_t index : *named) meant.insert(items[index]->id);

  changeItems(scene.layers, meant, [&](scene::Item item) {
    if (!choice.names.empty()) {
      // It must stand out from the other dots.
      if (item.symbol.empty())
        item.style = {.stroke = kChosenColour, .fill = kChosenFill, .width = 1.5F};
      singleOut(item);
      item.style.priority = kChosenPriority;
    }
    scene::Orbit orbit = *item.orbit;
    orbit.showsOrbit = choice.orbits.value_or(orbit.showsOrbit);
    orbit.showsGroundTrack = choice.groundTracks.value_or(orbit.showsGroundTrack);
    orbit.showsFootprint = choice.footprints.value_or(orbit.showsFootprint);
    item.orbit = orbit;
    return item;
  });
  return {};
}

void warnOfConditions(const scene::Scene& scene, scene::Time time, std::string_view fate,
                      const WarningSink& warn) {
  astro::ConditionTally tally(time);
  for (const scene::ItemPtr& item : satellitesOf(scene))
    tally.add(item->name, item->orbit->elements, conditionOf(item->orbit->elements, time));
  tally.tell(fate, warn);
}

std::optional<CameraRequest> framingOrbits(const scene::Scene& scene, scene::Time time,
                                           CameraRequest request, glm::ivec2 size,
                                           double exaggeration) {
  std::vector<scene::ItemPtr> shown = satellitesOf(scene);
  if (shown.empty()) return std::nullopt;
  std::erase_if(shown, [&](const scene::ItemPtr& item) { return !isShown(*item, time); });
  std::vector<double> apogees{0};
  double highestLine = 0;
  const scene::Item* foremost = nullptr;
  for (const scene::ItemPtr& item : shown) {
    apogees.push_back(item->orbit->elements.apogeeMetres());
    if (item->orbit->showsOrbit) highestLine = std::max(highestLine, apogees.back());
    if (item->style.labelled && (!foremost || item->style.priority > foremost->style.priority))
      foremost = item.get();
  }
  std::ranges::sort(apogees);
  const double usual =
      apogees[static_cast<std::size_t>(kShareFramed * static_cast<double>(apogees.size()))];
  const double earth = kWgs84.equatorialRadius;
  const double radius = earth + std::max(usual, highestLine) * exaggeration;
  const double half =
      kFill * std::tan(request.fov.radians() / 2) * std::min(1.0, 1.0 * size.y / size.x);

  request.lookAt = foremost ? placeBeside(*foremost, time) : middleOf(Bounds());
  request.range = request.projection == Projection::kMap
                      ? earth / half
                      : radius / std::sin(std::atan(half)) - earth;
  request.pitch = request.pitch.value_or(Degrees(-90));
  return request;
}

}  // namespace tellurion
