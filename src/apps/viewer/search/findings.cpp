#include "apps/viewer/search/findings.h"

#include <glm/geometric.hpp>

#include <algorithm>

#include "apps/viewer/space/body_facts.h"
#include "engine/place_search.h"
#include "places/folding.h"
#include "scene/motion.h"
#include "scene/orbit.h"
#include "scene/query.h"

namespace tellurion::viewer {
namespace {

constexpr std::size_t kMostFindings = 9, kMostItems = 4, kMostBodies = 2;
// Of the items that match, only so many are ranked.
constexpr std::size_t kMostCandidates = 20'000;

struct Ranked {
  int rank;
  Finding finding;
};
// "AB12" is a locator as well as a call sign, so an item of that very name comes first.
constexpr int kSameName = 0, kPosition = 1, kBody = 2, kNameStartsSo = 3, kPlace = 4,
              kBodyStartsSo = 5, kOtherItem = 6, kGuess = 7;

void addItems(const std::string& text, const scene::Scene& scene, scene::Time time,
              std::vector<Ranked>& found) {
  const std::vector<scene::Row> rows = findRows(scene, {.text = text});
  const std::string wanted = folded(text);
  std::vector<std::pair<int, std::size_t>> ranks;
  for (std::size_t i = 0; i < std::min(rows.size(), kMostCandidates); ++i) {
    const std::string name = folded(rows[i].item->name);
    // A satellite goes by the last word of "ISS (ZARYA)" too, and by its number.
    const auto& orbit = rows[i].item->orbit;
    const bool called =
        orbit && (name.ends_with(" " + wanted) || name.ends_with("(" + wanted + ")") ||
                  std::to_string(orbit->elements.number) == text);
    ranks.emplace_back(name == wanted                       ? kSameName
                       : name.starts_with(wanted) || called ? kNameStartsSo
                                                            : kOtherItem,
                       i);
  }
  std::ranges::sort(ranks);
  ranks.resize(std::min(ranks.size(), kMostItems));
  for (const auto& [rank, index] : ranks) {
    const auto& [item, layer] = rows[index];
    found.push_back({rank,
                     {.kind = Finding::Kind::kItem,
                      .name = item->name.empty() ? typeOf(*item) : item->name,
                      .detail = typeOf(*item) + " · " + layer->name,
                      .place = positionAt(scene, *item, time).place,
                      .item = item->id}});
  }
}

void addBodies(const std::string& text, const Stage& stage, std::vector<Ranked>& found) {
  const astro::CelestialBody* own = stage.celestial();
  if (!own) return;
  std::string wanted = folded(text);
  if (wanted.starts_with("the ")) wanted.erase(0, 4);
  std::vector<std::pair<int, const astro::CelestialBody*>> ranks;
  for (const astro::CelestialBody& body : stage.system->bodies()) {
    const std::string name = folded(body.name);
    if (name == wanted || (wanted.size() >= 3 && name.starts_with(wanted)))
      ranks.emplace_back(name == wanted ? kBody : kBodyStartsSo, &body);
  }
  if (ranks.empty()) return;
  std::ranges::sort(ranks, {}, [](const auto& one) {
    return std::pair(one.first, -one.second->ellipsoid.equatorialRadius);
  });
  ranks.resize(std::min(ranks.size(), kMostBodies));
  const auto states = stage.system->statesFrom(*own, astro::ttOf(stage.time));
  for (const auto& [rank, body] : ranks) {
    found.push_back(
        {rank,
         {.kind = Finding::Kind::kBody,
          .name = body->name,
          .detail = kindText(*body),
          .rangeMetres = glm::length(states[stage.system->indexOf(*body)].position.xyz)}});
  }
}

Ranked rankedOf(const FoundPlace& one) {
  const Place& place = one.place;
  const bool position = place.kind == "position";
  std::string detail = place.kind;
  std::ranges::replace(detail, '_', ' ');
  if (!detail.empty())
    detail[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(detail[0])));
  if (!place.region.empty()) detail += (detail.empty() ? "" : " · ") + place.region;
  return {position    ? kPosition
          : one.guess ? kGuess
                      : kPlace,
          {position ? Finding::Kind::kPosition : Finding::Kind::kPlace, place.name, detail,
           place.position, one.rangeMetres}};
}

}  // namespace

Result<std::vector<Finding>> find(const std::string& text, LatLon near, const Gazetteer& places,
                                  const scene::Scene& scene, scene::Time time, const Stage& stage) {
  std::vector<Ranked> found;
  addBodies(text, stage, found);
  addItems(text, scene, time, found);
  const auto matches = findPlaces(places, {text, near, kMostFindings - found.size()});
  if (!matches && found.empty()) return failure(matches);
  if (matches) std::ranges::transform(*matches, std::back_inserter(found), rankedOf);
  std::ranges::stable_sort(found, {}, &Ranked::rank);
  std::vector<Finding> findings;
  std::ranges::transform(found, std::back_inserter(findings), &Ranked::finding);
  return findings;
}

}  // namespace tellurion::viewer
